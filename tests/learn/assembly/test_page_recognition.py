"""A learnt wrapper tells its own page from an empty list, an error and another page."""

import pytest

import studio
from tests.learn.cases import case, check, column, rows, single

HITS = "<h1>Search</h1><ul class=hits><li><a href=/a>Alder</a><li><a href=/b>Birch</a></ul>"
TREES = column("name", "Alder")
BARE = "<h1>Trees</h1><ul><li><a href=/a>Alder</a><li><a href=/b>Birch</a></ul>"
DESK = "<h1>Oak desk</h1><p class=price>$90</p>"

CASES = [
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
    case(
        "a login form in the records' own card",
        "<div class=card><h3>Kettle</h3><p>Boils</p></div><div class=card><h3>Whisk</h3><p>Beats</p></div>",
        [],
        examples=rows("n d", ("Kettle", "Boils")),
        page="<div class=card><h3>Sign in</h3><p>Members only</p><form><input name=u><input type=password></form></div>",
        status="unrecognised",
    ),
    case(
        "a robot check, on a list",
        "<h1>Hits</h1><div><p>Emma<p>Kim</div>",
        [],
        examples=column("n", "Emma"),
        page="<h1>Verify your identity</h1><div><p>We noticed unusual traffic.<p>Tick the box.</div>",
        status="unrecognised",
    ),
    case(
        "an empty holder with a layout class",
        "<h1>Shop</h1><div class=grid><div class=card><h3>Emma</h3></div><div class=card><h3>Kim</h3></div></div>",
        [],
        examples=column("t", "Emma"),
        page="<h1>Shop</h1><div class=grid></div>",
        status="empty",
    ),
    case(
        "a note in an unmarked holder",
        "<h1>Shop</h1><section><article><h3>Emma</h3></article><article><h3>Kim</h3></article></section>",
        [],
        examples=column("t", "Emma"),
        page="<h1>Shop</h1><section><p>Come back tomorrow.</p></section>",
        status="empty",
    ),
    case(
        "an empty unmarked holder under its heading",
        "<h1>Shop</h1><div><article><h3>Emma</h3></article><article><h3>Kim</h3></article></div>",
        [],
        examples=column("t", "Emma"),
        page="<h1>Shop</h1><div></div>",
        status="empty",
    ),
    case(
        "an empty holder with a generated class",
        "<h1>Shop</h1><ul class=css-1x7fq3z><li>Emma<li>Kim</ul><nav><ul><li>Home</ul></nav>",
        [],
        examples=column("t", "Emma"),
        page="<h1>Shop</h1><ul class=css-9k2m1z></ul><nav><ul><li>Home</ul></nav>",
        status="empty",
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)


def test_a_login_page_can_itself_be_learnt():
    page = studio.Page("<div class=card><h1>Sign in</h1><form><input type=password></form></div>")
    assert studio.learn([(page, [{"title": "Sign in"}])], many=False).extract(page).records == [{"title": "Sign in"}]
