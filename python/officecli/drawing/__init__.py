"""DrawingML that all three formats share."""
