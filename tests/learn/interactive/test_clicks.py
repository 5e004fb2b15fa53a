import pytest

from studio.errors import StudioError
from studio.extract import extract, extract_followed
from studio.learn.interactive.alternatives import alternatives
from studio.learn.interactive.operations import exclude, include
from studio.model import Property, Wrapper
from studio.page import Page
from tests.learn.interactive.sessions import Session

TABLE = """<table><tr><th>Name<th>Price<th>Added<tr><td><a href=/1>Kettle</a><td>$4.50<td>25/12/2020
<tr><td><a href=/2>Pot</a><td>$5<td>03/04/2021<tr><td><a href=/3>Pan</a><td>$1,200<td>03/05/2021</table>"""
CARDS = "<div id=r>{}</div>".format(
    "".join(
        f"<div class='card {extra}'><img src=/{n}.jpg><h3>Tree {n}</h3><span class=price>${n}</span><ul><li>tag {n}<li>tag {n + 1}</ul></div>"
        for n, extra in enumerate(["", "paid", "", "paid", ""])
    )
)


def test_three_clicks_give_a_named_and_typed_table():
    session = Session(TABLE).pick("td a", "td + td", "td + td + td")
    assert session.records[2] == {"name": "Pan", "price": 1200, "added": "2021-05-03"}
    assert session.outcome.message == "added (date): in 3 of 3 rows"


def test_one_click_proposes_the_record_its_name_and_the_list():
    session = Session(CARDS).pick(".price")
    bucket = session.wrapper.buckets[0]
    assert (bucket.name, bucket.css, bucket.children[0].type) == ("item", "#r .card", "money")
    assert session.column("price") == [0, 1, 2, 3, 4]


def test_images_links_and_lists_inside_a_record():
    assert Session(CARDS).pick("h3", "img", "li").records[1] == {
        "title": "Tree 1",
        "image": "https://shop.example/1.jpg",
        "text": ["tag 1", "tag 2"],
    }
    assert Session(TABLE).pick("td a", "td a@href").column("link")[1] == "https://shop.example/2"


def test_a_value_that_is_a_column_already_selects_it():
    session = Session(TABLE).pick("td a", "td + td")
    before = session.wrapper
    assert (session.pick("tr:last-child td").wrapper, session.outcome.trail[-1]) == (before, "name")


def test_a_further_column_widens_the_record_or_is_shared():
    session = Session("<main><h2>A</h2><p>one<h2>B</h2><h2>C</h2><p>three</main>").pick("h2", "p")
    assert [list(record.values()) for record in session.records] == [["A", "one"], ["B", None], ["C", "three"]]
    session = Session("<h2>Tea</h2><ul><li>Green<li>Black</ul><h2>Juice</h2><ul><li>Pear</ul>").pick("li", "h2")
    assert session.column("title") == ["Tea", "Tea", "Juice"]


def test_a_value_in_an_inner_list_makes_records_inside_records():
    shelf = "<section><h2>{0}</h2><ul><li><a class=name>{0} 1</a><i>$1</i><li><a class=name>{0} 2</a><i>$2</i></ul></section>"
    session = Session(shelf.format("Tea") + shelf.format("Art")).pick("h2", "li + li a", "i")
    assert list(session.records[1].values()) == ["Art", [{"name": "Art 1", "price": 1}, {"name": "Art 2", "price": 2}]]


def test_an_inner_name_that_is_taken_gets_its_containers():
    books = "".join(f"<li class=book><h3><a href=/{n}>Book {n}</a></h3><i>${n}</i>" for n in range(3))
    shelves = "".join(f"<section><h2>Shelf {n}</h2><ul>{books}</ul></section>" for n in range(3))
    [book] = Session(shelves).pick("h2", "a").wrapper.buckets[0].children[1:]
    assert [child.name for child in book.children] == ["book title"]


def test_a_click_in_another_row_of_a_comparison_table_pairs_by_column():
    table = "<table><tr><th>Model<td><b>Ace</b><td><b>Bolt</b><td><b>Core</b><tr><th>Seats<td id=x>4<td>5<td>7</table>"
    records = Session(table).pick("b", "#x").records
    assert [tuple(record.values()) for record in records] == [("Ace", 4), ("Bolt", 5), ("Core", 7)]


def test_a_detail_page_is_one_record():
    html = "<h1>Desk</h1><table><tr><th>Width<td>120 cm<tr><th>Depth<td>60 cm</table><ul class=fittings><li>Top<li>Legs</ul>"
    assert Session(html).pick("td", "h1", "li").records == [
        {"width": "120 cm", "title": "Desk", "fittings": ["Top", "Legs"]}
    ]
    assert Session(html).pick("td", many=True).column("text") == ["120 cm", "60 cm"]


def test_asks_for_the_order_of_day_and_month():
    assert Session(TABLE.replace("25/", "05/")).pick("td + td + td").outcome.ask_date_order
    assert not Session(TABLE).pick("td + td + td").outcome.ask_date_order


def test_excluding_a_record_drops_its_like_and_is_remembered():
    session = Session(CARDS + "<section class=more><h2>Tree 9</h2></section>").pick("h3").correct(exclude, ".paid h3")
    assert session.column("title") == ["Tree 0", "Tree 2", "Tree 4"]
    assert session.correct(include, "h2").column("title") == ["Tree 0", "Tree 2", "Tree 4", "Tree 9"]
    assert session.correct(include, ".paid h3").column("title") == [f"Tree {n}" for n in (0, 1, 2, 3, 4, 9)]


def test_including_and_excluding_values():
    html = "<ul><li><b>A</b><i>$3</i><li><b>B</b><i class=was>$2</i><li><b>C</b><u>$4</u><li><b>D</b><i class=was>$9</i><li><b>E</b><u>$1</u></ul>"
    session = Session(html).pick("b", "i").correct(include, "u", "price")
    assert [session.column("price")[at] for at in (0, 2, 4)] == [3, 4, 1]
    if session.column("price")[1] is None:
        session.correct(include, ".was", "price")
    assert session.column("price") == [3, 2, 4, 9, 1]
    assert session.correct(exclude, ".was", "price").column("price") == [3, None, 4, None, 1]


def test_excluding_an_item_of_a_list():
    html = "".join(
        f"<article><h3>T{n}</h3><p><a href=/t/{n}>t{n}</a><a href=/t/{n + 1}>t{n + 1}</a><a href=/m class=more>more</a></article>"
        for n in range(3)
    )
    session = Session(html).pick("h3", "a")
    name = session.outcome.trail[-1]
    if "more" not in session.column(name)[0]:
        session.correct(include, ".more", name)
    assert session.column(name)[2] == ["t2", "t3", "more"]
    assert session.correct(exclude, ".more", name).column(name)[2] == ["t2", "t3"]


def test_a_wrapper_written_by_hand_can_be_extended_and_corrected():
    bucket = Property(name="tree", css=".card", many=True, children=(Property(name="name", css="h3", key=True),))
    session = Session(CARDS, Wrapper(buckets=(bucket,))).pick(".price").correct(exclude, ".paid")
    assert session.records == [{"name": f"Tree {n}", "price": n} for n in (0, 2, 4)]
    assert session.wrapper.buckets[0].children[0].key


def test_a_click_on_a_detail_page_goes_to_the_followed_link():
    session = Session(TABLE).pick("td a@href")
    detail = Session("<h1>Kettle</h1><p id=summary>Boils.</p>", session.wrapper).pick("p", into=session.outcome.trail)
    link = detail.wrapper.buckets[0].children[0]
    assert extract_followed(link, Page("<h1>Pot</h1><p>New!<p id=summary>Holds.")).records == [{"summary": "Holds."}]


def test_other_rules_come_with_their_counts_on_every_sample():
    session = Session(CARDS).pick("h3")
    other = Page("<div class=card><h3>Elm</h3></div>")
    found = alternatives(session.wrapper, ("item",), [session.page, other])
    assert (found[0].current, found[0].rule, found[0].counts) == (True, "#r .card", (5, 0))
    wider = next(one for one in found if one.counts == (5, 1))
    assert extract(wider.wrapper, other).records == [{"title": "Elm"}]
    assert len({one.rule for one in alternatives(session.wrapper, ("item", "title"), [session.page])}) > 1


def test_clicks_that_cannot_be_served_say_why():
    with pytest.raises(StudioError, match="no text, image or link"):
        Session("<p></p>").pick("p")
    with pytest.raises(StudioError, match="is no value of 'title'"):
        Session(CARDS).pick("h3").correct(exclude, ".price", "title")
    with pytest.raises(StudioError, match="has no record on this page"):
        Session("<h1>Other</h1>", Session(CARDS).pick("h3").wrapper).pick("h1")
