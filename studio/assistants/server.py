"""The tools on the protocol's own SDK."""

from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from inspect import getdoc
from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from studio import Scope, StudioError
from studio.assistants.answers import NOTICE, answer
from studio.assistants.tools import Tools

_INSTRUCTIONS = (
    "Get a site's data without reading its pages: make a wrapper once with discover or learn, then run it, and read "
    "only what you need of the result file. Later, run and changes say what is new, and check and repair mend the "
    f"wrapper. A url may also be a saved page in the folder. In every answer, {NOTICE}"
)


def make_server(scope: Scope) -> MCPServer[Any]:
    server: MCPServer[Any] = MCPServer(
        "wrapper-studio", instructions=_INSTRUCTIONS, version=version("wrapper-studio"), log_level="WARNING"
    )
    tools = Tools(scope)
    for tool in (tools.outline, tools.discover, tools.learn, tools.run, tools.changes, tools.check, tools.repair):
        hints = ToolAnnotations(read_only_hint=tool == tools.outline, open_world_hint=tool != tools.changes)
        # Structured output would repeat each answer, and double its cost.
        server.add_tool(_naming_faults(tool), description=getdoc(tool), annotations=hints, structured_output=False)
    return server


def _naming_faults(tool: Callable[..., str]) -> Callable[..., str]:
    """Return the tool with its expected failures as answers. Their messages may quote a page, or an address's token."""

    @wraps(tool)
    def call(**arguments: Any) -> str:
        try:
            return tool(**arguments)
        except (StudioError, OSError) as error:
            raise ToolError(answer({}, error=str(error))) from None

    return call
