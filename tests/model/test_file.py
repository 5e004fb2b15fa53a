import json
from contextlib import suppress
from importlib.resources import files

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import studio
from studio import model, storage
from studio.model.schema import wrapper_schema

BY_HAND = {
    "format": 1,
    "name": "books",
    "start": ["https://shop.example/books"],
    "next": {"css": "a.next"},
    "buckets": [
        {
            "name": "book",
            "css": "li.book",
            "many": True,
            "children": [
                {"name": "título", "css": "h3", "key": True},
                {"name": "price", "css": ".price", "type": "money", "steps": [{"do": "cut", "pattern": "\\S+"}]},
                {"name": "link", "css": "a", "attribute": "href", "clue": True, "follow": [{"name": "s", "css": "p"}]},
            ],
        }
    ],
}


def load(tmp_path, content):
    path = tmp_path / "w.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return studio.load(path)


def with_children(*children):
    return {"format": 1, "buckets": [{"name": "book", "children": list(children)}]}


def test_a_saved_file_is_what_was_written_by_hand(tmp_path):
    load(tmp_path, BY_HAND).save(tmp_path / "again.wrapper.json")
    assert json.loads((tmp_path / "again.wrapper.json").read_bytes()) == BY_HAND
    assert studio.load(tmp_path) == load(tmp_path, BY_HAND)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_editors_save_it(tmp_path, encoding):
    text = json.dumps(BY_HAND, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert load(tmp_path, text.encode(encoding)) == load(tmp_path, BY_HAND)


def test_a_file_as_it_is_copied_from_a_chat(tmp_path):
    assert load(tmp_path, f"```json\n{json.dumps(BY_HAND)}\n```\n".encode()) == load(tmp_path, BY_HAND)


def test_a_whole_number_may_have_a_point(tmp_path):
    assert repr(load(tmp_path, with_children({"name": "a", "column": 2.0})).buckets[0].children[0].column) == "2"


@settings(max_examples=400)
@given(
    st.integers(0, 400), st.integers(0, 9), st.sampled_from([b"", b'"', b",", b"}", b"[", b"\\", b"\0", b"\xff", b"9"])
)
def test_a_damaged_file_is_read_and_saved_alike_or_refused(at, length, patch):
    content = json.dumps(BY_HAND).encode()
    try:
        wrapper = model.loads(content[:at] + patch + content[at + length :], "w.json")
    except studio.StudioError as error:
        assert str(error).startswith("w.json")
    else:
        assert model.loads(model.dumps(wrapper)) == wrapper


def test_the_published_schema_is_the_models_and_tells_good_from_bad():
    published = json.loads((files("studio.resources") / "schemas" / "wrapper.schema.json").read_bytes())
    assert published == wrapper_schema(), "run: python -m studio.model.schema > resources/schemas/wrapper.schema.json"
    validator = jsonschema.Draft202012Validator(published)
    assert validator.is_valid(BY_HAND) and not validator.is_valid(with_children({"name": "a", "type": "colour"}))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"{", "not valid JSON.*line 1"),
        (with_children({"name": "a", "css": "//h3"}), "an XPath goes in 'xpath'"),
        (with_children({"name": "a", "css": "a::attr(href)"}), "goes in 'attribute'"),
        (b" ", "w.json: is empty"),
        (b"<!doctype html>", "is a page"),
        (b'{"format": 1,\n}', "a comma too many.*line 2"),
        (b'// mine\n{"format": 1}', "no comments: line 1"),
        (b'{"format": 1, "buckets": [{"name": "a", "css": "b", "css": "i"}]}', "'css' of 'a' is written twice"),
        (with_children({"name": "link", "attribute": "href "}), "'book/link'.*white space"),
        (b'{"name": "\xe9"}', "not UTF-8"),
        (b"[" * 100_000, "nested deeper"),
        ([], "is not a wrapper"),
        ({"format": 3, "novel": 1}, "newer format 3"),
        (
            with_children({"name": "price", "CSS": "b"}),
            "'book' > 'price': has an unknown field 'CSS'; did you mean 'css'",
        ),
        (with_children({"name": "price", "type": "cash"}), "'price' > type: must be one of"),
        (with_children({"name": "price", "many": "yes"}), "must be true or false"),
        (with_children({"name": "price", "css": "b["}), "'book/price': invalid CSS"),
        (with_children({"name": "price", "xpath": "b["}), "'book/price': invalid XPath"),
        (with_children({"name": "price", "css": "b", "xpath": "b"}), "both css and xpath"),
        (with_children({"name": "price", "steps": [{"do": "cut", "pattern": "("}]}), "'book/price': invalid pattern"),
        (with_children({"name": "a b"}, {"name": "a_b"}), "also called 'a_b'"),
        (with_children({"name": "a", "follow": [{"name": "a"}]}), "also called 'a'"),
        (with_children({"name": "a/b"}), "cannot hold '/'"),
        (with_children({"css": "b"}), "cannot be empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_names_the_property_and_the_cause(tmp_path, content, message):
    with pytest.raises(studio.StudioError, match=message):
        load(tmp_path, content)


def test_an_invalid_wrapper_does_not_replace_a_good_file(tmp_path):
    good = load(tmp_path, BY_HAND)
    with pytest.raises(studio.StudioError):
        storage.save(model.Wrapper(buckets=(model.Property(name="1"),)), tmp_path / "w.json")
    assert studio.load(tmp_path / "w.json") == good


@given(st.text(max_size=12), st.lists(st.sampled_from(["a b", "a_b", "value", "value_2"])))
def test_any_text_gives_a_free_name_that_xml_takes(wish, taken):
    from lxml import etree

    name = model.unique_name(wish, taken)
    assert model.name_fault(name) is None
    assert etree.Element(model.file_name(name)).tag not in map(model.file_name, taken)


SCHEMA = wrapper_schema()
FIELDS = st.sampled_from(sorted(SCHEMA["$defs"]["Property"]["properties"].keys() - {"name"}))
SCALARS = st.sampled_from(
    [None, True, -1, 0, 2, 1.5, "", "a", "//a", "..", "(", "text", "image", "xpath", "cut", "\ud800"]
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            FIELDS | st.sampled_from(["name", "do", "pattern", "until", "size", "sample"]), inner, max_size=3
        )
    ),
    max_leaves=5,
)


@settings(max_examples=600)
@given(st.dictionaries(FIELDS, VALUES, max_size=2), st.dictionaries(FIELDS, SCALARS, max_size=2))
def test_any_file_runs_or_gives_a_clear_error(tmp_path_factory, child, bucket):
    content = {"format": 1, "buckets": [{"name": "b", "children": [{"name": "a", "css": "a", **child}], **bucket}]}
    with suppress(studio.StudioError):
        result = load(tmp_path_factory.getbasetemp(), content).extract(studio.Page("<table><td><a href=x>1</a>"))
        assert (result.status == "ok") == bool(result.records)
