import importlib.metadata
import json
import re
import shlex
import shutil
import subprocess
import sys
import types
import venv
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree
from packaging.requirements import Requirement
from ruff.__main__ import find_ruff_bin

import studio
from studio.exchange.code.rules import expression
from studio.exchange.export import export, exported_files
from studio.extract import extract
from studio.model import Clue, from_json
from studio.storage import save
from tests import loopback
from tests.exchange.bookshop import books, output_of, records_of, shelves, studio_run
from tests.exchange.generated import cases
from tests.exchange.test_stylesheet_export import bucket, shape

FORM = """<meta charset=windows-1252><form action="/echo?old=1" {}><input type=hidden name=token value="a b">
<input name=q value=old><input name=off disabled><input type=checkbox name=box><input type=checkbox name=on checked>
<input type=radio name=r value=1 checked><input type=radio name=r value=2><textarea name=t>x\ny</textarea>
<select name=s><option>One<option value=2>Two</select><button name=go value=1>Go</button><button name=no>No</button></form>"""


def source_of(kind):
    return next(iter(exported_files(bucket({"name": "t", "css": "h1"}), kind).contents.values())).decode()


def with_dependencies(requirements):
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            library = importlib.metadata.distribution(requirement.name)
            yield library
            yield from with_dependencies(library.requires or ())


@pytest.fixture(scope="module")
def clean_python(tmp_path_factory):
    """An environment that holds only what the script's own `pip install` line names, and what that needs."""
    folder = tmp_path_factory.mktemp("clean")
    venv.create(folder, symlinks=sys.platform != "win32")
    python = shutil.which("python", path=folder / ("Scripts" if sys.platform == "win32" else "bin"))
    packages = Path(output_of(python, "-c", "import site; print(site.getsitepackages()[-1])").strip())
    for library in with_dependencies(shlex.split(re.search("pip install (.*)", source_of("script"))[1])):
        for top in {file.parts[0] for file in library.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(library.locate_file(top))
    output_of(python, "-I", "-c", "import studio", code=1)
    return python


def loaded(wrapper):
    """The exported script as a module, and what it leaves out."""
    contents, omitted = exported_files(wrapper, "script")
    module = sys.modules["exported"] = types.ModuleType("exported")
    exec(next(iter(contents.values())), vars(module))
    return module, omitted


def assert_agrees(wrapper, html, note=None):
    script, omitted = loaded(wrapper)
    records = script.extract(script.site_rules(), script.Page(html.encode(), "https://shop.example/a/")).records
    expected = extract(wrapper, studio.Page(html, "https://shop.example/a/")).records
    assert (records, omitted) == (expected, []), note
    return records


def test_the_scripts_extraction_agrees_with_extract():
    script, _ = loaded(bucket({"name": "t", "css": "h1"}))
    with_records = 0
    for seed, wrapper, html in cases(range(120)):
        rules = eval(expression(wrapper, types.SimpleNamespace(add=lambda name: name.name)), vars(script))
        records = script.extract(rules, script.Page(html.encode(), "https://shop.example/a/")).records
        assert records == extract(wrapper, studio.Page(html, "https://shop.example/a/")).records, seed
        with_records += bool(records)
    assert with_records > 25


@pytest.mark.parametrize("kind", ["script", "scrapy"])
def test_the_file_defines_each_name_that_it_uses_once_and_never_imports_the_studio(kind, tmp_path):
    (tmp_path / "exported.py").write_text(source := source_of(kind), "utf-8")
    assert not re.search(r"^ *(from|import) studio", source, re.MULTILINE)
    check = [find_ruff_bin(), "check", "--isolated", "--select", "F811,F821,F823", "--output-format", "json", tmp_path]
    faults = json.loads(subprocess.run(check, capture_output=True).stdout)
    lines = source.splitlines()
    in_annotation = re.compile(r'(->|\w:) "')  # Such a type is imported only for type checkers.
    assert [one["message"] for one in faults if not in_annotation.search(lines[one["location"]["row"] - 1])] == []


@pytest.mark.parametrize("language", ["", "en-US", "de", "zh-Hant-TW"])
def test_numbers_and_dates_follow_the_pages_language(language):
    numbers, dates = (
        {"name": "n", "css": "b", "type": "number"},
        {"name": "d", "css": "i", "type": "date", "many": True},
    )
    html = f"<html lang='{language}'><b>1.234</b><i>01/02/03</i><i>3 März 2020</i><i>Jan 5, 2021 2:30 pm</i>"
    assert assert_agrees(bucket(numbers, dates), html)


def test_json_in_the_page():
    wrapper = bucket(
        {"name": "n", "css": "script", "json": "@Book.name"},
        {"name": "t", "css": "p", "attribute": "data-x", "json": "a", "many": True},
    )
    html = """<script>{"@type": "Book", "name": "A &amp; <b>B</b>"}</script><p data-x='{"a": [1.50, true]}'>"""
    assert assert_agrees(wrapper, html) == [{"n": "A & B", "t": ["1.50", "true"]}]


def test_a_wrappers_texts_stay_texts():
    odd = '\'"\\\n"""); raise SystemExit(9) # {0}\u2028x'
    wrapper = bucket({"name": "t", "css": "h1"}, {"name": "c", "steps": [{"do": "constant", "text": odd}]})
    assert assert_agrees(replace(wrapper, name=odd, start=(odd,), no_results=(odd,)), "<h1>x") == [{"t": "x", "c": odd}]
    assert loaded(replace(wrapper, clues=(Clue(css="a", wrapper=odd),)))[1]


def test_what_code_cannot_do_is_named():
    opened = {"name": "p", "css": "p", "click": True, "follow": [{"name": "more", "css": "i"}]}
    wrapper = bucket({"name": "t", "css": "h1"}, opened)
    whole = {"format": 1, "browser": True, "options": {"where": "t = 'x'"}, "next": {"kind": "auto"}}
    omitted = loaded(replace(from_json(whole), buckets=wrapper.buckets))[1]
    assert [one.name for one in omitted] == ["b/p", "browser", "options/where"]


@pytest.mark.parametrize(
    ("make", "arguments", "count"),
    [
        (books, [], 60),
        (books, ["--set", "words=the", "--set", "shelf=fiction", "--raw"], 2),
        (books, ["--set", "words=e", "--max-pages", "2"], 24),
        (
            lambda url: books(url, search={"url": url + "search?q={words}"}, next={"kind": "auto"}),
            ["--set", "words=the"],
            13,
        ),
        (shelves, [], 5),
    ],
)
def test_the_script_gives_the_records_of_studio_run(site, tmp_path, clean_python, make, arguments, count):
    save(make(site.url), tmp_path / "w.json")
    (script,) = export(make(site.url), tmp_path, "script").paths
    records = records_of(clean_python, "-I", script, *arguments)
    assert records == studio_run(tmp_path / "w.json", *arguments)
    assert len(records) >= count


def test_the_script_writes_xml_and_a_failure_destroys_nothing(site, tmp_path, clean_python):
    wrapper, result = books(site.url), tmp_path / "out.xml"
    (script,) = export(wrapper, tmp_path, "script").paths
    output_of(clean_python, "-I", script, "--max-pages", "1", "-o", result)
    studio.run(wrapper, max_pages=1, delay=0).save(tmp_path / "own.xml")
    output_of(clean_python, "-I", script, site.url + "missing", "-o", result, code=1)
    output_of(clean_python, "-I", script, "--set", "colour=red", "-o", result, code=2)
    assert (tmp_path / "out.partial.xml").exists()
    assert shape(etree.parse(result).getroot()) == shape(etree.parse(tmp_path / "own.xml").getroot())


@pytest.mark.parametrize(("make", "keywords"), [(books, {}), (books, {"words": "the"}), (shelves, {})])
def test_the_spider_gives_the_records_of_studio_run(site, tmp_path, make, keywords):
    save(make(site.url), tmp_path / "w.json")
    (spider,) = export(make(site.url), tmp_path, "scrapy").paths
    pairs = [f"{name}={value}" for name, value in keywords.items()]
    quiet = ["-s", "TELNETCONSOLE_ENABLED=0", "-L", "WARNING", "-o", "-:jsonlines"]
    items = records_of(
        sys.executable, "-m", "scrapy", "runspider", spider, *quiet, *(f"-a{one}" for one in pairs), folder=tmp_path
    )
    records = studio_run(tmp_path / "w.json", *(f"--set={one}" for one in pairs))
    assert sorted(items, key=str) == sorted(records, key=str)
    assert len(items) >= 5


class Echo(loopback.Handler):
    form = ""

    def do_GET(self):
        sent = self.body().decode("latin-1")
        boundary = self.headers.get_param("boundary") or "no boundary"
        pages = {"/": self.form, "/robots.txt": "User-agent: *\nDisallow: /private"}
        self.reply(pages.get(self.path, f"<h1>{self.path} {sent.replace(boundary, '')!a}</h1>"), kind="text/html")

    do_POST = do_GET


@pytest.fixture
def echo():
    with loopback.Server(Echo) as server:
        yield f"{server.url}/"


@pytest.mark.parametrize(
    "settings", ["", "method=POST", "method=post enctype=multipart/form-data", "accept-charset=utf-8"]
)
def test_the_script_sends_a_form_as_the_studio_does(echo, settings):
    Echo.form = FORM.format(settings)
    wrapper, keywords = (
        replace(bucket({"name": "sent", "css": "h1"}), start=(echo,)),
        {"q": "é 语&", "s": "two", "r": "2", "box": "yes"},
    )
    script, _ = loaded(wrapper)
    (ours,), (own,) = (
        script.Scraper(script.Site(script.site_rules())).records(keywords=keywords),
        studio.run(wrapper, keywords=keywords, delay=0),
    )
    parts = [
        sorted(record["sent"].strip("' ").replace("?", "&").replace("--", "&").split("&")) for record in (ours, own)
    ]
    assert parts[0] == parts[1]
    assert "token" in ours["sent"]


def test_the_script_obeys_robots_and_keeps_a_public_site_off_private_addresses(echo):
    script, _ = loaded(bucket({"name": "sent", "css": "h1"}))
    client = script.Client(delay=0)
    with pytest.raises(script.FetchError, match="robots"):
        client.page(script.Request(echo + "private"))
    assert client.page(script.Request(echo + "open")).url == echo + "open"
    client.public_only = True
    with pytest.raises(script.FetchError, match="private address"):
        client.page(script.Request(echo + "open"))


def test_a_separator_that_one_page_proves_serves_the_later_ones():
    script, _ = loaded(bucket({"name": "n", "css": "b", "type": "number"}))
    site = script.Site(script.site_rules())
    pages = (script.Page(f"<b>{text}</b>".encode()) for text in ("899,50", "1.499"))
    assert [site.read(page) for page in pages] == [[{"n": 899.5}], [{"n": 1499}]]
