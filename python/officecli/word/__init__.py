"""Word documents: one module an element."""
