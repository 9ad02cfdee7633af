"""Fonts, measuring and number formats."""
