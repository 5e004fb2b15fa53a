import json

import pytest

from studio.learn.interactive.operations import exclude
from tests.learn.interactive.sessions import Session

NAMES = ["Harbour dues", "Road survey", "Bridge audit", "School meals", "Park rules", "Flood plan"]


def listing(changes):
    return json.dumps({"items": [{"name": name, "pages": 4, **changes.get(name, {})} for name in NAMES]})


@pytest.mark.parametrize(
    "form",
    ["<a href=/d/{0}>{1}</a> ", "<a href=/d/{0}><b>{1}</b> <i>{0} kB</i></a>", "<x-card><b>{1}</b> {0}</x-card>"],
)
def test_excluding_one_of_like_inline_records_keeps_the_others(form):
    cards = "".join(form.format(at, name) for at, name in enumerate(NAMES))
    session = Session(f"<h1>Papers</h1><div id=list>{cards}</div>").pick("#list b" if "<b>" in form else "#list a")
    [column] = session.wrapper.buckets[0].children
    session.correct(exclude, "#list > :nth-child(4)")
    assert session.column(column.name) == [name for name in NAMES if name != "School meals"]


@pytest.mark.parametrize("at", range(len(NAMES)))
def test_excluding_a_record_of_data_drops_only_that_one(at):
    session = Session(listing({"Bridge audit": {"draft": True}, "Flood plan": {"draft": True}})).pick("name")
    session.correct(exclude, f"item:nth-child({at + 1}) > name")
    assert session.column("name") == NAMES[:at] + NAMES[at + 1 :]


def test_excluded_records_of_data_take_no_row_from_the_next_page():
    session = Session(listing({})).pick("name").correct(exclude, "item:nth-child(1)").correct(exclude, "item + item")
    assert session.column("name") == NAMES[2:]
    renamed = listing({name: {"name": name.upper()} for name in NAMES})
    assert Session(renamed, session.wrapper).column("name") == [name.upper() for name in NAMES]
