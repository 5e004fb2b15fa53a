import copy

from hypothesis import given
from hypothesis import strategies as st

from studio.gui.viewer.twins import find_twins
from studio.page import Element, Page

ROWS = "".join(f"<li><h3>Item {n}</h3><p><b>In stock</b></p><img></li>" for n in range(6))


@given(
    st.permutations(range(6)),
    st.lists(st.tuples(st.sampled_from(["wrap", "insert", "restyle"]), st.integers(0, 5)), max_size=5),
)
def test_elements_keep_their_twins_when_scripts_sort_wrap_insert_and_restyle(order, changes):
    served = Page(f"<ul>{ROWS}</ul>").document
    shown = copy.deepcopy(served)
    truth = dict(zip(shown.select("h3, b, img"), served.select("h3, b, img"), strict=True))
    rows = shown.select("li")
    for at in order:
        rows[at].parent.append(rows[at])
    for change, at in changes:
        if change == "wrap":
            shown.select_one("ul").wrap(Element("div"))
        elif change == "insert":
            rows[at].insert(0, Element("p", children=[Element("i")]))
        else:
            rows[at].add_class("ready")
    twins = find_twins(shown, served)
    assert {element: twins.get(element) for element in truth} == truth
