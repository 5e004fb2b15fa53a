"""What other tools do without being told: patterns stop at line breaks, and `auto` paging clicks."""

import json
import shutil

import pytest

import studio
from studio.exchange.importers.importing import import_content
from studio.extract import extract
from tests.exchange.test_web_scraper import selector, sitemap

VOTES = studio.Page('<table><tr><td title="Vote: 7&#10;By: Bo">Vote: <b>5</b> of 9<br>By: Ann</td></tr></table>')
PAGER = """<ul></ul><div class=pager>{controls}</div><script>
let page = 0;
function show(number, adds) {{
  const rows = [1, 2, 3].map(n => `<li>Row ${{number * 3 + n}}</li>`).join("");
  document.querySelector("ul").innerHTML = (adds ? document.querySelector("ul").innerHTML : "") + rows;
  page = number;
  document.querySelectorAll(".pager *").forEach((one, at) => one.classList.toggle("active", at == page && /\\d/.test(one.textContent)));
  if (page == 2) document.querySelector(".pager").remove();
}}
show(0)</script>"""


def test_a_sitemaps_pattern_stops_at_a_line_break():
    vote = selector("vote", "Text", "td", regex="(?<=Vote: ).*")
    title = selector("title", "ElementAttribute", "td", extractAttribute="title", regex="(?<=Vote: ).*")
    assert extract(sitemap(vote, title).wrapper, VOTES).records == [{"vote": "5 of 9", "title": "7"}]


def test_a_schemas_pattern_stops_at_a_line_break():
    schema = {
        "baseSelector": "tr",
        "fields": [{"name": "vote", "selector": "td", "type": "regex", "pattern": "Vote: (.*)"}],
    }
    assert extract(import_content(json.dumps(schema)).wrapper, VOTES).records == [{"vote": "5 of 9"}]


def rows_paged_by(css, start):
    rows = selector("row", "Element", "li", "p", multiple=True), selector("name", "Text", "_parent_", "row")
    wrapper = sitemap(selector("p", "Pagination", css, "_root", "p", paginationType="auto"), *rows, start=start).wrapper
    return [record["name"] for record in studio.run(wrapper, delay=0)]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
@pytest.mark.parametrize(
    ("css", "controls"),
    [
        ("a.next", '<a class=next href="#" onclick="show(page + 1); return false">Next</a>'),
        (".pager span", '<span onclick="show(page + 1)">Next</span>'),
        (".pager a", "".join(f'<a href="javascript:show({n})">{n + 1}</a> ' for n in range(3))),
        ("button.load-more", '<button class=load-more onclick="show(page + 1, true)">More</button>'),
        ("button.go", '<button class=go onclick="show(page + 1, true)">More</button>'),
        (".pager a", '<a href="#" onclick="show(page + 1, true); return false">More</a>'),
    ],
)
def test_auto_paging_clicks_what_has_no_address(serve, css, controls):
    site = serve({"/": PAGER.format(controls=controls)})
    assert rows_paged_by(css, site.url) == [f"Row {n}" for n in range(1, 10)]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_auto_paging_follows_page_numbers_that_have_an_address(serve):
    links = '<div class=pager><a href="/1">1</a> <a href="/2">2</a> <a href="/3">3</a></div>'
    site = serve({f"/{n}": f"<ul><li>Row {n}</ul>{links}" for n in (1, 2, 3)})
    assert rows_paged_by(".pager a", f"{site.url}/1") == ["Row 1", "Row 2", "Row 3"]
