import json

import pytest
from click.testing import CliRunner

import studio
from studio.cli import discover, learn, repair
from tests.scripted.scripted_shop import pages
from tests.scripted.shop import lamps, records

ROWS = lamps(70)


def command(module, *arguments, code=0):
    done = CliRunner().invoke(module.command, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == code, done.output
    return done


def without_browser(path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STUDIO_BROWSER", "no-such-browser")
        return list(studio.run(path))


def test_discovers_the_request_and_repair_finds_it_again(serve, tmp_path):
    site, path = serve(pages(ROWS)), tmp_path / "lamps.wrapper.json"
    assert "the site's data at /api, with no browser" in command(discover, site.url + "/", "-o", path).stderr
    assert without_browser(path) == records(site, ROWS)
    site.pages = pages(ROWS, "/v2/search", cents="amount")
    changes = json.loads(command(repair, path, "--yes", "--json").stdout)
    assert [change["trail"] for change in changes if change["outcome"] != "kept"] == [["request"]]
    assert without_browser(path) == records(site, ROWS)


def test_learns_from_values_in_the_state_of_a_page(serve, tmp_path):
    def front(hit):
        number = int(hit.query.get("page", 1))
        state = json.dumps({"hits": ROWS[number * 20 - 20 : number * 20]})
        draw = "`<li><h3>${x.title}</h3><b>$${(x.cents / 100).toFixed(2)}</b>`"
        script = f"window.STATE = {state}; list.innerHTML = STATE.hits.map((x) => {draw}).join('')"
        link = f"<a rel=next href='/?page={number + 1}'>Next</a>" if number < 4 else ""
        return f"<ul id=list></ul>{link}<script>{script}</script>"

    path, shown = tmp_path / "w.json", [{"title": x["title"], "price": f"${x['cents'] / 100:.2f}"} for x in ROWS]
    command(learn, serve({"/": front}).url, *(f"-v{name}={text}" for name, text in shown[0].items()), "-o", path)
    assert without_browser(path) == shown


def test_says_what_to_install(serve, monkeypatch):
    monkeypatch.setenv("STUDIO_BROWSER", "no-such-browser")
    assert "install Chromium" in command(discover, serve(pages(ROWS)).url, code=1).stderr
