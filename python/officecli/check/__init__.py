"""Checks of a whole document."""
