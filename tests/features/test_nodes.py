import copy

from studio.features import common_ancestor
from studio.page import Element, Page


def test_the_common_ancestor_is_the_deepest_one():
    document = Page("<div><p><b>1</b><i>2</i></p></div>").document
    assert common_ancestor(document.select("b, i")).tag == "p"


def test_a_node_in_a_copy_and_one_on_the_page_meet_at_the_first_ones_root():
    document = Page("<p><b>1</b><i>2</i></p>").document
    run = Element("run", children=[copy.copy(document.select_one("b"))])
    assert common_ancestor([run.select_one("b"), document.select_one("i")]) == run
