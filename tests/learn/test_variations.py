"""Pages that give the learner little to go by: no classes, one example, equal values."""

import pytest

import studio
from tests.learn.cases import case, check, column, rows

CASES = [
    case(
        "a grid of codes, from one example",
        "<table><tr><td><b>A1</b><br>$1<td><b>B2</b><br>$2<tr><td><b>C3</b><br>$3<td>&nbsp;</table>",
        rows("n p", ("A1", "$1"), ("B2", "$2"), ("C3", "$3")),
    ),
    case(
        "numbers are told apart by their units",
        "<div class=f><h3>Flat</h3><span>2 beds</span><span>1 bath</span><span>50 m²</span></div><div class=f><h3>Loft</h3><span>2 baths</span><span>80 m²</span></div><div class=f><h3>Plot</h3><span>900 m²</span></div>",
        rows("n b t a", ("Flat", 2, 1, 50), ("Loft", None, 2, 80), ("Plot", None, None, 900)),
    ),
    case(
        "a short name is no unit of the number beside it",
        "<ul><li><b>Aa</b><i>$12</i><li><b>Bb</b><i>$1,299</i><li><b>Cc</b><i>-$5.25</i><li><b>Dd</b><i>($7.00)</i><li><b>Ee</b><i>Call us</i></ul>",
        rows("n p", ("Aa", 12), ("Bb", 1299), ("Cc", -5.25), ("Dd", -7), ("Ee",)),
    ),
    case(
        "a minus before the currency, inside a text",
        "<ul><li>Rent due $1,200.00 today<li>Refund due -$5.00 today</ul>",
        column("p", 1200.0, -5),
    ),
    case(
        "a whole price does not make prices whole",
        "<ul><li><b>Kettle</b><i>12</i><li><b>Whisk</b><i>7</i></ul>",
        rows("n price", ("Ladle", 3.5), ("Pan", 1200)),
        examples=rows("n price", ("Kettle", 12)),
        page="<ul><li><b>Ladle</b><i>3.5</i><li><b>Pan</b><i>1,200</i></ul>",
    ),
    case(
        "a text ends before a signed number",
        "<ul><li>Oslo: 4.5 °C (calm)<li>Nome: -12.0 °C (windy)<li>Omsk: −3 °C (fog)</ul>",
        rows("n t w", ("Oslo", 4.5, "calm"), ("Nome", -12, "windy"), ("Omsk", -3, "fog")),
    ),
    case(
        "another record has the same number twice",
        "<ul><li>Leeds 2-1 Hull<li>West Ham 0-0 Aston Villa<li>Stoke 10-3 Port Vale</ul>",
        rows(
            "h x y a",
            ("Leeds", "2", "1", "Hull"),
            ("West Ham", "0", "0", "Aston Villa"),
            ("Stoke", "10", "3", "Port Vale"),
        ),
    ),
    case(
        "the example has the same number twice",
        "<ul><li>Leeds 2-2 Hull<li>Stoke 1-3 Bury</ul>",
        rows("h x y a", ("Leeds", "2", "2", "Hull"), ("Stoke", "1", "3", "Bury")),
    ),
    case(
        "the example's heading is no filter",
        "<div><p><strong>Spring</strong></p><p>Sow</p><p>Water</p><p><strong>Summer</strong></p><p><strong>Autumn</strong></p><p>Reap</p></div>",
        rows("s j", ("Spring", ["Sow", "Water"]), ("Summer",), ("Autumn", ["Reap"])),
    ),
    case(
        "a merged cell owns a list",
        "<table><tr><td rowspan=2>North<td>Mill<tr><td>Quay<tr><td>South<td>Park</table>",
        rows("l s", ("North", ["Mill", "Quay"]), ("South", ["Park"])),
    ),
    case(
        "a bold word does not end the last run",
        "<div><h4>Ann</h4>Cook in Rome<h4>Bo</h4><h4>Cy</h4>Maid in <b>Oslo</b> now</div>",
        rows("n d", ("Ann", "Cook in Rome"), ("Bo",), ("Cy", "Maid in Oslo now")),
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
    case(
        "a login form in the records' own card",
        "<div class=card><h3>Kettle</h3><p>Boils</p></div><div class=card><h3>Whisk</h3><p>Beats</p></div>",
        [],
        examples=rows("n d", ("Kettle", "Boils")),
        page="<div class=card><h3>Sign in</h3><p>Members only</p><form><input name=u><input type=password></form></div>",
        status="unrecognised",
    ),
    case(
        "a robot check",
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
def test_case(given):
    check(given)


def test_a_title_that_fell_out_of_the_head():
    first, second = (studio.Page(f"<head><img src=x><title>{title}</title></head><p>Hello") for title in ("Mug", "Jug"))
    assert studio.learn([(first, [{"title": "Mug"}])], many=False).extract(second).records == [{"title": "Jug"}]


def test_a_login_page_can_itself_be_learnt():
    page = studio.Page("<div class=card><h1>Sign in</h1><form><input type=password></form></div>")
    assert studio.learn([(page, [{"title": "Sign in"}])], many=False).extract(page).records == [{"title": "Sign in"}]


def test_a_second_example_settles_a_separator_that_occurs_twice():
    books = rows("title author", ("Emma", "Austen"), ("Stand by Me", "King"), ("Down by Law", "Jarmusch"))
    page = studio.Page("".join(f"<p>{book['title']} by {book['author']}" for book in books))
    assert studio.learn([(page, books[:2])], many=True).extract(page).records == books


def test_a_value_that_every_record_has_is_not_taken_from_the_next():
    hits = rows("score title icon", *((f"{90 - at}", f"Hit {at}", "/dot.gif") for at in range(6)))
    line = "<a href=/d><img src=/dot.gif></a> {score}% <a href=/p><b>{title}</b></a> <a href=/s>(summary)</a><br>"
    page = studio.Page("<p>" + "".join(line.format(**hit) for hit in hits))
    assert studio.learn([(page, hits[:2])], many=True).extract(page, raw=True).records == hits


def test_ranks_are_not_taken_from_the_pager():
    hits = rows("rank title", *((f"{at}", f"About {word}") for at, word in enumerate(["ash", "box", "elm", "fir"], 1)))
    pager = "".join(f"<td><b>{at}</b>" for at in range(1, 22))
    lines = "".join("<tr><td>{rank}.<td><a href=/p>{title}</a>".format(**hit) for hit in hits)
    page = studio.Page(f"<table><tr>{pager}</table><table>{lines}</table>")
    assert studio.learn([(page, hits[:2])], many=True).extract(page).records == hits


def test_a_record_may_start_with_bare_text():
    hits = rows("rank title note", *((f"{at}", f"About {at}th Street", "Open late") for at in range(4, 9)))
    line = "{rank}. <a href=/p>{title}</a><br><i>{note}</i><br><br>"
    page = studio.Page("<div>Found these<br><br>" + "".join(line.format(**hit) for hit in hits) + "</div>")
    assert studio.learn([(page, hits[:2])], many=True).extract(page).records == hits
