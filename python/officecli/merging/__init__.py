"""Templates: `{{key}}`, loops and conditions, in all three formats."""
