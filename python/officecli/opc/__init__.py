"""The package layer: ZIP, parts, relationships, content types and saving."""
