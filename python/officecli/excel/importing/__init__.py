"""Read CSV as people really save it."""
