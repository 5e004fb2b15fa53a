"""A value that is given as a list, or inside a nested record."""

import pytest

from tests.learn.cases import case, check, rows, single

CASES = [
    single(
        "one value, then several",
        "<h1>Up</h1><dl><dt>By<dd><a>Ann</a></dl>",
        {"by": "Ann"},
        "<h1>Wren</h1><dl><dt>Year<dd>2011<dt>By<dd>Cy</dl>",
        {"by": "Cy"},
    ),
    single(
        "the last crumb",
        "<ol class=crumbs><li>Home<li>Desks</ol><h1>Oak</h1>",
        {"crumbs": ["Home", "Desks"]},
        "<ol class=crumbs><li>Home<li>Seats<li>Stools</ol><h1>Pine</h1>",
        {"crumbs": ["Home", "Seats", "Stools"]},
    ),
    case(
        "a merged cell owns a list",
        "<table><tr><td rowspan=2>North<td>Mill<tr><td>Quay<tr><td>South<td>Park</table>",
        rows("l s", ("North", ["Mill", "Quay"]), ("South", ["Park"])),
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)
