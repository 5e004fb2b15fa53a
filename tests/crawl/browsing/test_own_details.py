"""Details that open on a click belong to the row that was clicked, whatever else is open."""

import pytest

from studio.model import Property, Wrapper
from studio.model.sequence import Browsing, Paging
from tests.crawl.browsing.wrappers import causes, reports

# `extra(n)` is drawn after each row, and `opened(row, n)` is what a click does. Tool 2 has no colour.
TABLE = """<h1>Tools</h1><table id=t><thead><tr><th>Name<th>Price<th></thead><tbody id=list></tbody></table>
<button id=more>More</button><div id=end></div><script>let page = 0;
const facts = (n) => `<dl><dd class=maker>Maker ${n}</dd>${n == 2 ? "" : `<dd class=colour>Colour ${n}</dd>`}</dl>`;
const child = (n, more = "") => `<tr ${more}><td colspan=3>${facts(n)}</td></tr>`;
const extra = (n) => %s, opened = (row, n) => { %s };
const line = (one) => `<tr data-n=${one.n}><td>${one.name}<td>${one.price}<td><b>Show</b></tr>${extra(one.n)}`;
list.onclick = (event) => { const row = event.target.closest("tr"); opened(row, row.dataset.n); };
(more.onclick = async () => { const items = await batch(++page); if (%s) list.innerHTML = "";
  list.insertAdjacentHTML("beforeend", items.map(line).join("")); more.disabled = items.at(-1).last; })();</script>"""
CHILD_ROW = "row.insertAdjacentHTML('afterend', child(n))"
LAYOUTS = {
    "a child row": ("''", CHILD_ROW),
    "a child row, and a button that changes": ("''", CHILD_ROW + "; row.querySelector('b').textContent = 'Hide'"),
    "a hidden row that is revealed": ("child(n, 'class=shut')", "row.nextElementSibling.className = 'child'"),
    "a dialog for each row": (
        "(end.insertAdjacentHTML('beforeend', `<div class=shut id=d${n}>${facts(n)}</div>`), '')",
        "document.getElementById('d' + n).className = ''",
    ),
    "panels that pile up": ("''", "end.insertAdjacentHTML('beforeend', facts(n))"),
    "one pane that is filled late": ("''", "setTimeout(() => end.innerHTML = facts(n), 200)"),
}


def run(site, pool, extra, opened, do, css="#t > tbody > tr"):
    site.count, site.size = 5, 3
    site.pages["/table"] = "<style>.shut {display: none}</style>" + TABLE % (extra, opened, int(do == "next"))
    follow = (Property(name="maker", css="dl .maker"), Property(name="colour", xpath="//dd[@class='colour']"))
    children = (Property(name="name", column="Name"), Property(name="open", css="b", click=True, follow=follow))
    browsing = Browsing(paging=Paging(do=do, css="#more", seconds=0.4), seconds=1)
    bucket = Property(name="tool", css=css, many=True, children=children)
    found = reports(Wrapper(start=(site.url + "/table",), browser=True, browsing=browsing, buckets=(bucket,)), pool)
    return [(one["name"], one["maker"], one["colour"]) for report in found for one in report.records], causes(found)


def wanted(number):
    return f"Tool {number}", f"Maker {number}", None if number == 2 else f"Colour {number}"


@pytest.mark.parametrize(("layout", "do"), [("a child row", "more"), *((layout, "next") for layout in LAYOUTS)])
def test_each_row_gets_its_own_details_and_details_are_no_rows(site, pool, layout, do):
    css = "tr[data-n]" if layout == "a hidden row that is revealed" else "#t > tbody > tr"
    assert run(site, pool, *LAYOUTS[layout], do, css) == ([wanted(number) for number in range(1, 6)], "")


def test_a_row_that_opens_nothing_does_not_get_the_details_above_it(site, pool):
    found, problems = run(site, pool, "''", f"row.className = 'open'; if (n != 3) {CHILD_ROW}", "next")
    assert found == [wanted(1), wanted(2), ("Tool 3", None, None), wanted(4), wanted(5)]
    assert "record 3" in problems
