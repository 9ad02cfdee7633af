"""DrawingML, drawn for all three formats."""
