"""A click on one of several like siblings gives a column where they mean different things, and else a list."""

import pytest

import studio
from tests.learn.interactive.sessions import Session

TITLES = ["Salt Roads", "The Wren", "Up and Down", "Harbour Lights", "Moss", "A Long Winter", "Kite", "Old Maps"]
TAGS = [["oak", "pine"], ["ash"], ["elm", "oak", "yew"], [], ["pine", "ash"], ["yew", "oak"], ["fir"], ["ash", "elm"]]


def cards(parts):
    card = "<article class=card><h3>{0}</h3><p>All about {0}, told at some length for the reader.</p>{1}</article>"
    return "<main>" + "".join(card.format(title, part) for title, part in zip(TITLES, parts, strict=True)) + "</main>"


def siblings(templates, rows, around="<div>{}</div>"):
    """Cards in which each value stands in its template. A None is left out."""
    filled = ([one.format(value) for one, value in zip(templates, row, strict=False) if value] for row in rows)
    return cards(around.format(" ".join(items)) for items in filled)


SPAN, ITEM = ["<span class=bit>{}</span>"] * 3, ["<li>{}</li>"] * 3
FILMS = [(str(1990 + n) if n != 3 else None, f"1h {n + 10}m", ["R", "PG", None][n % 3]) for n in range(8)]
COUNTS = [(str(n + 2) if n != 2 else None, str(n % 3 + 1), str(n + 11) if n % 4 != 1 else None) for n in range(8)]
FLATS = [(f"{n + 1} rooms" if n != 5 else None, f"{40 + n} m²", f"Floor {n + 1}") for n in range(8)]
JOBS = [
    (["Full time", "Part time"][n % 2], ["Leeds", "York", "Hull"][n % 3], ["Remote", "On site"][n // 4])
    for n in range(8)
]
NAMES = [(f"{title.split()[0]} Town", f"{title.split()[-1]} Rovers") for title in TITLES]
COLUMNS = {
    "shapes": (SPAN, FILMS, "<div>{}</div>"),
    "units in list items": (ITEM, FLATS, "<ul>{}</ul>"),
    "labels in the text": ([f"<li>{word}: <b>{{}}</b></li>" for word in ("Beds", "Baths", "Cars")], COUNTS, "<ul>{}</ul>"),
    "labels in blocks": (
        [f"<div class=fact><span>{word}</span><b>{{}}</b></div>" for word in ("Beds", "Baths", "Cars")],
        COUNTS,
        "<div>{}</div>",
    ),
    "units after the figure": ([f"<li><b>{{}}</b> <abbr>{word}</abbr></li>" for word in ("bds", "ba", "cars")], COUNTS, "<ul>{}</ul>"),
    "icon classes": ([f"<li><i class='fa fa-{word}'></i> {{}}</li>" for word in ("bed", "bath", "car")], COUNTS, "<ul>{}</ul>"),
    "icons from a sprite": (
        [f"<li><svg class=icon><use href='#{word}'/></svg><span>{{}}</span></li>" for word in ("bed", "bath", "car")],
        COUNTS,
        "<ul>{}</ul>",
    ),
    "drawn icons": (
        [f"<div class='flex gap-1'><svg class=h-4><path d='M{n} 2h{n}v7z'/></svg><span>{{}}</span></div>" for n in (3, 5, 8)],
        COUNTS,
        "<div class=flex>{}</div>",
    ),
    "icon images": ([f"<li><img src=/i/{word}.svg alt=''> {{}}</li>" for word in ("bed", "bath", "car")], COUNTS, "<ul>{}</ul>"),
    "tooltips": ([f"<span class=bit title={word}>{{}}</span>" for word in ("Beds", "Baths", "Cars")], COUNTS, "<div>{}</div>"),
    "link targets": ([f"<a href='/r/{{0}}/{word}'>{{0}}</a>" for word in ("stars", "forks", "issues")], COUNTS, "<div>{}</div>"),
    "words that keep their place": (ITEM, JOBS, "<ul>{}</ul>"),
    "always two": (SPAN, NAMES, "<div>{}</div>"),
}  # fmt: skip


def clicked_at(html, text):
    """Marks the first innermost element of the first card that has this text."""
    session = Session(html)
    element = [one for one in session.page.document.select("article:first-child *") if one.text.strip() == text][-1]
    element.attrs["lang"] = "en"
    return session


@pytest.mark.parametrize("at", [0, 1, -1])
@pytest.mark.parametrize("kind", COLUMNS)
def test_siblings_that_mean_different_things_are_columns(kind, at):
    templates, rows, around = COLUMNS[kind]
    session = clicked_at(siblings(templates, rows, around), rows[0][at]).pick("h3", "[lang]")
    assert session.values == [row[at] for row in rows]


@pytest.mark.parametrize("kind", COLUMNS)
def test_a_first_click_on_a_fact_gives_one_row_for_each_card(kind):
    templates, rows, around = COLUMNS[kind]
    session = clicked_at(siblings(templates, rows, around), rows[0][1]).pick("[lang]")
    assert session.values == [row[1] for row in rows]


LISTS = {
    "links": ("<a href=/tag/{0}>{0}</a>", "<p>{}</p>"),
    "list items": ("<li>{}</li>", "<ul>{}</ul>"),
    "spans": ("<span class=bit>{}</span>", "<div>{}</div>"),
    "chips": ("<div class='px-2 rounded'>{}</div>", "<div class=flex>{}</div>"),
    "a colour and a tooltip each": ("<a class='label c-{0}' title='All {0}' href='?l={0}'><span>{0}</span></a>", "<div>{}</div>"),
    "one icon for all": ("<li><i class=icon-tag></i> <a href=/{0}>{0}</a></li>", "<ul>{}</ul>"),
}  # fmt: skip


@pytest.mark.parametrize("kind", LISTS)
@pytest.mark.parametrize("first_clicks", [["h3"], []], ids=["after the title", "first"])
def test_siblings_of_one_kind_are_a_list(kind, first_clicks):
    template, around = LISTS[kind]
    session = clicked_at(siblings([template] * 3, TAGS, around), "pine").pick(*first_clicks, "[lang]")
    assert session.values == [tags for tags in TAGS if tags or first_clicks]  # A row with no value is dropped.


@pytest.mark.parametrize("kind", LISTS)
def test_a_records_only_tag_is_a_list_too(kind):
    template, around = LISTS[kind]
    tags = [*TAGS[1:], TAGS[0]]
    assert clicked_at(siblings([template] * 3, tags, around), "ash").pick("h3", "[lang]").values == tags


def test_the_other_reading_replaces_the_column_and_can_be_turned_back():
    session = Session(siblings(SPAN, FILMS)).pick("h3", ".bit + .bit")
    names = list(session.records[0])
    assert session.pick_otherwise(".bit + .bit").values[0] == list(FILMS[0])
    assert session.pick_otherwise(".bit + .bit").values[0] == FILMS[0][1]
    assert list(session.records[0]) == names


def test_the_other_reading_of_an_inner_list_is_one_value():
    offers = ("".join(f"<li><b>{tag} shop</b><i>${len(tag)}</i>" for tag in tags) for tags in TAGS)
    session = Session(cards(f"<ul>{items}</ul>" for items in offers)).pick("h3", "b")
    assert len(session.values[0]) == 2
    assert session.pick_otherwise("b").values[:2] == ["oak shop", "ash shop"]


def test_a_value_with_no_like_sibling_has_no_other_reading():
    assert Session(siblings(SPAN, FILMS)).pick("h3").outcome.other_reading is None


def test_a_click_on_a_grids_pinned_column_keeps_the_other_columns():
    def rows(cells):
        return "".join(f"<div class=row role=row>{row}</div>" for row in cells)

    titles = ["Road survey", "School meals", "Bridge audit", "Fleet lease", "Park lighting", "Town archive"]
    pinned = rows(f"<div class='cell id' role=gridcell>{number}</div>" for number in range(1, 7))
    rest = rows(
        f"<div class='cell title' role=gridcell>{one}</div><div class=cell role=gridcell>open</div>" for one in titles
    )
    html = f"<div role=grid><div class=pinned>{pinned}</div><div class=view><div class=centre>{rest}</div></div></div>"
    records = Session(html).pick(".title", ".id").records
    assert [list(record.values()) for record in records] == [[one, number] for number, one in enumerate(titles, 1)]


def test_a_sibling_may_have_a_tag_that_css_cannot_spell_as_it_is():
    counts = "<span><fb:like>{} likes</fb:like></span><span><fb:like>{} shares</fb:like></span>"
    page = studio.Page("<ul>" + "".join(f"<li><h3>Post {n}</h3><p>{counts.format(n, n + 9)}</p>" for n in range(6)))
    wrapper = studio.click(page, "span > *", "likes", wrapper=studio.click(page, "h3", "title"))
    assert wrapper.extract(page).records[1] == {"title": "Post 1", "likes": "1 likes"}
