import json

import pytest

from studio.discover import fact_columns
from studio.page import Page

THINGS = [("Oak desk", "3 kg", "Brown"), ("Pine shelf", None, "White"), ("Ash stool", "9 kg", "Grey")]


def facts(layout, **given):
    columns = fact_columns([Page(layout(*thing), f"https://s.example/{thing[2]}") for thing in THINGS], **given)
    return {column.prop.name: column.values for column in columns}


@pytest.mark.parametrize(
    ("around", "pair"),
    [
        ("<table>{}</table>", "<tr><th>{}<td>{}"),
        ("<table>{}</table>", "<tr><td>{}:<td>{}"),
        ("<dl>{}</dl>", "<dt>{}<dd>{}"),
        ("<ul>{}</ul>", "<li>{}: {}"),
        ("<p>{}</p>", "<b>{}:</b> {}<br>"),
        ("<div>{}</div>", "<div><span class=label>{}</span><span>{}</span></div>"),
    ],
)
def test_a_missing_fact_shifts_no_other(around, pair):
    def layout(name, weight, colour):
        shown = {"Load": weight, "Colour": colour, "Maker": "Acme"}
        return f"<h1>{name}</h1>" + around.format("".join(pair.format(*one) for one in shown.items() if one[1]))

    found = facts(layout)
    assert list(found) == ["title", "load", "colour", "maker"]
    assert (found["load"][1], found["colour"]) == (None, ["Brown", "White", "Grey"])


def test_structured_data_and_the_picture_come_once():
    def layout(name, _, colour):
        data = {"@type": "Product", "name": name, "brand": {"name": f"{colour} & Co"}, "offers": {"price": len(name)}}
        script = f'<script type="application/ld+json">{json.dumps(data)}</script>'
        return f'{script}<img src="/logo.png"><main><h1>{name}</h1><img src="/{colour}.jpg"></main>'

    found = facts(layout)
    assert list(found) == ["title", "image", "brand", "price"]
    assert (found["image"][0], found["price"]) == ("https://s.example/Brown.jpg", [8, 10, 9])


def test_a_marked_value_is_offered_unless_it_is_one_of_a_list():
    def layout(name, _, colour):
        others = "".join(f'<li><i class="author">{colour} {n}</i>' for n in (1, 2))
        return f'<p class="product-price"><b class="price">${len(name)}.50</b></p><ul>{others}</ul>'

    assert facts(layout) == {"price": [8.5, 10.5, 9.5]}


def test_what_the_row_or_the_site_has_already_is_not_offered():
    def layout(name, _, colour):
        return f"<h1>{name}</h1><dl><dt>Colour<dd>{colour}<dt>Shop<dd>Acme</dl><footer>Phone: 555 {len(name)}</footer>"

    rows, frame = [{"name": name} for name, *_ in THINGS], Page("<dl><dt>Shop<dd>Acme</dl>")
    assert list(facts(layout, taken=["colour"], rows=rows, frame=frame)) == ["page colour"]


def test_a_long_labelled_value_is_not_offered_again_as_the_main_text():
    def layout(name, _, colour):
        story = f"The {name} is made by hand in our own workshop, and it is sent within the week. " * 3
        return f"<table><tr><th>Colour<td>{colour}<tr><th>Description<td>{story}</table>"

    assert list(facts(layout)) == ["colour", "description"]


def test_a_row_of_two_facts_whose_last_is_empty_is_no_label():
    def layout(name, _, colour):
        return f"<table><tr><td>Colour:<td>{colour}<td>Size:<td><tr><td>Name:<td>{name}<td>Maker:<td></table>"

    assert facts(layout) == {"colour": ["Brown", "White", "Grey"], "name": ["Oak desk", "Pine shelf", "Ash stool"]}
