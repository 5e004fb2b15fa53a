import json
from dataclasses import replace

import pytest

import studio
from studio import model
from studio.errors import StudioError
from studio.extract import extract, trace
from studio.features import remember
from studio.page import Page
from studio.repair import repair
from studio.repair.history import with_history
from tests.verify.redesigns import REDESIGNS, redesigned
from tests.verify.shop import CARD, MENU, WRAPPER, books, html_of, page_of, record_run

KNOWN = remember(WRAPPER, page_of(books(1)))
ROW = '<tr><td>{price}</td><td><a href="{link}">{title}</a></td><td>{author}</td></tr>'
DESIGNS = {
    "tiles": (
        '<article class="t"><b class="x1">{price}</b><a class="x2" href="{link}"><img src="/c.png"><h2>{title}</h2></a>'
        "<small>{author}</small><button>Buy</button></article>",
        "<main>{}</main>",
    ),
    "table": (ROW, "<table><tr><th>Cost</th><th>Book</th><th>Writer</th></tr>{}</table>"),
    "plain headings": (ROW, "<table><tr><td>Cost</td><td>Book</td><td>Writer</td></tr>{}</table>"),
    "pairs": ('<dt><a href="{link}">{title}</a></dt><dd><i>{author}</i> <b>{price}</b></dd>', "<dl>{}</dl>"),
    "lines": ('<p><a href="{link}">{title}</a><br>{author}<br>{price}</p>', "<div>{}</div>"),
    "labels": (
        '<div class="c"><a href="{link}">{title}</a><p>Written by {author}</p><p>Our price: {price}</p></div>',
        "<section>{}</section>",
    ),
    "banners": (
        '<div class="c"><a href="{link}">{title}</a><i>{author}</i><b>{price}</b></div>',
        '<div id="r"><div class="c"><p>Free delivery all week</p></div>{}</div>',
    ),
}


def wrapper_of(bucket, *pages, **more):
    return remember(model.from_json({"format": 1, "buckets": [bucket], **more}), *pages)


def outcomes(proposal):
    return {change.trail[-1]: change.outcome for change in proposal.changes}


@pytest.mark.parametrize("design", DESIGNS)
def test_a_list_is_repaired_on_other_records_and_the_rules_hold_on_further_pages(design):
    proposal = repair(KNOWN, page_of(books(2, 9), *DESIGNS[design]))
    assert proposal.records == books(2, 9)
    assert extract(proposal.wrapper, page_of(books(3, 15), *DESIGNS[design])).records == books(3, 15)
    assert proposal.changed and proposal.complete


@pytest.mark.parametrize("kind", REDESIGNS)
@pytest.mark.parametrize("seed", [2, 3])
def test_seeded_redesigns(kind, seed):
    page = redesigned(page_of(books(seed)), lambda own: [r.nodes for r in trace(WRAPPER, own).records], kind, seed)
    assert repair(KNOWN, page).records == books(seed)


def test_a_list_longer_than_the_sample_is_whole():
    assert repair(KNOWN, page_of(books(2, 700), *DESIGNS["table"])).records == books(2, 700)


def test_an_unchanged_page_changes_nothing():
    proposal = repair(KNOWN, page_of(books(2)))
    assert (proposal.wrapper, proposal.changed, proposal.complete) == (KNOWN, False, True)


def test_only_the_broken_rule_is_replaced_and_both_sides_are_shown():
    proposal = repair(KNOWN, page_of(books(2), CARD.replace('"price"', '"cost"')))
    assert outcomes(proposal) == dict.fromkeys(["book", "title", "author", "link"], "kept") | {"price": "repaired"}
    price = proposal.changes[3]
    assert (price.old_rule, price.old_values[0], price.new_values[0]) == (
        ".price",
        books(1)[0]["price"],
        books(2)[0]["price"],
    )
    assert "cost" in price.new_rule
    assert 0.7 < price.confidence <= 1


def test_columns_that_changed_places_under_the_old_rules_are_put_right():
    page = page_of(books(2), CARD.replace("{author}", "{0}").replace("{price}", "{author}").replace("{0}", "{price}"))
    assert repair(KNOWN, page).records == books(2)


@pytest.mark.parametrize("gone", ["price", "author"])
def test_what_is_gone_is_reported_and_not_guessed(gone):
    card, holder = DESIGNS["tiles"]
    proposal = repair(KNOWN, page_of(books(2), card.replace(f"{{{gone}}}", ""), holder))
    assert (outcomes(proposal)[gone], proposal.complete) == ("lost", False)
    assert proposal.records == [book | {gone: None} for book in books(2)]


@pytest.mark.parametrize(
    "html", ["", "<p>Down for maintenance</p>", MENU + "<h1>Sign in</h1><form><input name=u></form>"]
)
def test_a_page_without_the_data_repairs_nothing(html):
    proposal = repair(KNOWN, Page(html))
    assert (proposal.wrapper, set(outcomes(proposal).values())) == (KNOWN, {"lost"})


def test_names_types_keys_and_clean_up_are_kept():
    children = [
        {"name": "title", "css": "h3", "key": True, "steps": [{"do": "replace", "pattern": "^The ", "text": ""}]},
        {"name": "price", "css": ".price", "type": "money", "decimal": "."},
        {"name": "shop", "steps": [{"do": "constant", "text": "ours"}]},
    ]
    wrapper = wrapper_of({"name": "b", "css": "li:has(h3)", "many": True, "children": children}, page_of(books(1)))
    proposal = repair(wrapper, page_of(books(2), *DESIGNS["table"]))
    assert proposal.records == [
        {"title": b["title"][4:], "price": float(b["price"][1:]), "shop": "ours"} for b in books(2)
    ]
    assert proposal.wrapper.buckets[0].children[0].key


def shelves(seed, shelf, card):
    groups = {name: books(seed + at, 3 + at) for at, name in enumerate(["Crime and mystery", "Travel", "Poetry"])}
    html = "".join(shelf.format(name, "".join(card.format(**b) for b in group)) for name, group in groups.items())
    wanted = [{"shelf": n, "books": [{"title": b["title"], "price": b["price"]} for b in g]} for n, g in groups.items()]
    return Page(MENU + html), wanted


def test_a_list_inside_a_list():
    leaves = [{"name": "title", "css": "h3"}, {"name": "price", "css": ".price"}]
    children = [{"name": "shelf", "css": "h2"}, {"name": "books", "css": "li", "many": True, "children": leaves}]
    old, _ = shelves(1, "<section><h2>{}</h2><ul>{}</ul></section>", CARD)
    wrapper = wrapper_of({"name": "s", "css": "section", "many": True, "children": children}, old)
    new, wanted = shelves(7, "<div class=g><h4>{}</h4><table>{}</table></div>", ROW)
    assert repair(wrapper, new).records == wanted


OLD_DETAIL = (
    MENU + "<div id=book><h1>{title}</h1><p>by <a class=author>{author}</a></p><span class=price>{price}</span>"
    "<dl><dt>ISBN</dt><dd class=a>978-{n}1</dd><dt>Order code</dt><dd class=b>555-{n}2</dd></dl>"
    "<h2>Subjects</h2><ul class=subjects><li>Old {n} roads</li><li>Sea charts</li><li>Inland {n} trade</li></ul></div>"
)
NEW_DETAIL = (
    MENU + "<main><header><h1 class=q1>{title}</h1><span class=byline>{author}</span></header><b class=cost>{price}</b>"
    "<table><tr><th>Order code</th><td>555-{n}2</td></tr><tr><th>ISBN</th><td>978-{n}1</td></tr></table>"
    "<h3>Subjects</h3><div><p>Early {n} ships</p><p>Rope making</p></div></main>"
    "<aside><h3>Also by us</h3><a>The paper boat</a> <b>$3.10</b></aside>"
)
DETAIL = [
    {"name": "name", "css": "#book h1"},
    {"name": "writer", "css": ".author"},
    {"name": "cost", "css": ".price"},
    {"name": "isbn", "css": ".a"},
    {"name": "code", "css": ".b"},
    {"name": "subjects", "css": ".subjects li", "many": True},
]


def detail_of(book, n):
    values = [
        book["title"],
        book["author"],
        book["price"],
        f"978-{n}1",
        f"555-{n}2",
        [f"Early {n} ships", "Rope making"],
    ]
    return dict(zip([prop["name"] for prop in DETAIL], values, strict=True))


def test_single_values_are_found_by_label_and_shape_on_another_record():
    old, new = books(1)[0], books(4)[1]
    wrapper = wrapper_of({"name": "b", "css": "#book", "children": DETAIL}, Page(OLD_DETAIL.format(n=1200, **old)))
    assert repair(wrapper, Page(NEW_DETAIL.format(n=7345, **new))).records == [detail_of(new, 7345)]


def test_structured_data_stands_in_for_a_value_that_is_no_longer_shown():
    def page(body, sku):
        return Page(f'<script type="application/ld+json">{json.dumps({"@type": "Product", "mpn": sku})}</script>{body}')

    bucket = {"name": "p", "children": [{"name": "name", "css": "h1"}, {"name": "part", "css": ".part"}]}
    wrapper = wrapper_of(bucket, page("<h1>Oak desk</h1><i class=part>AB-1207</i>", "AB-1207"))
    assert repair(wrapper, page("<h1>Pine shelf</h1><p>In stock</p>", "QX-88")).records == [
        {"name": "Pine shelf", "part": "QX-88"}
    ]


def test_detail_pages_and_the_next_link_are_repaired_too():
    bucket = model.to_json(WRAPPER)["buckets"][0]
    bucket["children"][3]["follow"] = DETAIL
    old_pages = page_of(books(1)), Page(OLD_DETAIL.format(n=1200, **books(1)[0]))
    wrapper = wrapper_of(bucket, *old_pages, next={"css": "a.next"})
    page = page_of(books(2), DESIGNS["tiles"][0], '<main>{}</main><a class="onward" href="/books?page=2">Next page</a>')
    detail = Page(NEW_DETAIL.format(n=7345, **books(2)[0]))
    proposal = repair(wrapper, page, {books(2)[0]["link"]: detail}.__getitem__)
    followed = replace(
        wrapper, buckets=(model.Property(name="d", children=proposal.wrapper.buckets[0].children[3].follow),)
    )
    assert extract(followed, detail).records == [detail_of(books(2)[0], 7345)]
    assert page.document.select_one(proposal.wrapper.next.css).text == "Next page"

    def offline(link):
        raise StudioError("no network")

    unchecked = [change for change in repair(wrapper, page, offline).changes if change.outcome == "unchecked"]
    assert [change.note for change in unchecked] == ["no network"] * len(DETAIL)


def test_a_wrapper_written_by_hand_is_repaired_from_its_history(store):
    data = model.to_json(WRAPPER)
    data["buckets"][0]["children"][2]["type"] = "money"
    wrapper, url = model.from_json(data), "https://shop.example/books"
    record_run(store, Page(html_of(books(1)), url), wrapper=wrapper)
    page = Page(html_of(books(2), *DESIGNS["tiles"]), url)
    proposal = repair(with_history(wrapper, page, store, "books"), page)
    assert extract(proposal.wrapper, page_of(books(3), *DESIGNS["tiles"]), raw=True).records == books(3)
    in_pounds = with_history(wrapper, Page(page.content.replace("$", "£"), url), store, "books")
    assert in_pounds.buckets[0].children[2].memory.values[0] == books(1)[0]["price"].replace("$", "£")


def test_the_public_call_gives_a_wrapper_that_saves_and_can_be_repaired_again(tmp_path):
    studio.repair(KNOWN, page_of(books(2), *DESIGNS["table"])).wrapper.save(tmp_path / "w.json")
    page = page_of(books(3), *DESIGNS["tiles"])
    assert studio.repair(studio.load(tmp_path / "w.json"), page).wrapper.extract(page).records == books(3)


def test_a_bucket_that_is_one_list_of_values():
    wrapper = wrapper_of({"name": "price", "css": ".price", "many": True}, page_of(books(1)))
    assert repair(wrapper, page_of(books(2), *DESIGNS["tiles"])).records == [{"price": b["price"]} for b in books(2)]


def test_a_very_deep_page_is_no_fault():
    assert not repair(KNOWN, Page("<div><b>x</b>" * 600)).changed


def test_a_wrapper_without_properties_is_refused():
    with pytest.raises(StudioError, match="no properties"):
        repair(model.Wrapper(), Page("<p>x</p>"))


def test_a_working_wrapper_that_remembers_nothing_is_left_alone():
    proposal = repair(WRAPPER, page_of(books(2)))
    assert (proposal.wrapper, proposal.complete) == (WRAPPER, True)
