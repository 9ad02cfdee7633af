"""The view modes of a deck."""
