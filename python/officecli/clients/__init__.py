"""Setting officecli up in agent clients: MCP registration, skills and updates."""
