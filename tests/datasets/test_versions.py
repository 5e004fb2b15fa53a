import time
from collections import Counter
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.crawl import parse_change_condition
from studio.datasets import Change, DatasetStore, Layout, Recording
from studio.model import Property

OWNERS = map(str, count())
TYPES = {"price": "money", "link": "link"}


def bucket(names):
    fields = (
        Property(name=name, css=name.replace("cost", "price"), type=TYPES.get(name.replace("cost", "price"), "text"))
        for name in names
    )
    return Property(name="item", many=True, children=tuple(fields))


def record(store, owner, rows, names=None, secrets=(), **facts):
    recording = Recording(store, owner, {}, Layout.of(bucket(names or rows[0])), secrets)
    recording.add(rows)
    return recording.commit(**facts)


def bag(rows):
    return Counter(frozenset(row.items()) for row in rows)


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def store(request, tmp_path_factory):
    if request.param == "sqlite":
        return DatasetStore(tmp_path_factory.mktemp("history") / "datasets.sqlite")
    return DatasetStore(request.getfixturevalue("postgres_server").new_database())


ROW = st.fixed_dictionaries({"id": st.sampled_from([*"abcdefgh", None]), "price": st.integers(1, 3)})


@given(st.lists(st.lists(ROW, max_size=6), min_size=2, max_size=3))
def test_applying_the_changes_to_one_version_gives_the_other(tmp_path_factory, runs):
    store = DatasetStore(tmp_path_factory.getbasetemp() / "property.sqlite")
    owner = next(OWNERS)
    versions = [record(store, owner, rows, ["id", "price"]) for rows in runs]
    for old, new in [(0, 1), (0, -1), (-1, 0)]:
        rows = bag(runs[old])
        for change in store.changes(versions[new], versions[old]):
            rows.subtract(bag(filter(None, [change.old])))
            rows.update(bag(filter(None, [change.new])))
        assert rows == bag(runs[new])
    assert [bag(store.records(version)) for version in versions] == list(map(bag, runs))


@pytest.mark.parametrize(
    "link",
    [
        "/item/{n}?from=1-{place}",
        "/item?id={n}&x={place}&utm_source=run{run}",
        "/item/{n}/ref=sr_1_{place}",
        "/item/{n};jsessionid=A{run}",
        "/item?zz={run}q{n}&p={n}",
        "/item/{n}#row{place}",
    ],
)
def test_moved_rows_tracking_and_ages_are_no_changes(store, link):
    def rows(numbers, run, age):
        made = [link.format(n=n, place=place, run=run) for place, n in enumerate(numbers)]
        return [
            {"title": f"Lamp {n}", "link": f"http://shop.example{one}", "price": 5, "seen": age}
            for n, one in zip(numbers, made, strict=True)
        ]

    owner = next(OWNERS)
    record(store, owner, rows(range(30, 10, -1), 1, "2 minutes ago"))
    later = rows([77, 78, *range(30, 11, -1)], 2, "an hour ago")
    later[5] |= {"price": 4, "title": "Renamed"}
    changes = store.changes(record(store, owner, later))
    assert [(one.kind, one.record["title"], one.before) for one in changes] == [
        ("added", "Lamp 77", None),
        ("added", "Lamp 78", None),
        ("changed", "Renamed", {"title": "Lamp 27", "price": 5}),
        ("removed", "Lamp 11", None),
    ]


def test_columns_together_identify_and_else_nothing_does(store):
    rows = [{"city": city, "shop": shop, "price": 1} for city in ("Oslo", "Rome") for shop in ("North", "South")]
    assert store.identity(record(store, next(OWNERS), rows)).columns == ("city", "shop")
    owner, rows = next(OWNERS), [{"colour": "red", "price": price} for price in range(5)]
    record(store, owner, rows)
    changes = store.changes(record(store, owner, [*rows[1:], {"colour": "red", "price": 9}]))
    assert (changes.identity.exists, changes.counts) == (False, (1, 0, 1))


def test_history_goes_on_across_edits_of_the_wrapper(store):
    owner = next(OWNERS)
    record(store, owner, [{"id": "a", "price": 1}, {"id": "b", "price": 1}])
    record(store, owner, [{"id": "b", "price": 1}, {"id": "c", "price": 1}])
    last = record(
        store, owner, [{"id": name, "cost": cost, "note": "new"} for name, cost in zip("abc", (3, 1, 2), strict=True)]
    )
    assert [(one.kind, one.before) for one in store.changes(last)] == [("added", None), ("changed", {"cost": 1})]
    assert [row and row["cost"] for _, row in store.history(last, {"id": "a"})] == [1, None, 3]


def test_a_record_whose_name_spells_null_has_a_history(store):
    owner = next(OWNERS)
    for price in (1, 2):
        last = record(store, owner, [{"id": "annulled", "price": price}, {"id": "b", "price": 1}])
    assert [row and row["price"] for _, row in store.history(last, {"id": "annulled"})] == [1, 2]


def test_old_versions_go_and_secrets_never_come(store):
    owner, now = next(OWNERS), time.time()
    for age in (30, 20, 5, 2, 0):
        rows = [{"id": "a", "price": age, "link": "http://a.example/?key=hunter22"}]
        last = record(store, owner, rows, secrets=["hunter22"], time=now - age * 86400)
    store.set_keep_days(owner, 10)
    assert [row["price"] for one in store.versions(owner) for row in store.records(one)] == [0, 2, 5]
    assert next(store.records(last))["link"] == "http://a.example/?key=***"
    assert (store.clear(owner), store.versions(owner)) == (3, [])


@pytest.mark.parametrize(
    ("condition", "wanted"),
    [
        ("price fell by 10%", [0]),
        ("price fell", [0, 1]),
        ("price rose or change = added", [2]),
        ("old.price > 15 and price < 19", [0]),
        ("price changed and not price fell by 2", [1]),
        ("new price is empty", [3]),
    ],
)
def test_conditions_on_old_and_new_values(condition, wanted):
    changes = [Change("changed", {"price": price}, {"price": 20}) for price in (18, 19)]
    changes += [Change("added", {"price": 1}), Change("removed", {"price": 2})]
    test = parse_change_condition(condition, bucket(["price"]))
    assert [at for at, change in enumerate(changes) if test(change)] == wanted
