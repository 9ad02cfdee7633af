"""Mermaid flowcharts and sequence diagrams, as native shapes and connectors."""
