"""Ranges of siblings are read from copies, which lead back to the page's own nodes."""

import random

import pytest

from studio.extract import SiblingRangeCopies
from studio.model import SiblingRangeRule
from studio.page import Page

HTML = "<div>0<h2>a</h2>1<p>b</p><hr><p>c</p><h2>d</h2><p>e</p></div>"


@pytest.mark.parametrize(
    ("rule", "wanted"),
    [
        (SiblingRangeRule(), ["a1bc", "de"]),
        (SiblingRangeRule(until="hr"), ["a1b", "de"]),
        (SiblingRangeRule(size=1), ["a1", "d"]),
        (SiblingRangeRule(between=True), ["0", "1bc", "e"]),
    ],
)
def test_where_a_range_ends(rule, wanted):
    starts = Page(HTML).document.select("h2")
    assert [copy.text for copy in SiblingRangeCopies().stretch(rule, starts, many=True)] == wanted


def test_each_copied_node_leads_to_its_original_and_the_page_is_unchanged():
    draw = random.Random(3)
    for _ in range(30):
        parts = draw.choices(["<h2>h</h2>", "text", "<p>a<b>b</b><i>c</i></p>", "<br>"], k=12)
        document, copies = Page("<h2>first</h2>" + "".join(parts)).document, SiblingRangeCopies()
        before = document.html
        holders = copies.stretch(SiblingRangeRule(), document.select("h2"), many=True)
        twins = [(holder, node) for holder in holders for node in holder.select("*")]
        assert [copies.original(node) for _, node in twins] == document.select("body *")
        assert all(copies.copied(copies.original(node), holder) == node for holder, node in twins)
        assert document.html == before
