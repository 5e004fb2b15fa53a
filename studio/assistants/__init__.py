"""The MCP server, which offers the public Python interface to AI assistants. docs/assistants.md is the user's view.

tools.py makes the calls, answers.py keeps their results small and free of secrets, and server.py speaks the protocol.
"""

from studio.assistants.server import make_server

__all__ = ["make_server"]
