"""What makes Office offer to repair a file although its XML follows the schemas."""
