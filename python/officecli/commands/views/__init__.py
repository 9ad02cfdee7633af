"""View modes that serve every format."""
