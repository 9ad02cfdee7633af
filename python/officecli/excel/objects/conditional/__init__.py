"""Conditional formats."""
