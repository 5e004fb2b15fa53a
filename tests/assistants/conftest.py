import asyncio
import json

import pytest
from mcp import Client

import studio
from studio.assistants import make_server


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


@pytest.fixture
def ask(folder):
    """Calls a tool through the SDK's client. Of the private addresses, only 127.0.0.1 is allowed."""

    async def call(tool, arguments, allow):
        async with Client(make_server(studio.Scope(folder, allow))) as client:
            return await client.call_tool(tool, arguments)

    def ask(tool, *, allow=("127.0.0.1/32",), fails=False, **arguments):
        result = asyncio.run(call(tool, arguments, allow))
        [content] = result.content
        assert result.is_error == fails, content.text
        return content.text if fails else json.loads(content.text)

    return ask
