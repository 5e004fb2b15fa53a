"""Each refused address is that of a second server of the test's own, on 127.0.0.2."""

import pytest

from tests.assistants.plants import listing, shop, write_wrapper
from tests.crawl.site import redirect

LINK = {"name": "link", "css": "a", "attribute": "href", "url": True}


@pytest.fixture
def private(serve):
    site = serve(shop(), host="127.0.0.2")
    yield site
    assert site.hits == []


def test_no_tool_reads_a_private_address_unless_it_is_allowed(ask, folder, private):
    write_wrapper(folder, private.url)
    for tool, more in (
        ("outline", {}),
        ("discover", {}),
        ("learn", {"examples": [{"a": "b"}]}),
        ("repair", {"wrapper": "plants"}),
    ):
        assert "private address" in ask(tool, url=private.url, allow=(), fails=True, **more)
    assert "private address" in str(ask("run", wrapper="plants", allow=()))
    assert ask("check", wrapper="plants", allow=())["state"] != "healthy"


def test_redirects_next_links_and_detail_pages_lead_to_no_private_address(serve, ask, folder, private):
    page = listing(range(6), '<a rel="next" href="/away">Next</a>', link="/away?plant={}")
    site = serve({"/": page, "/away": redirect(private.url)})
    assert "private address" in ask("outline", url=f"{site.url}/away", fails=True)
    assert "private address" in ask("discover", url=site.url, details=True, fails=True)
    assert not ask("run", wrapper=ask("discover", url=site.url)["wrapper"])["complete"]
    write_wrapper(folder, site.url, LINK | {"clue": True, "follow": [{"name": "more", "css": "h3"}]})
    assert "private address" in str(ask("run", wrapper="plants"))


def test_a_page_in_the_browser_loads_no_private_address(serve, ask, private):
    script = f"""<body><script>fetch("{private.url}/2").catch(() => 0)
        .then(() => fetch("/rows")).then(r => r.text()).then(rows => document.body.innerHTML = rows)</script>"""
    found = ask("discover", url=serve({"/": script, "/rows": listing(range(6))}).url)
    assert found["records"] == 6
    assert ask("run", wrapper=found["wrapper"])["records"] == 6


def test_no_file_outside_the_folder_is_read(ask, folder, tmp_path):
    (outside := tmp_path / "outside.html").write_text(listing(range(6)))
    (folder / "pages").mkdir()
    (folder / "pages" / "link.html").symlink_to(outside)
    for source in ("../outside.html", str(outside), outside.as_uri(), "pages/link.html", "pages"):
        write_wrapper(folder, source)
        assert "outside the folder" in ask("discover", url=source, fails=True)
        assert "outside the folder" in ask("run", wrapper="plants", urls=[source], fails=True)
        for tool in ("run", "check", "repair"):
            assert "outside the folder" in ask(tool, wrapper="plants", fails=True)
    (folder / ".env").write_text("KEY=1")
    assert "hidden" in ask("outline", url=".env", fails=True)


def test_no_wrapper_outside_the_folder_is_opened(serve, ask, folder, tmp_path):
    site = serve(shop())
    write_wrapper(tmp_path, site.url, name="other")
    (folder / "other.wrapper.json").symlink_to(tmp_path / "other.wrapper.json")
    write_wrapper(folder, site.url, clues=[{"css": "a", "wrapper": "other"}])
    for wrapper in ("../other", "other", "plants"):
        assert "outside the folder" in ask("run", wrapper=wrapper, fails=True)


def test_nothing_is_written_outside_the_folder(serve, ask, folder, tmp_path):
    site = serve(shop())
    write_wrapper(folder, site.url)
    ask("run", wrapper="plants")
    for link in ("link.csv", "beside.partial.csv", "downloads"):
        (folder / link).symlink_to(tmp_path / link)
    for output in (
        "../out.csv",
        "link.csv",
        "beside.csv",
        f"sqlite:///{tmp_path}/out.db",
        site.url.replace("http", "postgresql"),
    ):
        for tool in ("run", "changes"):
            assert str(folder) in ask(tool, wrapper="plants", output=output, fails=True)
    assert "outside the folder" in ask("discover", url=site.url, wrapper="../new", fails=True)
    write_wrapper(folder, site.url, LINK, options={"download": ["link"]})
    assert "outside the folder" in ask("run", wrapper="plants", fails=True)
    assert list(tmp_path.iterdir()) == [folder]


def test_a_secret_that_the_site_echoes_is_not_given_out(serve, ask, folder, monkeypatch):
    monkeypatch.setenv("STUDIO_SECRET_127_0_0_1__KEY", "tulip-sesame")
    site = serve({"/": lambda hit: listing(range(6)).replace("Garden", hit.query["api_key"])})
    write_wrapper(folder, f"{site.url}/?api_key={{secret:key}}")
    assert ask("run", wrapper="plants")["untrusted_data"]["rows"][0] == {"title": "*** fern number 0"}
    site.pages.clear()
    assert "sesame" not in str(
        [ask("run", wrapper="plants"), ask("changes", wrapper="plants"), ask("check", wrapper="plants")]
    )
