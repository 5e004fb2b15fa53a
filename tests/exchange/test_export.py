import json
from dataclasses import dataclass, replace

import jsonschema
import pytest
from click.testing import CliRunner
from lxml import etree

import studio
from studio.cli.entry import studio as command
from studio.exchange.export import KINDS, export, exported_files
from studio.extract import extract
from studio.fetch.pages import fetch_page
from studio.model import Clue, Property, Wrapper
from studio.output import to_text
from studio.storage import save
from tests.exchange.bookshop import books, shelves
from tests.exchange.generated import cases
from tests.exchange.html5lib_trees import parse_html


def xml_file(wrapper, suffix):
    return etree.fromstring(exported_files(wrapper).contents[wrapper.name + suffix])


def test_the_command_writes_a_folder_that_runs(site, tmp_path):
    save(books(site.url), tmp_path / "own.json")
    done = CliRunner().invoke(command, ["export", str(tmp_path / "own.json"), str(tmp_path / "new" / "rules")])
    assert done.exit_code == 0
    assert "book/link/summary: is not in books.map.xslt: it is read on another page" in done.stderr
    suffixes = "dsd.xml gem.xml map.xslt raw.schema.json raw.xsd sce.xml schema.json wrapper.json xsd"
    assert sorted(path.name for path in (tmp_path / "new" / "rules").iterdir()) == [
        f"books.{s}" for s in suffixes.split()
    ]
    assert len(list(studio.run(tmp_path / "new" / "rules", max_pages=1, delay=0))) == 12


def test_the_structure(site):
    root = xml_file(books(site.url), ".gem.xml")
    assert (root.tag, root.findtext("theme")) == ("geometa-extraction-mapping", "books")
    assert root.findtext("transform/template") == "books.map.xslt"
    types = {one.get("name"): one.get("type") for one in root.findall("bean/property")}
    assert (types["book_title"], types["price"], types["link"], types["pages"]) == (
        "string",
        "money",
        "link",
        "integer",
    )


def test_each_key_has_a_test_that_tells_the_right_page(site):
    root = xml_file(books(site.url), ".dsd.xml")
    assert (root.tag, root.findtext("gem"), root.findtext("sce")) == (
        "geometa-data-schema",
        "books.gem.xml",
        "books.sce.xml",
    )
    for path, right in (("books", True), ("stock", False)):
        tree = parse_html(fetch_page(site.url + path).content)[0]
        assert [tree.xpath(one.text) for one in root.findall("exist/path")] == [right, right]


def test_the_keys_of_a_page_with_records_are_found():
    checked = 0
    for seed, wrapper, html in cases(range(400)):
        bucket = wrapper.buckets[0]
        keys = {child.file_name for child in bucket.children if child.key and not child.children}
        if keys and not bucket.otherwise and extract(wrapper, studio.Page(html), raw=True).records:
            tests = [one.findtext("path") for one in xml_file(wrapper, ".dsd.xml") if one.get("property") in keys]
            assert all(parse_html(html.encode())[0].xpath(test) is True for test in tests), seed
            checked += len(tests)
    assert checked > 10


def test_the_clues(site):
    clues = (Clue(kind="marker", css=".pager", text="Next"), Clue(kind="pattern", prefix="/s", wrapper="other"))
    root = xml_file(replace(books(site.url), clues=clues), ".sce.xml")
    tree = parse_html(fetch_page(site.url + "books").content)[0]
    scopes = [
        (
            one.findtext("clue-type"),
            one.findtext("target-theme"),
            [a.get("href") for a in tree.xpath(one.findtext("path"))],
        )
        for one in root.findall("scope")
    ]
    assert scopes == [
        ("inthread", "books", ["/books?page=2"]),
        ("inthread", "books", ["/books?page=2"]),
        ("newthread", "other", ["/shelves", "/stock"]),
        ("newthread", "books_link", [f"/book/{number}" for number in range(1, 13)]),
    ]


@pytest.mark.parametrize("make", [books, shelves])
@pytest.mark.parametrize("raw", [False, True])
def test_results_validate(site, tmp_path, make, raw):
    wrapper = make(site.url)
    export(wrapper, tmp_path)
    stem = wrapper.name + ".raw" * raw
    options = (
        {"keywords": {"words": "the"}, "download": ["cover"], "downloads": tmp_path / "files"} if make is books else {}
    )
    for name in ("out.xml", "out.json"):
        assert studio.run(wrapper, raw=raw, source=True, max_pages=1, delay=0, **options).save(tmp_path / name)
    etree.XMLSchema(file=tmp_path / f"{stem}.xsd").assertValid(etree.parse(tmp_path / "out.xml"))
    schema, records = (json.loads((tmp_path / name).read_bytes()) for name in (f"{stem}.schema.json", "out.json"))
    jsonschema.validate(records, schema)
    jsonschema.validate(records[0], schema)


@pytest.mark.parametrize(
    "record", [{"price": 1.5}, {"book title": "A", "price": "cheap"}, {"book title": "A", "other": "x"}]
)
def test_wrong_results_do_not(record):
    wrapper = books("https://shop.example/")
    bucket, schema = wrapper.buckets[0], json.loads(exported_files(wrapper).contents["books.schema.json"])
    assert not etree.XMLSchema(xml_file(wrapper, ".xsd")).validate(
        etree.fromstring(to_text([record], bucket, "xml").encode())
    )
    assert not jsonschema.Draft202012Validator(schema).is_valid(json.loads(to_text([record], bucket, "json")))


def test_generated_results_validate():
    for _, wrapper, html in cases(range(120)):
        records, bucket = extract(wrapper, studio.Page(html)).records, wrapper.buckets[0]
        contents = exported_files(wrapper).contents
        schema = etree.XMLSchema(etree.fromstring(contents["wrapper.xsd"]))
        schema.assertValid(etree.fromstring(to_text(records, bucket, "xml").encode()))
        jsonschema.Draft202012Validator(json.loads(contents["wrapper.schema.json"])).validate(
            json.loads(to_text(records, bucket, "json"))
        )


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["../../up", "C:\\x", "con", "", '"""\nimport os\x00', "书" * 300])
def test_any_wrapper_name_stays_in_the_folder(tmp_path, name, kind):
    paths = export(Wrapper(name=name, buckets=(Property(name="b", css="h1"),)), tmp_path / "out", kind).paths
    assert sorted(paths) == sorted((tmp_path / "out").iterdir())
    assert not any(path.name.startswith((".", "con.")) for path in paths)


def test_a_field_that_the_rule_files_do_not_know_is_named():
    @dataclass(frozen=True, kw_only=True)
    class Later(Property):
        novelty: bool = False

    children = (Property(name="old", css="h1"), Later(name="new", css="h1", novelty=True))
    omitted = exported_files(Wrapper(buckets=(Property(name="b", children=children),))).omitted
    assert [(one.name, "uses 'novelty'" in one.cause) for one in omitted] == [("b/new", True)]


def test_what_cannot_be_exported_is_refused(tmp_path):
    with pytest.raises(studio.StudioError, match="no bucket"):
        export(Wrapper(), tmp_path)
    (tmp_path / "file").write_text("kept")
    with pytest.raises(studio.StudioError, match="cannot be made a folder"):
        export(books("https://shop.example/"), tmp_path / "file")
