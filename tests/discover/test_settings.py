import pytest

import studio
from studio.discover.proposals import propose
from studio.discover.settings import read_tag_separators, read_text_separators, write_text_separators
from tests.discover.pages import CARD, PLACES, PLANTS, column, columns, each, framed, records

CARDS = framed(f"<ul>{each(CARD)}</ul>")
LINES = framed(
    "<ul>"
    + each('<li><a href="/p/{n}">{plant}</a> {place} - pot {n}x | ${price}<br><i>{place}shire</i></li>')
    + "</ul>"
)


def test_the_separators_in_use_are_proposed():
    table = propose([LINES])[0].table
    assert write_text_separators(table.text_separators) == '" - ", "|"'
    assert table.tag_separators == ("li", "a", "br", "i")


def test_text_separators_can_be_replaced_or_removed():
    assert "Leeds - pot 1x" in records(LINES, text_separators='"|"')[0].values()
    assert "Leeds - pot 1x | $3.50" in records(LINES, text_separators=[])[0].values()
    assert list(records(CARDS, text_separators=[" "])[0].values())[:2] == ["Sweet", "cicely"]


def test_tag_separators_say_where_values_part():
    found = records(LINES, tag_separators="br", text_separators=[])[0]
    assert list(found.values()) == ["Sweet cicely Leeds - pot 1x | $3.50", "Leedsshire", "https://shop.example/p/1"]


def test_representatives_decide_the_columns():
    page = framed(f"<ul>{each(CARD, 3)}{each(CARD.replace('</li>', '<i class=pot>{n} litre</i></li>'), 3, 3)}</ul>")
    assert "pot" in records(page)[0]
    assert "pot" not in records(page, representatives=[1, 2])[0]
    assert column(records(page, representatives=[5]), "pot")[2:4] == [None, "4 litre"]


def test_a_hint_puts_its_values_in_one_column():
    notes = [
        ("hardy", "in stock now"),
        ("in stock soon",),
        ("tender", "few in stock"),
        ("scented",),
        ("tall", "in stock again"),
        ("now in stock",),
    ]
    page = framed(
        "<ul>"
        + "".join(
            f"<li><a href=/p/{n}>{PLANTS[n]}</a>{''.join(f'<p>{note}</p>' for note in own)}"
            for n, own in enumerate(notes)
        )
        + "</ul>"
    )
    stock = ["in stock now", "in stock soon", "few in stock", None, "in stock again", "now in stock"]
    assert stock not in columns(records(page))
    found = columns(records(page, hint="in stock"))
    assert stock in found
    assert ["hardy", None, "tender", "scented", "tall", None] in found


def test_columns_are_split_retyped_renamed_and_dropped():
    found = records(
        CARDS, split={"title": " "}, drop="link", types={"price": "text"}, rename={"title_2": "second word"}
    )
    assert found[0] == {"title": "Sweet", "second word": "cicely", "grower": "Leeds", "price": "$3.50"}


def test_columns_are_merged():
    assert column(records(CARDS, merge={"grower": "title"}), "grower") == [
        f"{a} {b}" for a, b in zip(PLANTS[:6], PLACES, strict=False)
    ]
    assert column(records(CARDS, split={"title": " "}, merge={"title": "title_2"}), "title") == PLANTS[:6]


def test_refinements_apply_to_the_chosen_proposal_only():
    page = framed(
        "<ol>"
        + each('<li><a href="/news/{n}">Open day at {place}</a> <i>2024-05-0{n}</i></li>', 3)
        + f"</ol><ul>{each(CARD, 8)}</ul>"
    )
    first, second = studio.discover([page], number=2, rename={"title": "event"})
    assert (first.buckets[0].children[0].name, second.buckets[0].children[0].name) == ("title", "event")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hint": "e"}, "occurs 5 times in record 1, so it cannot mark one place"),
        ({"hint": "zebra"}, "in none of the records"),
        ({"representatives": [7]}, "the list has records 1 to 6"),
        ({"drop": "cost"}, "no column 'cost'; the columns are title, grower, price, link"),
        ({"drop": ["title", "grower", "price", "link"]}, "it is the last column"),
        ({"types": {"price": "float"}}, "no type 'float'"),
        ({"rename": {"price": "title"}}, "already called 'title'"),
        ({"rename": {"price": "1st"}}, "cannot start with '1'"),
        ({"split": {"grower": "/"}}, "none of its values has anything after '/'"),
        ({"merge": {"title": "link"}}, "an address and a text"),
        ({"merge": {"title": "title"}}, "two different columns"),
        ({"text_separators": "a, b"}, "in quotation marks"),
        ({"tag_separators": "br; td"}, "'br;' is not a tag name"),
        ({"heuristics": []}, "at least one heuristic"),
    ],
)
def test_a_refinement_that_cannot_work_is_refused_with_its_reason(options, cause):
    with pytest.raises(studio.StudioError, match=cause):
        studio.discover([CARDS], **options)


def test_separators_are_read_as_they_are_written():
    separators = ('say "a"', ", ", " ")
    assert read_text_separators(write_text_separators(separators)) == separators
    assert read_tag_separators("<BR>, td") == ("br", "td")
