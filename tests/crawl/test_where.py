import pytest
from hypothesis import given
from hypothesis import strategies as st

import studio
from studio.crawl.conditions.parsing import parse_condition, quoted
from studio.model import Property
from tests.crawl.site import PRICE, TITLE, listing, numbers, wrapper

BUCKET = Property(
    name="book",
    children=(
        Property(name="title"),
        Property(name="list price", type="money"),
        Property(name="size"),
        Property(name="day", type="date"),
        Property(name="tags", many=True),
        Property(name="offers", many=True, children=(Property(name="left", type="integer"),)),
    ),
)
RECORDS = [
    {"title": "The Sea", "list price": 9.5, "size": "9 MB", "day": "2024-05-31T10:00:00", "tags": ["a", "b"], "offers": [{"left": 0}]},
    {"title": "Ann's Book", "list price": 20, "size": "10 MB", "day": "2023-12-01", "tags": [], "offers": [{"left": 1}, {"left": 7}]},
    {"title": "Black and White", "list price": None, "size": None, "day": None, "tags": ["B"], "offers": []},
]  # fmt: skip


@pytest.mark.parametrize(
    ("condition", "kept"),
    [
        ("list_price<10", [0]),
        ("List Price >= 9.5 AND title contains SEA", [0]),
        ('"list price" = 20', [1]),
        ("list price != 20", [0, 2]),
        ("list price!=20", [0, 2]),
        ("not list price < 10", [1, 2]),
        ("list price is empty or tags is empty", [1, 2]),
        ("offers is not empty", [0, 1]),
        ("size < 10", [0]),
        ("day = 2024-05", [0]),
        ("day <= 2024-05-31 and day > 2023", [0]),
        ("day < 1 January 2024", [1]),
        ("tags = b", [0, 2]),
        ("left > 5", [1]),
        ("left = 0", [0]),
        ("title = Ann's Book", [1]),
        ("title == 'Ann''s Book'", [1]),
        ("title = “Black and White”", [2]),
        ("title starts with the or title ends with book and left = 0", [0]),
        ("(title starts with the or title ends with book) and left = 7", [1]),
        ("title does not contain and", [0, 1]),
        (r"title matches '^\w+ \w+$'", [0]),
    ],
)
def test_conditions(condition, kept):
    test = parse_condition(condition, BUCKET)
    assert [at for at, record in enumerate(RECORDS) if test(record)] == kept


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("prise < 1", "there is no 'prise'; choose from title, list_price"),
        ("list price < cheap", "is a number"),
        ("list price < 1,234", "write it like 1234.5"),
        ("day > 01/02/2024", "write it like 2024-05-31"),
        ("title", "comes one of"),
        ("title =", "a value is missing"),
        ("(title = a", "not closed"),
        ("title = 'a", "closing quote"),
        ("title = a)", "out of place"),
        ("offers = 1", "container"),
        ("__import__('os').getcwd()", "there is no"),
        ("(" * 99 + "title = a", "nested deeper"),
        ("a" * 20_000, "longer than"),
    ],
    ids=lambda value: value[:30],
)
def test_mistakes_are_named(condition, cause):
    with pytest.raises(studio.StudioError, match=cause):
        parse_condition(condition, BUCKET)


@given(st.text())
def test_any_text_can_be_quoted(text):
    test = parse_condition(f"title = {quoted(text)}", BUCKET)
    assert test({"title": text})
    assert not test({"title": text + "x"})


WORDS = [
    "title",
    "day",
    "left",
    "(",
    ")",
    "not",
    "and",
    "or",
    "<",
    "=",
    "!",
    "is",
    "empty",
    "matches",
    "'",
    '"',
    "²",
    "1",
    "[",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=8))
def test_any_words_give_an_answer_or_a_message(words):
    try:
        assert parse_condition(" ".join(words), BUCKET)(RECORDS[0]) in (True, False)
    except studio.StudioError as error:
        assert "cannot be read" in str(error)


def test_duplicates_are_dropped_by_the_chosen_properties(serve):
    page = listing([1, 2, 1]) + listing([1]).replace("$1", "$9") + listing([3, 4]).replace("b>", "i>")
    site, rules = serve({"/": page}), wrapper(TITLE, PRICE)
    assert numbers(studio.run(rules, site.url, unique="Title")) == [1, 2, 3, 4]
    assert numbers(studio.run(rules, site.url, unique=True, source=True)) == [1, 2, 1, 3, 4]
    assert numbers(studio.run(rules, site.url, unique=["price"])) == [1, 2, 1, 3, 4]


def test_a_boolean_is_compared_by_its_meaning():
    bucket = Property(name="book", children=(Property(name="sold", type="boolean"),))
    for word, value in {"yes": True, "TRUE": True, "1": True, "no": False, "0": False}.items():
        condition = parse_condition(f"sold = {word}", bucket)
        assert [condition({"sold": one}) for one in (value, not value, None)] == [True, False, False]
    with pytest.raises(studio.StudioError, match="true or false"):
        parse_condition("sold = maybe", bucket)
