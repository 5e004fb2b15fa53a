"""Dotted paths into the JSON that a page carries."""

import pytest

from studio.extract import json_values

SHOP = """{"@graph": [{"@type": "WebPage", "about": {"@type": "Product", "name": "Lid"}},
{"@type": ["Thing", "https://schema.org/Product"], "name": "Tom &amp; <b>Jerry</b>", "new": true, "gone": null,
"offers": [{"price": 9.50}, {"price": 1e3}], "url": "https://shop.example/?a=1&copy=2"}]};"""


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        ("@Product.name", ["Tom & Jerry", "Lid"]),
        ("@Product.offers.price", ["9.50", "1e3"]),
        ("@graph.1.offers.1.price", ["1e3"]),
        ("@Product.url", ["https://shop.example/?a=1&copy=2"]),
        ("@Product.new", ["true"]),
        ("@Product.gone", []),
        ("@Product.offers", []),
        ("@graph.7.name", []),
    ],
)
def test_a_path_gives_texts_as_they_would_read(path, wanted):
    assert json_values(SHOP, path) == wanted


@pytest.mark.parametrize("source", ["", "var x = 1", '{"name": ', "[" * 100_000])
def test_what_is_no_json_gives_nothing(source):
    assert json_values(source, "name") == []
