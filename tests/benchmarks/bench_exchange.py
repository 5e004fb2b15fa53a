"""Export, import, and the running of what was exported or imported."""

import json
import subprocess
import sys

import selectorlib
from lxml import etree

import studio
from studio.exchange.export import export, exported_files
from studio.model import from_json
from studio.storage import save
from studio.stylesheet.transforming import Stylesheet
from tests.benchmarks.harness import benchmark
from tests.exchange.html5lib_trees import parse_html

CARD = (
    '<li class="book"><h3><a href="/book/{0}">Book {0}</a></h3><p>By <b>A</b> <span class="price">£{0}.50</span></li>'
)
TEMPLATE = """books: {css: li.book, multiple: true, children: {
    title: {css: h3}, price: {css: span.price}, link: {css: a, type: Link}}}"""
FIELDS = [{"name": "title", "css": "h3"}, {"name": "price", "css": ".price"}, {"name": "link", "css": "a", "url": True}]


def page(size):
    return f"<!doctype html><meta charset=utf-8><ul>{''.join(map(CARD.format, range(size)))}</ul>"


def wrapper(children=FIELDS):
    return from_json({"format": 1, "buckets": [{"name": "book", "css": "li.book", "many": True, "children": children}]})


def wide(size):
    return wrapper([{"name": f"p{number}", "css": f"p > .c{number}"} for number in range(size)])


def command(*arguments):
    return lambda: subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def sitemap(size, folder):
    def selector(name, kind, parent):
        return {"id": name, "type": kind, "selector": f"p:contains({name})", "parentSelectors": [parent]}

    selectors = [
        selector("row", "SelectorElement", "_root"),
        *(selector(f"p{n}", "SelectorText", "row") for n in range(size)),
    ]
    (folder / "sitemap.json").write_text(json.dumps({"_id": "shop", "selectors": selectors}))
    return folder / "sitemap.json"


@benchmark("Export rule files", "Python", 30, "properties")
def export_rules(size, folder):
    yield lambda: export(wide(size), folder)


@benchmark("Export rule files", "command", 30, "properties")
def export_rules_command(size, folder):
    save(wide(size), folder / "w.json")
    yield command("-m", "studio", "export", folder / "w.json", folder)


@benchmark("Export a script", "command", 30, "properties")
def export_script_command(size, folder):
    save(wide(size), folder / "w.json")
    yield command("-m", "studio", "export", folder / "w.json", folder, "--as", "script")


@benchmark("Import a sitemap", "Python", 30, "selectors")
def import_sitemap(size, folder):
    path = sitemap(size, folder)
    yield lambda: studio.import_rules(path)


@benchmark("Import a sitemap", "command", 30, "selectors")
def import_sitemap_command(size, folder):
    yield command("-m", "studio", "import", sitemap(size, folder), "-o", folder / "w.json")


@benchmark("Run an imported selectorlib template", "Python", 1000, "records", peer="selectorlib")
def imported_template(size, folder):
    (folder / "books.yml").write_text(TEMPLATE)
    ours, theirs, html = (
        studio.import_rules(folder / "books.yml"),
        selectorlib.Extractor.from_yaml_string(TEMPLATE),
        page(size),
    )
    assert ours.extract(studio.Page(page(3))).records == theirs.extract(page(3))["books"]
    yield (lambda: ours.extract(studio.Page(html))), (lambda: theirs.extract(html))


@benchmark("Run an XSLT stylesheet", "Python", 1000, "records", peer="html5lib with lxml")
def stylesheet(size, folder):
    source, html = exported_files(wrapper()).contents["wrapper.map.xslt"], page(size).encode()
    ours, theirs = Stylesheet(source), etree.XSLT(etree.fromstring(source))
    yield (lambda: ours.extract(studio.Page(html))), (lambda: theirs(parse_html(html)[0]))


@benchmark("Run an exported script", "command", 1000, "records")
def script(size, folder):
    (folder / "page.html").write_text(page(size), encoding="utf-8")
    yield command(export(wrapper(), folder, "script").paths[0], folder / "page.html")
