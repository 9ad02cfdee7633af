"""Pivot tables: their cache, their definition, and the cells that show them."""
