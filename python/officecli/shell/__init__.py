"""argv to Command, and Reply to text: shared by the terminal and the MCP server."""
