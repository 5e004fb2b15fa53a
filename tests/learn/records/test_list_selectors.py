"""A list's rule outlasts small changes, and takes no menu, advert or side column."""

import pytest

from tests.learn.cases import case, check, column, rows

BARE = "<h1>Trees</h1><ul><li><a href=/a>Alder</a><li><a href=/b>Birch</a></ul>"
TREES = column("name", "Alder")

CASES = [
    case(
        "a wrapper inside the record",
        "<div class=c><h3>Fern</h3><span class=price>$4</span></div><div class=c><h3>Ivy</h3><span class=price>$6</span></div>",
        rows("name price", ("Aloe", "$5")),
        rows("name price", ("Fern", "$4")),
        "<div class=c><span class=flag>New</span><div><h3>Aloe</h3><p><span class=price>$5</span></p></div></div>",
    ),
    case(
        "a wrapper around plain values",
        "<ul class=r><li><h3>Fern</h3><li><h3>Ivy</h3></ul>",
        column("name", "Aloe"),
        column("name", "Fern"),
        "<ul class=r><li><div><h3>Aloe</h3></div></ul>",
    ),
    case(
        "a wrapper inside the holder",
        "<div id=r><div class=hit>Fern</div><div class=hit>Ivy</div></div>",
        column("name", "Aloe"),
        column("name", "Fern"),
        "<div id=r><div class=grid><div class=hit>Aloe</div></div></div>",
    ),
    case(
        "the same cards in a side column",
        "<div id=r><div class=hit>Fern</div><div class=hit>Ivy</div></div><aside><div class=hit>Seen before</div></aside>",
        column("name", "Fern", "Ivy"),
    ),
    case(
        "recommended cards",
        "<div class=results><div class=card><h3>Fern</h3></div><div class=card><h3>Ivy</h3></div></div><div class=recommended><div class=card><h3>Pot</h3></div></div>",
        column("name", "Fern", "Ivy"),
    ),
    case(
        "menus of the same build",
        "<nav><ul><li><a href=/>Home</a><li><a href=/x>Shop</a></ul></nav><main><ul><li><a href=/a>Alder</a><li><a href=/b>Birch</a></ul></main><footer><ul><li><a href=/i>Imprint</a></ul></footer>",
        column("name", "Alder", "Birch"),
    ),
    case(
        "a menu appears",
        BARE,
        column("name", "Cedar"),
        TREES,
        "<nav><ul><li><a href=/>Home</a></ul></nav><h1>Trees</h1><ul><li><a href=/c>Cedar</a></ul>",
    ),
    case(
        "the example is in the menu too",
        "<ul class=menu><li><a href=/a>Alder</a><li><a href=/x>Contact</a></ul><div class=t><h3>Alder</h3><i>9 m</i></div><div class=t><h3>Birch</h3><i>12 m</i></div>",
        rows("name height", ("Alder", "9 m"), ("Birch", "12 m")),
    ),
    case(
        "adverts between",
        "<ul><li class=hit><a href=/a>Alder</a><li class=ad><a href=/x>Buy now</a><li class=hit><a href=/b>Birch</a></ul>",
        column("name", "Alder", "Birch"),
    ),
    case(
        "an advert among plain items",
        "<ul><li><a href=/a>Alder</a><li class=advert><a href=/x>Buy now</a><li><a href=/b>Birch</a></ul>",
        column("name", "Alder", "Birch"),
    ),
    case(
        "a list cut by a banner",
        "<ul class=r><li>Alder<li>Birch</ul><div class=banner>Sale</div><ul class=r><li>Cedar</ul>",
        column("name", "Alder", "Birch", "Cedar"),
        2,
    ),
    case(
        "a paging row",
        "<table><tr><td><a href=/a>Alder</a><td>9<tr><td><a href=/b>Birch</a><td>12<tr><td colspan=2><a href=?p=2>Next</a></table>",
        rows("name height", ("Alder", "9"), ("Birch", "12")),
    ),
    case(
        "a hidden template",
        "<ul><li class=hit>Alder<li class=hit>Birch</li><template><li class=hit>{{name}}</template></ul>",
        column("name", "Alder", "Birch"),
    ),
    case(
        "one record on the sample",
        "<ul class=r><li><b>Alder</b><i>9</i></ul>",
        rows("name height", ("Birch", "12"), ("Cedar", "30")),
        rows("name height", ("Alder", "9")),
        "<ul class=r><li><b>Birch</b><i>12</i><li><b>Cedar</b><i>30</i></ul>",
    ),
    case(
        "one card on the sample",
        "<div id=r><div class=card><div class=body><h3>Alder</h3></div></div></div>",
        column("name", "Birch", "Cedar"),
        TREES,
        "<div id=r><div class=card><div class=body><h3>Birch</h3></div></div><div class=card><div class=body><h3>Cedar</h3></div></div></div>",
    ),
    case(
        "examples out of order",
        "<ol><li>Alder<li>Birch<li>Cedar<li>Elm</ol>",
        column("name", "Alder", "Birch", "Cedar", "Elm"),
        column("name", "Elm", "Birch"),
    ),
    case(
        "tags left open",
        "<table><tr><td><font><b>Alder<td>9<tr><td><font>Birch<td>12</table>",
        rows("name height", ("Alder", "9"), ("Birch", "12")),
    ),
    case("bold left open", "<p><b>Alder<p>Birch<p>Cedar", column("name", "Alder", "Birch", "Cedar")),
    case(
        "a heading row in a list",
        "<ul><li class=title>Results<li><a href=/a>Alder</a><li><a href=/b>Birch</a></ul>",
        column("name", "Alder", "Birch"),
    ),
    case(
        "a row across without a class",
        "<table><tr><td>Cap<td>$5<tr><td colspan=2>Warm wool<tr><td>Hat<td>$6<tr><td colspan=2>Stiff felt</table>",
        rows("name price note", ("Cap", "$5", "Warm wool"), ("Hat", "$6", "Stiff felt")),
    ),
    case(
        "the example's heading is no filter",
        "<div><p><strong>Spring</strong></p><p>Sow</p><p>Water</p><p><strong>Summer</strong></p><p><strong>Autumn</strong></p><p>Reap</p></div>",
        rows("s j", ("Spring", ["Sow", "Water"]), ("Summer",), ("Autumn", ["Reap"])),
    ),
    case(
        "a bare list gains a wrapper and a menu",
        "<h1>News</h1><ul><li><a href=/1>Rain</a> <time>Mon</time><li><a href=/2>Snow</a> <time>Tue</time></ul>",
        rows("t d", ("Hail", "Wed"), ("Fog", "Thu")),
        examples=rows("t d", ("Rain", "Mon")),
        page="<nav><ul><li><a href=/>Home</a><li><a href=/x>Help</a></ul></nav><h1>News</h1><div><ul><li><a href=/3>Hail</a> <time>Wed</time><li><a href=/4>Fog</a> <time>Thu</time></ul></div>",
    ),
    case(
        "a banner comes between heading and bare list",
        "<h1>News</h1><ul><li><b>Rain</b><li><b>Snow</b></ul>",
        column("t", "Hail", "Fog"),
        examples=column("t", "Rain"),
        page="<h1>News</h1><div class=promo>Sale</div><ul><li><b>Hail</b><li><b>Fog</b></ul>",
    ),
    case(
        "menus of the same tags appear",
        "<ul><li><a href=/1>Rain</a> <time>Mon</time><li><a href=/2>Snow</a> <time>Tue</time></ul>",
        rows("t d", ("Hail", "Wed"), ("Fog",)),
        examples=rows("t d", ("Rain", "Mon")),
        page="<nav><ul><li><a href=/>Home</a><li><a href=/x>Help</a></ul></nav><ul><li><a href=/3>Hail</a> <time>Wed</time><li><a href=/4>Fog</a></ul><footer><ul><li><a>Terms</a></ul></footer>",
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)
