"""Faults that users of scrapers meet on everyday sites."""

import pytest

from tests.learn.cases import case, check, column, rows, single

SITE = "https://shop.example"
CASES = [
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
        "an image link before the text link",
        "<div class=c><a href=/1><img src=/1.jpg alt=Cap></a><a href=/1>Cap</a></div><div class=c><a href=/2>Hat</a></div>",
        rows("name link", ("Cap", f"{SITE}/1"), ("Hat", f"{SITE}/2")),
    ),
    case(
        "entities and odd spaces",
        "<ul><li>Fish &amp; chips<li>Caf&eacute;\n au\tlait<li>A &lt;b&gt; tag</ul>",
        column("name", "Fish & chips", "Café au lait", "A <b> tag"),
    ),
    case(
        "a style in the value",
        "<ul><li><style>.a{}</style>Cap<li>Hat<noscript>x</noscript></ul>",
        column("name", "Cap", "Hat"),
    ),
    case(
        "a heading row in a list",
        "<ul><li class=title>Results<li><a href=/a>Alder</a><li><a href=/b>Birch</a></ul>",
        column("name", "Alder", "Birch"),
    ),
    case(
        "the whole card is a link",
        "<a class=c href=/1><h3>Cap</h3><p>$5</p></a><a class=c href=/2><h3>Hat</h3></a><a href=/all>All</a>",
        rows("link name price", (f"{SITE}/1", "Cap", "$5"), (f"{SITE}/2", "Hat")),
    ),
    case(
        "three rows to a record",
        "<table><tr><th>Cap<tr><td>Wool<tr><td>$5<tr><th>Hat<tr><td>Felt<tr><td>$6</table>",
        rows("name made price", ("Cap", "Wool", "$5"), ("Hat", "Felt", "$6")),
    ),
    case(
        "a second row that is not always there",
        "<table><tr class=item><td>Cap<td>$5<tr class=note><td colspan=2>Last one<tr class=item><td>Hat<td>$6<tr class=item><td>Bag<td>$7<tr class=note><td colspan=2>New</table>",
        rows("name price note", ("Cap", "$5", "Last one"), ("Hat", "$6"), ("Bag", "$7", "New")),
    ),
    case(
        "a row across without a class",
        "<table><tr><td>Cap<td>$5<tr><td colspan=2>Warm wool<tr><td>Hat<td>$6<tr><td colspan=2>Stiff felt</table>",
        rows("name price note", ("Cap", "$5", "Warm wool"), ("Hat", "$6", "Stiff felt")),
    ),
    case(
        "questions in bold paragraphs",
        "<div><p><b>Why?</b><p>Because.<p><b>How?</b><p>Like so.<p><b>When?</b><p>Now.</div>",
        rows("q a", ("Why?", "Because."), ("How?", "Like so."), ("When?", "Now.")),
    ),
    case(
        "details and summary",
        "<details><summary>Why?</summary>Because.</details><details><summary>How?</summary>Like <b>so</b>.</details>",
        rows("q a", ("Why?", "Because."), ("How?", "Like so.")),
    ),
    case(
        "blocks between rules",
        "<div><h3>Cap</h3><p>$5</p><hr><p>$6</p><hr><h3>Bag</h3><p>$7</p></div>",
        rows("name price", ("Cap", "$5"), (None, "$6"), ("Bag", "$7")),
    ),
    case(
        "headings of two ranks",
        "<h2>North</h2><h3>Mill</h3><p>Old<h3>Quay</h3><h2>South</h2><p>About the south<h3>Park</h3><p>Green",
        rows("stop text", ("Mill", "Old"), ("Quay",), ("Park", "Green")),
    ),
    case(
        "table bodies as groups",
        "<table><tbody><tr><th colspan=2>Fruit<tr><td>Fig<td>3<tr><td>Plum<td>2<tbody><tr><th colspan=2>Nuts<tr><td>Pecan<td>9</table>",
        rows("kind name cost", ("Fruit", "Fig", "3"), ("Fruit", "Plum", "2"), ("Nuts", "Pecan", "9")),
    ),
    case(
        "the shared value is named last",
        "<div class=day><div class=date>1 May</div><div class=game>Rovers</div><div class=game>City</div></div><div class=day><div class=date>2 May</div><div class=game>Town</div></div>",
        rows("team day", ("Rovers", "1 May"), ("City", "1 May"), ("Town", "2 May")),
    ),
    case(
        "a shared value below",
        "<ul><li><b>Cap</b><i>5</i><li><b>Hat</b><i>6</i></ul><p class=currency>EUR</p>",
        rows("name price unit", ("Cap", "5", "EUR"), ("Hat", "6", "EUR")),
    ),
    case(
        "a group of one is the example",
        "<h2>Juice</h2><ul><li>Pear</ul><h2>Tea</h2><ul><li>Green<li>Black</ul>",
        rows("group name", ("Juice", "Pear"), ("Tea", "Green"), ("Tea", "Black")),
    ),
    case(
        "grid of linked cells",
        "<table><tr><td><a href=/1>Cap</a><br>$5<td><a href=/2>Hat</a><br>$6<tr><td><a href=/3>Bag</a><br>$7<td>&nbsp;</table>",
        rows("name price", ("Cap", "$5"), ("Hat", "$6"), ("Bag", "$7")),
    ),
    case(
        "grid of plain blocks",
        "<div><div><div><b>Cap</b><i>$5</i></div><div><b>Hat</b><i>$6</i></div></div><div><div><b>Bag</b><i>$7</i></div></div></div>",
        rows("name price", ("Cap", "$5"), ("Hat", "$6"), ("Bag", "$7")),
    ),
    case(
        "cells with labels of their own",
        "<table><tr><td data-label=Name>Cap<td data-label=Price>$5<tr><td data-label=Price>$6<td data-label=Name>Hat</table>",
        rows("a b", ("Cap", "$5"), ("Hat", "$6")),
    ),
    case(
        "options",
        "<select name=c><option value=no>Norway<option value=it>Italy</select><select name=s><option value=a>Ascending</select>",
        rows("code land", ("no", "Norway"), ("it", "Italy")),
    ),
    case(
        "two layouts, sale first",
        "<div class=i><h3>Belt</h3><p><del>$30</del><ins>$21</ins></p></div><div class=i><h3>Cap</h3><p>$12</p></div><div class=i><h3>Tie</h3><p><del>$9</del><ins>$4</ins></p></div><div class=i><h3>Hat</h3><p>$7</p></div>",
        rows("name price", ("Belt", "$21"), ("Cap", "$12"), ("Tie", "$4"), ("Hat", "$7")),
        2,
    ),
    case(
        "money in brackets",
        "<table><tr><td>Rent<td>$1,200.00<tr><td>Refund<td>($35.50)</table>",
        rows("name sum", ("Rent", 1200.0), ("Refund", -35.5)),
    ),
    case(
        "French amounts and dates",
        "<html lang=fr><ul><li><b>1 299,50 €</b><i>3 août 2020</i><li><b>7 €</b><i>1er mai 2021</i></ul>",
        rows("price day", (1299.5, "2020-08-03"), (7, "2021-05-01")),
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
    single(
        "a label in its own row above",
        "<table><tr><th>Wood<tr><td>Oak<tr><th>Legs<tr><td>4</table>",
        {"n": "4"},
        "<table><tr><th>Legs<tr><td>3<tr><th>Wood<tr><td>Ash</table>",
        {"n": "3"},
    ),
    single(
        "a label in blocks without a class",
        "<div><div>Wood</div><div>Oak</div></div><div><div>Legs</div><div>4</div></div>",
        {"n": "4"},
        "<div><div>Legs</div><div>3</div></div><div><div>Wood</div><div>Ash</div></div>",
        {"n": "3"},
    ),
    single(
        "a labelled list of links",
        "<p><b>Cast:</b> <a>Ann</a>, <a>Bo</a><p><b>Genre:</b> <a>War</a>",
        {"who": ["Ann", "Bo"]},
        "<p><b>Genre:</b> <a>Sea</a>, <a>Epic</a><p><b>Cast:</b> <a>Cy</a>",
        {"who": ["Cy"]},
    ),
    single(
        "one value, then several",
        "<h1>Up</h1><dl><dt>By<dd><a>Ann</a></dl>",
        {"by": "Ann"},
        "<h1>Wren</h1><dl><dt>Year<dd>2011<dt>By<dd>Cy</dl>",
        {"by": "Cy"},
    ),
    single(
        "nested microdata",
        "<div itemscope><div itemprop=brand itemscope><span itemprop=name>Acme</span></div><h1 itemprop=name>Desk</h1></div>",
        {"title": "Desk", "maker": "Acme"},
        "<div itemscope><h1 itemprop=name>Stool</h1></div>",
        {"title": "Stool"},
    ),
    single(
        "the last crumb",
        "<ol class=crumbs><li>Home<li>Desks</ol><h1>Oak</h1>",
        {"crumbs": ["Home", "Desks"]},
        "<ol class=crumbs><li>Home<li>Seats<li>Stools</ol><h1>Pine</h1>",
        {"crumbs": ["Home", "Seats", "Stools"]},
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)
