"""The bulk of a workbook, kept as bytes: rows, cells and shared strings."""
