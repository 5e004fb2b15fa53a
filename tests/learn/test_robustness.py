"""Rules outlast small changes, keep to their list, and know when the page is another."""

import pytest

from tests.learn.cases import case, check, column, rows, single


def renamed(name, template, before, after):
    """The same list under the class names of two builds."""
    sample = template.format(*before.split(), a="Fern", b="$4", c="Ivy", d="$6")
    page = template.format(*after.split(), a="Aloe", b="$5", c="Sage", d="$2")
    return case(
        name, sample, rows("name price", ("Aloe", "$5"), ("Sage", "$2")), rows("name price", ("Fern", "$4")), page
    )


CARDS = "<div class='{0}'><div class='{1}'><div class='{2}'>{a}</div><div class='{3}'>{b}</div></div><div class='{1}'><div class='{2}'>{c}</div><div class='{3}'>{d}</div></div></div>"
HITS = "<h1>Search</h1><ul class=hits><li><a href=/a>Alder</a><li><a href=/b>Birch</a></ul>"
BARE = "<h1>Trees</h1><ul><li><a href=/a>Alder</a><li><a href=/b>Birch</a></ul>"
DESK = "<h1>Oak desk</h1><p class=price>$90</p>"
TREES = column("name", "Alder")
CHANGES = [
    renamed("styled components", CARDS, "sc-bdVaJa sc-htpNat kHjdWe gZMQBo", "sc-ifAKCX sc-EHOje fPqRzt bXwLkn"),
    renamed(
        "CSS modules",
        CARDS,
        "List_root__3xYz1 Card_root__a8Kq2 Card_name__Zp0w1 Card_price__9fLm3",
        "List_root__77bQe Card_root__Uu1x9 Card_name__k2J8d Card_price__Xc4v7",
    ),
    renamed("bare hashes", CARDS, "_1a2b3c _3kLm9 x1lliihq a8f3e2", "_9z8y7x _2pQr4 x78zum5 c41d9b"),
    renamed("short hashes", CARDS, "Nv2PK hfpxzc qBF1Pd e4rVHe", "Ua6XE lcr4fd W4Efsd UY7F9"),
    renamed("numbered", CARDS, "jss12 jss14 jss15 jss16", "jss31 jss33 jss34 jss35"),
    renamed(
        "hashes of letters",
        CARDS,
        "css-qwzxkv css-ptrlmn css-bdfghj css-vcxzlk",
        "css-mnbvcx css-lkjhgf css-poiuyt css-trewqs",
    ),
    case(
        "a hash beside a name",
        "<div class='svelte-1x2y3z item'><b class='svelte-1x2y3z n'>Fern</b></div><div class='svelte-1x2y3z item'><b class='svelte-1x2y3z n'>Ivy</b></div>",
        column("name", "Aloe"),
        column("name", "Fern"),
        "<div class='item svelte-9q8w7e'><b class='n svelte-9q8w7e'>Aloe</b></div>",
    ),
    case(
        "utility classes change",
        "<ul class='mt-4 grid'><li class='p-2 flex'><h3 class=text-lg>Fern</h3><li class='p-2 flex'><h3 class=text-lg>Ivy</h3></ul>",
        column("name", "Aloe"),
        column("name", "Fern"),
        "<ul class='mt-8'><li class='p-4'><h3 class=text-xl>Aloe</h3></ul>",
    ),
    case(
        "test ids",
        "<div data-testid=card class=a1b2c3><p data-testid=name>Fern</p></div><div data-testid=card class=a1b2c3><p data-testid=name>Ivy</p></div>",
        column("name", "Aloe"),
        column("name", "Fern"),
        "<div><p>Ad</p></div><section data-testid=card><p>New</p><h3 data-testid=name>Aloe</h3></section>",
    ),
    case(
        "numbered ids",
        "<div id=post-1><h2>Fern</h2></div><div id=post-2><h2>Ivy</h2></div><div id=about><h2>About us</h2></div>",
        column("name", "Aloe"),
        column("name", "Fern"),
        "<div id=post-77><h2>Aloe</h2></div><div id=about><h2>About us</h2></div>",
    ),
    case(
        "the example is marked out",
        "<ul><li class='item first active'>Fern<li class=item>Ivy<li class='item last'>Aloe</ul>",
        column("name", "Fern", "Ivy", "Aloe"),
    ),
    case(
        "classes of the record's own",
        "<div class='post sticky cat-news'><h2>Fern</h2></div><div class='post cat-tips'><h2>Ivy</h2></div><div class='post cat-news'><h2>Aloe</h2></div>",
        column("name", "Fern", "Ivy", "Aloe"),
    ),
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
        "odd names",
        "<ul><li class='md:w-1/2 2col'><o:p>Alder</o:p><x-y>9</x-y><li class='md:w-1/2 2col'><o:p>Birch</o:p><x-y>12</x-y></ul>",
        rows("name height", ("Alder", "9"), ("Birch", "12")),
    ),
    case(
        "tags left open",
        "<table><tr><td><font><b>Alder<td>9<tr><td><font>Birch<td>12</table>",
        rows("name height", ("Alder", "9"), ("Birch", "12")),
    ),
    case("bold left open", "<p><b>Alder<p>Birch<p>Cedar", column("name", "Alder", "Birch", "Cedar")),
]
LAYOUTS = [
    case(
        "linked or not",
        "<ul><li><a href=/a>Alder</a><i>9</i><li><span>Birch</span><i>12</i><li><a href=/c>Cedar</a><i>30</i><li><span>Elm</span><i>7</i></ul>",
        rows("name height", ("Alder", "9"), ("Birch", "12"), ("Cedar", "30"), ("Elm", "7")),
        2,
    ),
    case(
        "a cell with a link or without",
        "<table><tr><td><a href=/a>Alder</a><td>9<tr><td>Birch<td>12</table>",
        rows("name height", ("Alder", "9"), ("Birch", "12")),
    ),
    case(
        "the sale price wins",
        "<div class=i><h3>Cap</h3><b class=price>$9</b></div><div class=i><h3>Hat</h3><b class=price>$8</b><b class=sale>$6</b></div><div class=i><h3>Bag</h3><b class=price>$5</b><b class=sale>$4</b></div><div class=i><h3>Tie</h3><b class=price>$3</b></div>",
        rows("name cost", ("Cap", "$9"), ("Hat", "$6"), ("Bag", "$4"), ("Tie", "$3")),
        2,
    ),
    case(
        "inside the price or all of it",
        "<div class=i><h3>Cap</h3><p class=price>$9</p></div><div class=i><h3>Hat</h3><p class=price><del>$8</del><ins>$6</ins></p></div><div class=i><h3>Bag</h3><p class=price><del>$5</del><ins>$4</ins></p></div>",
        rows("name cost", ("Cap", 9), ("Hat", 6), ("Bag", 4)),
        2,
    ),
    case(
        "three layouts",
        "<ul><li><b>A1</b><i>x1</i><li><b>B2</b><u>x2</u><li><b>C3</b><img alt=x3><li><b>D4</b><u>x4</u><li><b>E5</b><img alt=x5></ul>",
        rows("name note", ("A1", "x1"), ("B2", "x2"), ("C3", "x3"), ("D4", "x4"), ("E5", "x5")),
        3,
    ),
    case(
        "two kinds of record",
        "<div id=r><article class=big><h2>Flood</h2></article><div class=small><h4>Fair</h4></div><div class=small><h4>Vote</h4></div><div class=ad><h4>Buy</h4></div></div>",
        column("title", "Flood", "Fair", "Vote"),
        2,
    ),
    case(
        "a lead story apart",
        "<header class=lead><h2>Flood</h2></header><ul class=more><li><a href=/f>Fair</a><li><a href=/v>Vote</a></ul>",
        column("title", "Flood", "Fair", "Vote"),
        2,
    ),
]
RECOGNITION = [
    case("no hits, holder stays", HITS, [], TREES, "<h1>Search</h1><ul class=hits></ul>", status="empty"),
    case("no hits, holder gone", HITS, [], TREES, "<h1>Search</h1><p>No results found for “oak”.</p>", status="empty"),
    case(
        "no hits, said politely",
        HITS,
        [],
        TREES,
        "<h1>Sorry, we found nothing</h1><p>Your search did not match any products.</p>",
        status="empty",
    ),
    case("no hits in German", HITS, [], TREES, "<h1>Suche</h1><p>Keine Treffer</p>", status="empty"),
    case(
        "no hits, said in the list",
        HITS,
        [],
        TREES,
        "<h1>Search</h1><ul class=hits><li class=none>No results</ul>",
        status="empty",
    ),
    case(
        "no hits, said in a plain item",
        "<ul class=hits><li>Alder<li>Birch</ul>",
        [],
        TREES,
        "<ul class=hits><li>No results found.</ul>",
        status="empty",
    ),
    case(
        "no hits, said in the table",
        "<table id=t><tr><th>Name<th>Sum<tr><td>Alder<td>5<tr><td>Birch<td>6</table>",
        [],
        rows("name sum", ("Alder", "5")),
        "<table id=t><tr><th>Name<th>Sum<tr><td colspan=2>Nothing to display</table>",
        status="empty",
    ),
    case(
        "no hits, but suggestions",
        "<div id=r><div class=card><h3>Alder</h3></div><div class=card><h3>Birch</h3></div></div>",
        [],
        TREES,
        "<div id=r><p>No matches.</p></div><aside><div class=card><h3>Pot</h3></div></aside>",
        status="empty",
    ),
    case("an empty plain list", BARE, [], TREES, "<h1>Trees</h1><ul></ul>", status="empty"),
    case(
        "an empty plain table",
        "<table><tr><th>Name<th>Sum<tr><td>Alder<td>5<tr><td>Birch<td>6</table>",
        [],
        rows("name sum", ("Alder", "5")),
        "<table><tr><th>Name<th>Sum</table>",
        status="empty",
    ),
    case(
        "an empty main part",
        "<main><article><h2>Alder</h2></article><article><h2>Birch</h2></article></main>",
        [],
        TREES,
        "<main></main>",
        status="empty",
    ),
    case(
        "a login page with a plain list",
        BARE,
        [],
        TREES,
        "<h1>Log in</h1><form><input type=password></form><ul><li><a href=/f>Forgot it?</a></ul>",
        status="unrecognised",
    ),
    case(
        "a login form in the holder",
        "<div id=content><p class=hit>Alder<p class=hit>Birch</div>",
        [],
        TREES,
        "<div id=content><form><input name=u><input type=password></form></div>",
        status="unrecognised",
    ),
    case(
        "a login table",
        "<table><tr><td>Alder<td>5<tr><td>Birch<td>6</table>",
        [],
        rows("name sum", ("Alder", "5")),
        "<form><table><tr><td>User<td><input><tr><td>Password<td><input type=password></table></form>",
        status="unrecognised",
    ),
    case(
        "an error in the holder",
        "<div id=content><p class=hit>Alder<p class=hit>Birch</div>",
        [],
        TREES,
        "<div id=content><h1>500 Internal Server Error</h1></div>",
        status="unrecognised",
    ),
    case("a blank page", HITS, [], TREES, "", status="unrecognised"),
    case("another page", HITS, [], TREES, "<h1>About us</h1><ul><li><a href=/t>Team</a></ul>", status="unrecognised"),
    case(
        "a redesign",
        HITS,
        [],
        TREES,
        "<h1>Search</h1><ul class=hits><div><b>Cedar</b> 30 m</div><div><b>Elm</b> 7 m</div></ul>",
        status="unrecognised",
    ),
    case(
        "a hidden notice beside a redesign",
        HITS,
        [],
        TREES,
        "<p hidden>No results</p><div><a href=/c>Cedar</a></div>",
        status="unrecognised",
    ),
    case(
        "a login box beside the list",
        BARE,
        column("name", "Cedar"),
        TREES,
        "<header><form><input type=password></form></header><h1>Trees</h1><ul><li><a href=/c>Cedar</a></ul>",
    ),
    case(
        "a search for an error",
        HITS,
        column("name", "Fixing a 404"),
        TREES,
        "<h1>Page not found</h1><ul class=hits><li><a href=/c>Fixing a 404</a></ul>",
    ),
    single(
        "not found",
        DESK,
        {"name": "Oak desk", "price": "$90"},
        "<h1>Page not found</h1><p>Try the search.</p>",
        None,
        "unrecognised",
    ),
    single(
        "sign in",
        DESK,
        {"name": "Oak desk", "price": "$90"},
        "<h1>Welcome back</h1><form><input name=u><input type=password></form>",
        None,
        "unrecognised",
    ),
    single(
        "a robot check",
        "<h1>Oak desk</h1><p>Solid.</p>",
        {"name": "Oak desk", "text": "Solid."},
        "<title>Just a moment...</title><h1>shop.example</h1><p>Checking your browser.</p>",
        None,
        "unrecognised",
    ),
    single(
        "only the heading matches",
        "<h1>Oak desk</h1><p class=price>$90</p><p class=sku>A1</p><p class=stock>3 left</p>",
        {"name": "Oak desk", "price": "$90", "sku": "A1", "stock": "3 left"},
        "<h1>Our story</h1><p>Since 1901.</p>",
        None,
        "unrecognised",
    ),
    single("no price today", DESK, {"name": "Oak desk", "price": "$90"}, "<h1>Pine stool</h1>", {"name": "Pine stool"}),
    single(
        "a product named like an error",
        DESK,
        {"name": "Oak desk", "price": "$90"},
        "<h1>404 Not Found mug</h1><p class=price>$9</p>",
        {"name": "404 Not Found mug", "price": "$9"},
    ),
]


@pytest.mark.parametrize("given", CHANGES + LAYOUTS + RECOGNITION)
def test_gives_the_records(given):
    check(given)
