"""An example means its own record's values, also where others on the page are equal."""

import pytest

import studio
from tests.learn.cases import case, check, column, rows

CASES = [
    case(
        "cells of two kinds in turn are one record, though the next row has the same team",
        "<table>"
        + "".join(
            f"<tr><td>{rank}<td class=wide>{points}<td><a>{rider}</a><td>{rank}0 km<td class=wide>Leeds"
            for rank, points, rider in ((1, 455, "Ann Lee"), (2, 306, "Tom Roe"), (3, 298, "Bo Kay"))
        )
        + "</table>",
        rows("rider rank team", ("Ann Lee", "1", "Leeds"), ("Tom Roe", "2", "Leeds"), ("Bo Kay", "3", "Leeds")),
        2,
    ),
    case(
        "a badge before the title, given last",
        "<ul><li><em>New</em><h3>Cap</h3><i>$5</i><li><em>New</em><h3>Hat</h3><i>$6</i><li><h3>Bag</h3><i>$7</i></ul>",
        rows("name price flag", ("Cap", "$5", "New"), ("Hat", "$6", "New"), ("Bag", "$7")),
    ),
    case(
        "names in another order than the page",
        "<dl><dt>Cat<dd>Pet<dt>Owl<dd>Wild<dt>Dog<dd>Pet</dl>",
        rows("kind term", ("Pet", "Cat"), ("Wild", "Owl"), ("Pet", "Dog")),
    ),
    case(
        "the last record is the example",
        "<table><tr><td>Ann<td>Oslo<tr><td>Bo<td>Rome<tr><td>Cy<td>Oslo</table>",
        rows("name city", ("Ann", "Oslo"), ("Bo", "Rome"), ("Cy", "Oslo")),
        rows("name city", ("Cy", "Oslo")),
    ),
    case(
        "a summary repeats the title",
        "<article><h2>Fig</h2><p>Fig</p></article><article><h2>Plum</h2><p>Sweet and dark</p></article>",
        rows("title text", ("Fig", "Fig"), ("Plum", "Sweet and dark")),
    ),
    case(
        "entities and odd spaces",
        "<ul><li>Fish &amp; chips<li>Caf&eacute;\n au\tlait<li>A &lt;b&gt; tag</ul>",
        column("name", "Fish & chips", "Café au lait", "A <b> tag"),
    ),
    case(
        "another record has the same number twice",
        "<ul><li>Leeds 2-1 Hull<li>West Ham 0-0 Aston Villa<li>Stoke 10-3 Port Vale</ul>",
        rows(
            "h x y a",
            ("Leeds", "2", "1", "Hull"),
            ("West Ham", "0", "0", "Aston Villa"),
            ("Stoke", "10", "3", "Port Vale"),
        ),
    ),
    case(
        "the example has the same number twice",
        "<ul><li>Leeds 2-2 Hull<li>Stoke 1-3 Bury</ul>",
        rows("h x y a", ("Leeds", "2", "2", "Hull"), ("Stoke", "1", "3", "Bury")),
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)


def test_a_title_that_fell_out_of_the_head():
    first, second = (studio.Page(f"<head><img src=x><title>{title}</title></head><p>Hello") for title in ("Mug", "Jug"))
    assert studio.learn([(first, [{"title": "Mug"}])], many=False).extract(second).records == [{"title": "Jug"}]


def test_a_value_that_every_record_has_is_not_taken_from_the_next():
    hits = rows("score title icon", *((f"{90 - at}", f"Hit {at}", "/dot.gif") for at in range(6)))
    line = "<a href=/d><img src=/dot.gif></a> {score}% <a href=/p><b>{title}</b></a> <a href=/s>(summary)</a><br>"
    page = studio.Page("<p>" + "".join(line.format(**hit) for hit in hits))
    assert studio.learn([(page, hits[:2])], many=True).extract(page, raw=True).records == hits


def test_ranks_are_not_taken_from_the_pager():
    hits = rows("rank title", *((f"{at}", f"About {word}") for at, word in enumerate(["ash", "box", "elm", "fir"], 1)))
    pager = "".join(f"<td><b>{at}</b>" for at in range(1, 22))
    lines = "".join("<tr><td>{rank}.<td><a href=/p>{title}</a>".format(**hit) for hit in hits)
    page = studio.Page(f"<table><tr>{pager}</table><table>{lines}</table>")
    assert studio.learn([(page, hits[:2])], many=True).extract(page).records == hits
