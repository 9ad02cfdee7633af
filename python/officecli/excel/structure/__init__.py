"""Edits that move cells or rename things, and the references that follow them."""
