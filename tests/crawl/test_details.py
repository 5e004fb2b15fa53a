import time
import warnings
from pathlib import Path

import pytest

import studio
from studio.api.running import RunWarning
from studio.crawl.engine.downloads import safe_name
from studio.crawl.plan.planning import plan_job
from studio.model import from_json
from studio.output import to_text
from tests.crawl.site import DETAIL, LINK, PRICE, TITLE, Reply, listing, numbers, rules, saved, shop, wrapper

pytestmark = pytest.mark.filterwarnings("ignore::studio.api.running.RunWarning")
ABOUT = {"format": 1, "name": "about", "buckets": [{"name": "page", "children": [{"name": "about", "css": "#about"}]}]}


def test_list_and_detail_values_are_one_record_in_list_order(serve):
    site = serve(shop(2) | {"/item/1": lambda hit: time.sleep(0.1) or '<p id="about">About 1'})
    records = list(studio.run(wrapper(TITLE, DETAIL, PRICE), site.url + "/list/1"))
    assert [list(record.items()) for record in records] == [
        [("title", f"Item {n}"), ("link", f"{site.url}/item/{n}"), ("about", f"About {n}"), ("price", n + 0.5)]
        for n in (1, 2, 3, 4)
    ]


def test_a_failed_detail_page_keeps_its_list_values_and_is_reported(serve):
    site = serve(shop(1, 3) | {"/item/1": Reply("", 404), "/item/2": "<p>Another layout"})
    with pytest.warns(UserWarning, match="2 pages failed"):
        records = list(run := studio.run(wrapper(TITLE, DETAIL), site.url + "/list/1"))
    assert [(record["title"], record["about"]) for record in records] == [
        ("Item 1", None),
        ("Item 2", None),
        ("Item 3", "About 3"),
    ]
    assert [problem[:2] for problem in run.problems] == [
        (f"{site.url}/item/1", "failed"),
        (f"{site.url}/item/2", "unrecognised"),
    ]


def test_any_depth_and_a_shared_page_is_fetched_once(serve):
    maker = {"name": "maker link", "css": "a", "attribute": "href", "follow": [{"name": "maker", "css": "h1"}]}
    site = serve(shop(1) | {f"/item/{n}": f'<a href="/maker#{n}">by</a>' for n in (1, 2)} | {"/maker": "<h1>Acme"})
    records = list(studio.run(wrapper(TITLE, LINK | {"follow": [maker]}), site.url + "/list/1", raw=True))
    assert records[1] == {"title": "Item 2", "link": "/item/2", "maker link": "/maker#2", "maker": "Acme"}
    assert site.paths.count("/maker") == 1


def test_links_in_inner_lists_and_lists_of_links(serve):
    site = serve(shop(1) | {"/item/2": Reply("", 404)})
    inner = {"name": "rows", "css": "li", "many": True, "children": [DETAIL]}
    every = LINK | {"name": "links", "css": "li a", "many": True, "follow": [{"name": "abouts", "css": "#about"}]}
    page = wrapper(buckets=[{"name": "page", "children": [inner, every]}])
    [record] = studio.run(page, site.url + "/list/1", raw=True)
    assert record == {
        "rows": [{"link": "/item/1", "about": "About 1"}, {"link": "/item/2", "about": None}],
        "links": ["/item/1", "/item/2"],
        "abouts": ["About 1", None],
    }
    assert "None" not in to_text([record], plan_job(page, [site.url]).bucket, "csv")


def test_an_info_clue_joins_another_wrappers_values(serve, tmp_path):
    saved(tmp_path, ABOUT, "about.wrapper.json")
    path = saved(tmp_path, rules(TITLE, LINK, clues=[{"kind": "info", "property": "link", "wrapper": "about"}]))
    assert [record["about"] for record in studio.run(path, serve(shop(1)).url + "/list/1")] == ["About 1", "About 2"]


def test_a_wrapper_of_clues_alone_leads_to_another_wrappers_lists(serve, tmp_path):
    site = serve(shop(2) | {"/": '<nav><a href="/list/9">B</a><a href="/list/1">A</a></nav>', "/list/9": listing([9])})
    saved(tmp_path, rules())
    hub = {"format": 1, "clues": [{"kind": "pattern", "css": "nav", "prefix": "/list/", "wrapper": "shop"}]}
    run = studio.run(saved(tmp_path, hub, "hub.json"), site.url + "/")
    assert (numbers(run), run.problems) == ([9, 1, 2, 3, 4], [])


def test_two_wrappers_records_share_one_set_of_fields(serve, tmp_path):
    saved(tmp_path, ABOUT, "about.json")
    path = saved(tmp_path, rules(clues=[{"css": "li a", "wrapper": "about.json"}]))
    assert list(studio.run(path, serve(shop(1, 1)).url + "/list/1")) == [
        {"title": "Item 1", "about": None},
        {"title": None, "about": "About 1"},
    ]


def test_info_clues_in_a_circle_are_refused():
    circle = from_json(rules(LINK, clues=[{"kind": "info", "property": "link", "wrapper": "shop"}]))
    with pytest.raises(studio.StudioError, match="lead back to it"):
        plan_job(circle, ["http://shop.example/"], find_wrapper=lambda name: circle)


def test_a_condition_on_list_values_spares_detail_pages(serve):
    site = serve(shop(2))
    records = list(studio.run(wrapper(TITLE, PRICE, DETAIL), site.url + "/list/1", where="price > 4"))
    assert [record["about"] for record in records] == ["About 4"]
    assert [path for path in site.paths if "item" in path] == ["/item/4"]


def test_spared_detail_pages_are_no_change_of_the_site(serve):
    site, rules = serve(shop(8)), wrapper(TITLE, PRICE, DETAIL)
    list(studio.run(rules, site.url + "/list/1"))
    with warnings.catch_warnings(action="error", category=RunWarning):
        assert len(list(studio.run(rules, site.url + "/list/1", where="price < 3"))) == 2


def test_a_web_page_never_leads_to_a_file(serve, tmp_path):
    (secret := tmp_path / "secret.html").write_text('<p id="about">secret')
    links = [secret.as_uri(), str(secret), "mailto:a@shop.example"]
    items = "".join(f'<li><a href="{link}">Item 1</a>' for link in links)
    for base in ("", f'<base href="{tmp_path.as_uri()}/">'):
        site = serve({"/": f'{base}<ul class="items">{items}<li><a href="secret.html">Item 2</a></ul>'})
        assert [record["about"] for record in studio.run(wrapper(TITLE, DETAIL), site.url + "/")] == [None] * 4


def test_a_saved_page_leads_only_to_pages_in_its_folder(tmp_path):
    (folder := tmp_path / "saved").mkdir()
    (folder / "near.html").write_text('<p id="about">near')
    (tmp_path / "far.html").write_text('<p id="about">far')
    links = ("near.html", "../far.html", tmp_path / "far.html")
    (folder / "list.html").write_text('<ul class="items">' + "".join(f'<li><a href="{to}">Item 1</a>' for to in links))
    run = studio.run(wrapper(TITLE, DETAIL), folder / "list.html")
    assert ([record["about"] for record in run], len(run.problems)) == (["near", None, None], 2)


def test_downloads(serve, tmp_path):
    site = serve(
        shop(1) | {"/item/1": Reply(b"\x89PNG", headers={"Content-Type": "image/png"}), "/item/2": Reply("", 404)}
    )
    first, second = studio.run(
        wrapper(TITLE, LINK), site.url + "/list/1", download="link", downloads=tmp_path / "files"
    )
    assert list((tmp_path / "files").iterdir()) == [path := Path(first["link_file"])]
    assert (path.suffix, path.read_bytes(), second["link_file"]) == (".png", b"\x89PNG", None)


@pytest.mark.parametrize(
    ("path", "start", "end"),
    [
        ("/..%2F..%2Fetc%2Fpasswd", "passwd-", ""),
        ("/..%5C..%5Ccon.txt", "con-", ".txt"),
        ("/setup.EXE", "setup-", ".exe.download"),
        ("/.bashrc", "bashrc-", ""),
        ("/" + "a" * 999 + ".pdf?x=1", "a" * 50 + "-", ".pdf"),
        ("/", "file-", ""),
    ],
)
def test_safe_names(path, start, end):
    name = safe_name("http://shop.example" + path, "")
    assert (name[: len(start)], name[len(start) + 12 :]) == (start, end)
