"""Cell formats."""
