"""A value is cut out of a longer text."""

import pytest

import studio
from tests.learn.cases import case, check, column, rows, single

CASES = [
    case(
        "after a word",
        "<ul><li><b>Up</b><i>by Ann Lee</i><li><b>Wren</b><i>by Cy</i></ul>",
        rows("title author", ("Up", "Ann Lee"), ("Wren", "Cy")),
    ),
    case(
        "bars",
        "<ul><li>Cook | Oslo | Full time<li>Head clerk | New York | Part time</ul>",
        rows("job city term", ("Cook", "Oslo", "Full time"), ("Head clerk", "New York", "Part time")),
    ),
    case(
        "address",
        "<ul><li>Salem, OR 97301<li>Salt Lake City, UT 84101<li>St. Paul, MN 55101</ul>",
        rows(
            "city state zip", ("Salem", "OR", "97301"), ("Salt Lake City", "UT", "84101"), ("St. Paul", "MN", "55101")
        ),
    ),
    case(
        "count in brackets",
        "<ul><li>Tea (12)<li>Top 10 gifts (3)<li>Mugs (large) (1,204)</ul>",
        rows("name count", ("Tea", 12), ("Top 10 gifts", 3), ("Mugs (large)", 1204)),
    ),
    case(
        "optional year",
        "<ul><li>Up (2009)<li>Untitled<li>Blade 2 (2002)</ul>",
        rows("title year", ("Up", "2009"), ("Untitled",), ("Blade 2", "2002")),
    ),
    case(
        "rank",
        "<ul><li>1. Up<li>2. Dr. No<li>10. 12 Angry Men</ul>",
        rows("rank title", (1, "Up"), (2, "Dr. No"), (10, "12 Angry Men")),
    ),
    case(
        "rating",
        "<ul><li><b>Up</b><i>4.5 out of 5 (12 reviews)</i><li><b>Wren</b><i>3 out of 5 (1 review)</i></ul>",
        rows("title stars reviews", ("Up", 4.5, 12), ("Wren", 3, 1)),
    ),
    case(
        "dimensions",
        "<ul><li>120 x 60 x 75 cm<li>35 x 35 x 45.5 cm</ul>",
        rows("w d h", ("120", "60", "75"), ("35", "35", "45.5")),
    ),
    case(
        "range",
        "<ul><li><b>Cook</b><i>$30,000 - $40,000</i><li><b>Clerk</b><i>$9,500 - $12,000</i></ul>",
        rows("job low high", ("Cook", 30000, 40000), ("Clerk", 9500, 12000)),
    ),
    case(
        "score",
        "<ul><li>Rovers 2-1 City<li>West Town 10-0 Old Boys</ul>",
        rows("home a b away", ("Rovers", "2", "1", "City"), ("West Town", "10", "0", "Old Boys")),
    ),
    case(
        "posted by and on",
        "<p class=m>Posted by Ann on 3 May 2020</p><p class=m>Posted by Bo Jones on 12 June 2021</p>",
        rows("who day", ("Ann", "3 May 2020"), ("Bo Jones", "12 June 2021")),
    ),
    case(
        "name and mail",
        "<ul><li>Ann Lee &lt;ann@x.example&gt;<li>Bo &lt;bo.b@y.example&gt;</ul>",
        rows("name mail", ("Ann Lee", "ann@x.example"), ("Bo", "bo.b@y.example")),
    ),
    case(
        "stock in a sentence",
        "<div class=c><h3>Cap</h3><p>In stock (22 available)</p></div><div class=c><h3>Hat</h3><p>Out of stock</p></div><div class=c><h3>Bag</h3><p>In stock (3 available)</p></div>",
        rows("name left", ("Cap", 22), ("Hat",), ("Bag", 3)),
    ),
    case(
        "a dash in the title",
        "<ul><li>Salt - Ann<li>Jean-Luc - Bo<li>Up - Mary-Jo Lee</ul>",
        rows("title author", ("Salt", "Ann"), ("Jean-Luc", "Bo"), ("Up", "Mary-Jo Lee")),
    ),
    case(
        "own text",
        "<ul><li><h3>Cap <span class=badge>New</span></h3><li><h3>Hat</h3><li><h3><span class=badge>Sale</span> Bag</h3></ul>",
        column("name", "Cap", "Hat", "Bag"),
    ),
    case(
        "text after an old price",
        "<p class=price><del>$9</del> $7</p><p class=price>$5</p><p class=price><del>$4</del> $3</p>",
        column("price", "$7", "$5", "$3"),
    ),
    case(
        "comments in a text",
        "<ul><li><b>Cap</b><i>$<!-- -->5</i><li><b>Hat</b><i>$<!-- -->6</i></ul>",
        rows("name price", ("Cap", "$5"), ("Hat", "$6")),
    ),
    case(
        "highlighted words",
        "<ul><li><a href=/1><b>Tea</b></a><li><a href=/2>Green <b>tea</b> cups</a><li><a href=/3>Kettle</a></ul>",
        column("title", "Tea", "Green tea cups", "Kettle"),
    ),
    case(
        "breaks are spaces",
        "<div class=a><p>1 High St<br>Oslo</p></div><div class=a><p>2 Low Rd<br>Flat 3<br>Rome</p></div>",
        column("address", "1 High St Oslo", "2 Low Rd Flat 3 Rome"),
    ),
    case(
        "typed on a keyboard",
        "<ul><li>Ann’s – tea<li>Bo’s pie</ul>",
        column("name", "Ann’s – tea", "Bo’s pie"),
        column("name", "ann's - tea"),
    ),
    case("no spaces in the script", "<ul><li>价格：120元<li>价格：8元</ul>", column("price", "120", "8")),
    case(
        "code after a sign",
        "<ul><li><b>Cap</b><i>SKU: 1234</i><li><b>Hat</b><i>SKU: AB-77</i></ul>",
        rows("name sku", ("Cap", "1234"), ("Hat", "AB-77")),
    ),
    single(
        "site name in the title",
        "<title>Oak desk | Shop</title><p>x",
        {"name": "Oak desk"},
        "<title>Pine stool, small | Shop</title><p>y",
        {"name": "Pine stool, small"},
    ),
    case(
        "a style in the value",
        "<ul><li><style>.a{}</style>Cap<li>Hat<noscript>x</noscript></ul>",
        column("name", "Cap", "Hat"),
    ),
    case(
        "a time range",
        "<ul><li>Mon: 09:00-17:00<li>Sat: 10:30-14:00</ul>",
        rows("day open close", ("Mon", "09:00", "17:00"), ("Sat", "10:30", "14:00")),
    ),
    case(
        "surname first",
        "<ul><li>Lee, Ann<li>van Dyk, Bo Jan</ul>",
        rows("last first", ("Lee", "Ann"), ("van Dyk", "Bo Jan")),
    ),
    case(
        "title by author",
        "<ul><li>Salt Roads by Ann Lee<li>Up by Bo</ul>",
        rows("title author", ("Salt Roads", "Ann Lee"), ("Up", "Bo")),
    ),
    case("amount and thing", "<ul><li>2 x Red cap<li>12 x Box</ul>", rows("count name", (2, "Red cap"), (12, "Box"))),
    case(
        "a place in brackets",
        "<ul><li>Ann Lee (Oslo)<li>Bo<li>Cy (New York)</ul>",
        rows("name city", ("Ann Lee", "Oslo"), ("Bo",), ("Cy", "New York")),
    ),
    case(
        "a minus before the currency, inside a text",
        "<ul><li>Rent due $1,200.00 today<li>Refund due -$5.00 today</ul>",
        column("p", 1200.0, -5),
    ),
    case(
        "a text ends before a signed number",
        "<ul><li>Oslo: 4.5 °C (calm)<li>Nome: -12.0 °C (windy)<li>Omsk: −3 °C (fog)</ul>",
        rows("n t w", ("Oslo", 4.5, "calm"), ("Nome", -12, "windy"), ("Omsk", -3, "fog")),
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)


def test_a_second_example_settles_a_separator_that_occurs_twice():
    books = rows("title author", ("Emma", "Austen"), ("Stand by Me", "King"), ("Down by Law", "Jarmusch"))
    page = studio.Page("".join(f"<p>{book['title']} by {book['author']}" for book in books))
    assert studio.learn([(page, books[:2])], many=True).extract(page).records == books
