"""Spreadsheet formulas: addresses, syntax, reference rewriting and evaluation."""
