"""Errors, limits and the context: what every layer may use."""
