"""A record holds its own values, where no one element bounds it or where it lies in a grid."""

import pytest

import studio
from tests.learn.cases import case, check, rows

SITE = "https://shop.example"

CASES = [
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
        "options",
        "<select name=c><option value=no>Norway<option value=it>Italy</select><select name=s><option value=a>Ascending</select>",
        rows("code land", ("no", "Norway"), ("it", "Italy")),
    ),
    case(
        "a grid of codes, from one example",
        "<table><tr><td><b>A1</b><br>$1<td><b>B2</b><br>$2<tr><td><b>C3</b><br>$3<td>&nbsp;</table>",
        rows("n p", ("A1", "$1"), ("B2", "$2"), ("C3", "$3")),
    ),
    case(
        "a bold word does not end the last run",
        "<div><h4>Ann</h4>Cook in Rome<h4>Bo</h4><h4>Cy</h4>Maid in <b>Oslo</b> now</div>",
        rows("n d", ("Ann", "Cook in Rome"), ("Bo",), ("Cy", "Maid in Oslo now")),
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)


def test_a_record_may_start_with_bare_text():
    hits = rows("rank title note", *((f"{at}", f"About {at}th Street", "Open late") for at in range(4, 9)))
    line = "{rank}. <a href=/p>{title}</a><br><i>{note}</i><br><br>"
    page = studio.Page("<div>Found these<br><br>" + "".join(line.format(**hit) for hit in hits) + "</div>")
    assert studio.learn([(page, hits[:2])], many=True).extract(page).records == hits
