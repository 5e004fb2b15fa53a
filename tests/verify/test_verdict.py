from dataclasses import replace
from importlib.metadata import EntryPoint

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio import model
from studio.errors import StudioError
from studio.features import remember
from studio.page import Page
from studio.verify.history.store import Store
from studio.verify.recording import Recorder
from studio.verify.rules import Condition, parse_rules, rule_sentences
from studio.verify.verdict import accept_as_normal, verdict_of
from tests.verify.shop import CARD, WRAPPER, books, page_of, record_run

NO_PRICE = CARD.replace('class="price"', 'class="cost"')


@pytest.fixture
def known(store):
    for seed in range(3):
        assert record_run(store, page_of(books(seed))).state == "healthy"
    return store


def swapped(records, one, other):
    return [record | {one: record[other], other: record[one]} for record in records]


def test_there_is_no_verdict_before_a_run(store):
    assert verdict_of(store, "books").state == "unknown"


@settings(max_examples=15)
@given(st.integers(0, 999), st.integers(1, 30), st.integers(1, 30))
def test_new_content_is_no_change(tmp_path_factory, seed, before, after):
    store = Store(tmp_path_factory.mktemp("history") / "history.sqlite")
    record_run(store, page_of(books(seed, before)))
    assert record_run(store, page_of(books(seed + 1, after))).state == "healthy"


def test_a_lost_property_is_a_change_and_is_named(known):
    verdict = record_run(known, page_of(books(5), NO_PRICE))
    assert verdict.state == "changed"
    assert "'price' is filled in 0% of records, usually in 100%" in str(verdict)


def test_an_unrecognised_page_is_a_change_and_the_one_to_repair_on(known):
    verdict = record_run(known, page_of(books(1)), Page("<p>All new</p>"))
    assert (verdict.state, verdict.run.suspect) == ("changed", "/books/2")


@pytest.mark.parametrize("pair", [("title", "price"), ("title", "author"), ("author", "price")])
def test_swapped_columns_are_a_change(known, pair):
    verdict = record_run(known, page_of(swapped(books(5), *pair)))
    assert verdict.state == "changed"
    assert verdict.run.scores["shape"].value < 30


def test_values_that_are_no_longer_of_their_type_are_a_change(store):
    data = model.to_json(WRAPPER)
    data["buckets"][0]["children"][2]["type"] = "money"
    wrapper = model.from_json(data)
    verdict = record_run(store, page_of([book | {"price": "Ask us"} for book in books(1)]), wrapper=wrapper)
    assert "12 values are not of their property's type" in str(verdict)


def test_the_wrappers_memory_serves_until_there_is_a_history(store):
    wrapper = remember(WRAPPER, page_of(books(1)))
    assert record_run(store, page_of(books(2), NO_PRICE), wrapper=wrapper).state == "changed"
    assert record_run(store, page_of(books(2)), wrapper=wrapper).state == "healthy"


def test_one_missing_value_is_a_change_only_where_the_page_still_has_it(store):
    def page(title, part):
        return Page(f"<title>{title}</title><h1>{title}</h1>{part}")

    children = [{"name": "title", "css": "h1"}, {"name": "part", "css": ".part"}]
    wrapper = model.from_json({"format": 1, "buckets": [{"name": "item", "children": children}]})
    stated = '<meta itemprop="mpn" content="{0}"><i class="{1}">{0}</i>'
    wrapper = remember(wrapper, page("An oak desk with three drawers", stated.format("AB-12", "part")))
    pages = [
        page("A pine shelf with no drawers", "<meta><i></i>"),
        page("A pine shelf with no drawers", stated.format("QX-88", "code")),
        page("An oak desk with three drawers", "<meta><i>AB-12</i>"),
    ]
    assert [record_run(store, one, wrapper=wrapper).run.scores["agreement"].value for one in pages] == [100, 0, 0]


def test_searches_with_no_hits_are_no_change_and_hide_none(known):
    search = {"keywords": [{"q": "zebra"}]}
    record_run(known, page_of(books(1)), query=search)
    assert {record_run(known, page_of([]), query=search).state for _ in range(4)} == {"healthy"}
    record_run(known, page_of(books(5), NO_PRICE))
    assert record_run(known, page_of([]), query=search).state == "changed"


def test_a_list_that_stays_empty_is_a_change(known):
    assert [record_run(known, page_of([])).state for _ in range(3)] == ["healthy", "healthy", "changed"]


def test_one_network_fault_is_no_change_but_three_are_reported(known):
    assert [record_run(known, None).state for _ in range(3)] == ["healthy", "healthy", "unreachable"]
    assert record_run(known, page_of(books(7))).state == "healthy"


def test_lost_paging_is_a_change_unless_the_run_was_cut_short(store):
    record_run(store, *(page_of(books(seed)) for seed in range(5)))
    for _ in range(3):
        assert record_run(store, page_of(books(0)), complete=False).state == "healthy"
        assert record_run(store, page_of(books(0)), None).state == "healthy"
    record_run(store, page_of(books(0)))
    assert "a list of 5 pages ends after one full page" in str(record_run(store, page_of(books(0))))


def test_lost_lists_show_among_many_detail_pages(store):
    recorder = Recorder(WRAPPER, {})
    recorder.add("ok", books(1))
    recorder.add("unrecognised")
    for _ in range(50):
        recorder.add("ok", followed=True)
    assert recorder.finish(store).run.scores["recognised"] == (50, "1 of 2 pages were not recognised")


def test_bad_runs_never_become_the_baseline(known):
    assert {record_run(known, page_of(books(seed), NO_PRICE)).state for seed in range(25)} == {"changed"}


def test_the_user_can_accept_a_change_as_normal(known):
    record_run(known, page_of(books(5), NO_PRICE))
    accept_as_normal(known, "books")
    assert verdict_of(known, "books").state == "healthy"
    assert record_run(known, page_of(books(6), NO_PRICE)).state == "healthy"


def test_pages_that_are_never_recognised_can_be_accepted_too(store):
    pages = page_of(books(1)), Page("<p>A gift card</p>")
    assert record_run(store, *pages).state == "changed"
    accept_as_normal(store, "books")
    assert {record_run(store, *pages).state for _ in range(4)} == {"healthy"}


def test_edited_rules_start_a_new_baseline(known):
    bucket = WRAPPER.buckets[0]
    edited = replace(bucket, children=(replace(bucket.children[0], css=".price"),))
    assert record_run(known, page_of(books(1)), wrapper=replace(WRAPPER, buckets=(edited,))).state == "healthy"


def test_a_rule_waits_for_its_runs_and_needs_all_its_conditions(known):
    known.configure("books", {"rules": "count < 50 for 3 and fill < 80"})
    few, poor = page_of(books(1, 4)), page_of(books(1, 4), NO_PRICE)
    states = [record_run(known, page).state for page in (poor, poor, few, poor)]
    assert states == ["healthy", "healthy", "healthy", "changed"]


def test_a_wrappers_settings_go_before_those_for_all(known):
    known.configure("*", {"off": "fill"})
    assert record_run(known, page_of(books(5), NO_PRICE)).state == "healthy"
    known.clear()
    known.configure("books", {"off": "paging"})
    record_run(known, page_of(books(1)))
    assert record_run(known, page_of(books(5), NO_PRICE)).state == "changed"


def test_a_property_can_be_ignored(known):
    known.configure("books", {"ignore": "price"})
    assert record_run(known, page_of(books(5), NO_PRICE)).state == "healthy"


def cheap(run, baseline):
    return 100 * sum(record["price"] < "$5" for record in run.records) / run.count


def test_an_installed_test_is_scored_and_one_that_fails_says_so(store, monkeypatch):
    entry = EntryPoint("cheap", f"{__name__}:cheap", "studio.tests")
    monkeypatch.setattr("importlib.metadata.entry_points", lambda group, name: [entry] * (name == "cheap"))
    store.configure("*", {"rules": "cheap < 60"})
    records = [book | {"price": price} for book, price in zip(books(1), ["$1", "$2", "$9", "$9"], strict=False)]
    assert record_run(store, page_of(records)).reasons == ("the test 'cheap' gives 50 of 100",)
    assert "the test itself failed" in str(record_run(store, page_of(records, NO_PRICE)))


def test_rules_read_as_sentences():
    assert rule_sentences("count < 50 for 3 and cheap < 80; results < 50") == [
        "There are under 50% of the usual number of records in 3 runs in a row, and the test 'cheap' gives under 80.",
        "A list that had records has none.",
    ]


def test_rules_are_read_as_people_type_them():
    assert parse_rules(" Count<50  for 3 runs AND fill <80\r\nshape < 9 or paging<1;") == (
        (Condition("count", 50, 3), Condition("fill", 80)),
        (Condition("shape", 9),),
        (Condition("paging", 1),),
    )


@given(st.text(alphabet="abcdfnor <;0123\n", max_size=30))
def test_any_text_is_rules_or_a_clear_error(text):
    try:
        assert all(0 < condition.under <= 100 for rule in parse_rules(text) for condition in rule)
    except StudioError as error:
        assert "'" in str(error)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("rules", "count > 5", "is no condition"),
        ("rules", "cuont < 5", "no test called 'cuont'"),
        ("rules", "count < 500", "from 1 to 100"),
        ("rules", "count < 5 for 99", "1 to 20 runs"),
        ("rules", ";", "holds no rule"),
        ("keep_days", "-1", "whole number"),
        ("email", "a@b\nBcc: c@d", "must be an address"),
        ("webhook", "file:///x", "http"),
        ("colour", "red", "no setting called 'colour'"),
    ],
)
def test_a_wrong_setting_is_named_and_nothing_is_set(store, name, value, cause):
    with pytest.raises(StudioError, match=cause):
        store.configure("*", {"off": "paging", name: value})
    assert store.configured() == {}
