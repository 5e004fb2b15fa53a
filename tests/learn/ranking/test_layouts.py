"""One property reads records of several layouts."""

import pytest

from tests.learn.cases import case, check, column, rows

CASES = [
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
    case(
        "two layouts, sale first",
        "<div class=i><h3>Belt</h3><p><del>$30</del><ins>$21</ins></p></div><div class=i><h3>Cap</h3><p>$12</p></div><div class=i><h3>Tie</h3><p><del>$9</del><ins>$4</ins></p></div><div class=i><h3>Hat</h3><p>$7</p></div>",
        rows("name price", ("Belt", "$21"), ("Cap", "$12"), ("Tie", "$4"), ("Hat", "$7")),
        2,
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)
