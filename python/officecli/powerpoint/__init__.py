"""PowerPoint: one module an element."""
