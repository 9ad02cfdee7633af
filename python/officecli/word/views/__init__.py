"""The view modes of a Word document."""
