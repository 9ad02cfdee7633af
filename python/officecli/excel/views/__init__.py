"""The modes of `view` for a workbook."""
