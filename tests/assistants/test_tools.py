import asyncio
import json
import os
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from studio.assistants.limits import ANSWER_BYTES
from tests.assistants.plants import listing, shop


def test_the_command_serves_a_client_from_discovery_to_changes(serve, folder):
    site = serve(shop())
    command = StdioServerParameters(
        command=str(Path(sys.executable).with_name("studio")),
        args=["mcp", "--allow", "127.0.0.1/32"],
        cwd=folder,
        env=dict(os.environ),
    )

    async def session():
        async with Client(command) as client:

            async def ask(tool, **arguments):
                return json.loads((await client.call_tool(tool, arguments)).content[0].text)

            names = {tool.name for tool in (await client.list_tools()).tools}
            assert names == {"outline", "discover", "learn", "run", "changes", "check", "repair"}
            found = await ask("discover", url=site.url)
            assert (found["records"], found["paging"]) == (6, True)
            ran = await ask("run", wrapper=found["wrapper"])
            assert (ran["complete"], ran["records"], len(ran["untrusted_data"]["rows"])) == (True, 9, 3)
            assert len(Path(ran["file"]).read_text().splitlines()) == 9
            site.pages["/2"] = listing(range(8, 12))
            await ask("run", wrapper=found["wrapper"])
            changes = await ask("changes", wrapper=found["wrapper"])
            assert (changes["added"], changes["changed"], changes["removed"]) == (2, 0, 1)
            assert len(Path(changes["file"]).read_text().splitlines()) == 3

    asyncio.run(session())


def test_a_learnt_wrapper_is_checked_and_repaired(serve, ask, folder):
    site = serve(shop())
    learnt = ask("learn", url=site.url, wrapper="plants", examples=[{"name": "Garden fern number 1", "price": 5.5}])
    assert learnt["untrusted_data"]["rows"][1] == {"name": "Garden fern number 2", "price": 6.5}
    assert ask("run", wrapper="plants", output="plants.csv")["file"] == str(folder / "plants.csv")
    assert ask("check", wrapper="plants")["state"] == "healthy"
    for path, page in shop().items():
        site.pages[path] = (
            page.replace("li", "div").replace("ul>", "section>").replace('"plant"', '"card"').replace("h3", "h4")
        )
    assert ask("check", wrapper="plants")["state"] == "changed"
    assert not ask("repair", wrapper="plants")["saved"]
    assert ask("repair", wrapper="plants", accept=True)["saved"]
    assert ask("run", wrapper="plants")["records"] == 9
    assert (folder / "plants.wrapper.old1.json").exists()


def test_an_outline_names_each_kind_of_text_once(serve, ask):
    site = serve(shop())
    outline = ask("outline", url=site.url)["untrusted_data"]
    assert (outline["title"], outline["next_link"]) == ("Plants", f"{site.url}/2")
    assert {"h3 > a ×6: Garden fern number 1", "li.plant > b.price ×6: $5.50"} <= set(outline["parts"])
    assert "Home" not in str(outline)


def test_a_second_discovery_replaces_no_wrapper(serve, ask):
    site = serve(shop())
    assert ask("discover", url=site.url)["wrapper"] != ask("discover", url=f"{site.url}/2")["wrapper"]


@pytest.mark.parametrize("tool", ["outline", "discover"])
def test_a_page_of_a_megabyte_gives_a_small_answer(ask, folder, tool):
    (folder / "large.html").write_text(listing(range(200)).replace("Grows well", "長い説明 " * 400), encoding="utf-8")
    assert (folder / "large.html").stat().st_size > 2**20
    answer = ask(tool, url="large.html")
    assert "長い説明" in str(answer["untrusted_data"])
    assert len(json.dumps(answer, ensure_ascii=False, separators=(",", ":")).encode()) <= ANSWER_BYTES


def test_a_mistake_is_named(serve, ask):
    assert "is not on the page" in ask("learn", url=serve(shop()).url, examples=[{"name": "Oak"}], fails=True)
    assert "cannot be read" in ask("run", wrapper="absent", fails=True)
