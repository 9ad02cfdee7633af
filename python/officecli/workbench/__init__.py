"""Desktop tools over MCP, for clients that have no shell."""
