"""`facedown mcp`: an MCP server through which a language model plays. Only `server.py` knows the SDK."""
