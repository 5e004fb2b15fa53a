"""No wrapper file or export holds a scraped value, and a wrapper works with its examples and without them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import studio
from studio import model, storage
from studio.exchange.export import KINDS, export
from studio.learn.markup import from_markup
from studio.storage import examples, limits
from studio.verify.scores.missed_values import missed_values
from tests.storage import people
from tests.storage.people import RECORDS, detail_page, leaks, list_page

FORMAT_1 = Path(__file__).parent / "format_1"  # Saved by version 0.1.0 from the pages of people.py.
MARKED_PAGE = studio.Page(people.MARKED)
WAYS_IN = {
    "learnt_list": (lambda: studio.learn([(list_page(), RECORDS[:2])]), list_page()),
    "learnt_detail": (lambda: studio.learn([(detail_page(), RECORDS[:1])], many=False), detail_page(1)),
    "discovered": (lambda: studio.discover([list_page()])[0], list_page()),
    "marked_up": (lambda: studio.Wrapper.of(from_markup(MARKED_PAGE)), MARKED_PAGE),
}


def saved(wrapper, folder):
    wrapper.save(folder / "people.wrapper.json")
    return folder / "people.wrapper.json"


@pytest.mark.parametrize("way", WAYS_IN)
@pytest.mark.parametrize("age", ["new", "format 1"])
def test_a_saved_file_holds_no_value_and_reads_the_same_records(way, age, tmp_path, move_to_another_computer):
    make, page = WAYS_IN[way]
    wrapper = make() if age == "new" else studio.load(FORMAT_1 / f"{way}.wrapper.json")
    path = saved(wrapper, tmp_path)
    first = path.read_text()
    assert leaks(first) == []
    move_to_another_computer()
    assert studio.load(path).extract(page).records == wrapper.extract(page).records != []
    assert saved(studio.load(path), tmp_path).read_text() == first


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_file_of_format_1_opens_whole(way):
    path = FORMAT_1 / f"{way}.wrapper.json"
    assert model.to_json(studio.load(path)) == json.loads(path.read_bytes())
    assert leaks(path.read_text())


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("way", ["learnt_list", "learnt_detail"])
def test_an_export_of_an_old_wrapper_holds_no_value(way, kind, tmp_path):
    paths = export(studio.load(FORMAT_1 / f"{way}.wrapper.json"), tmp_path, kind).paths
    assert leaks("".join(path.read_text() for path in paths)) == []


def test_the_ids_of_records_stay_out_even_if_no_value_spells_them(tmp_path):
    wrapper = studio.learn([(list_page(), [{"account": record["account"]} for record in RECORDS[:2]])])
    assert leaks(saved(wrapper, tmp_path).read_text()) == []


def test_a_label_stays_readable_and_masks_need_format_2(tmp_path):
    content = json.loads(saved(WAYS_IN["learnt_detail"][0](), tmp_path).read_bytes())
    assert content["buckets"][0]["children"][2]["memory"]["traits"]["before"] == "IBAN:"
    assert content["format"] == 2


@pytest.mark.parametrize("way", WAYS_IN)
def test_the_authors_computer_has_the_examples_wherever_the_file_is_moved(way, tmp_path):
    wrapper = WAYS_IN[way][0]()
    moved = saved(wrapper, tmp_path).rename(tmp_path / "moved.json")
    assert studio.load(moved) == wrapper


def test_repair_works_from_masks_and_shows_examples_only_to_the_author(tmp_path, move_to_another_computer):
    path, page = saved(WAYS_IN["learnt_list"][0](), tmp_path), people.redesigned_list_page()
    at_home = studio.repair(studio.load(path), page)
    move_to_another_computer()
    elsewhere = studio.repair(studio.load(path), page)
    assert at_home.records == elsewhere.records == RECORDS
    assert at_home.changes[1].old_values[0] == "Quillon Farrago"
    assert elsewhere.changes[1].old_values[0] == "Xxxxxxx Xxxxxxx"


def test_a_value_that_a_sample_page_still_shows_is_missed_by_its_mask():
    bucket = storage.public_copy(WAYS_IN["learnt_detail"][0]()).buckets[0]
    assert missed_values(bucket, RECORDS[0] | {"town": None}, detail_page()) == ["town"]
    assert missed_values(bucket, RECORDS[0], detail_page()) == []
    assert missed_values(bucket, RECORDS[1] | {"town": None}, detail_page(1)) == []


def test_learning_and_discovery_write_nothing_to_the_data_folder(studio_home):
    for make, _ in WAYS_IN.values():
        make()
    assert list(studio_home.iterdir()) == []


def test_the_examples_are_bounded_and_the_oldest_go_first(tmp_path, studio_home, monkeypatch):
    monkeypatch.setattr(limits, "EXAMPLE_BYTES", 500)
    for number in range(30):
        prop = model.Property(name=f"p{number}", css="b", memory=model.Memory(values=("Quillon",)))
        storage.save(model.Wrapper(buckets=(prop,)), tmp_path / f"{number}.json")
    with closing(sqlite3.connect(studio_home / examples.FILE)) as database:
        assert database.execute("SELECT sum(length(content)) FROM examples").fetchone()[0] <= 500
    first, last = (storage.read(tmp_path / f"{number}.json").buckets[0].memory.values[0] for number in (0, 29))
    assert first.startswith("~Xxxxxxx~") and last == "Quillon"


@pytest.mark.parametrize("fault", ["switched off", "damaged"])
def test_a_wrapper_is_saved_and_read_without_the_example_store(fault, tmp_path, studio_home, monkeypatch):
    if fault == "damaged":
        (studio_home / examples.FILE).write_text("no database" * 100)
    else:
        monkeypatch.setenv("STUDIO_EXAMPLES", "off")
    wrapper = studio.load(saved(WAYS_IN["learnt_detail"][0](), tmp_path))
    assert wrapper.extract(detail_page(2)).records == [RECORDS[2]]
    assert leaks(repr(wrapper)) == []


@given(
    st.sampled_from([" ", ", ", " &amp; ", " Tel: ", " | ", "<br>", "[[[ x ]]]", "{{{ for }}}", "<!-- Farrago -->"]),
    st.sampled_from(["Farrago", "12 Farrago Ä", "Farrago &lt;3", "<b title='Farrago>'>Farrago</b>", "Farrago ★ é"]),
    st.sampled_from([("<li>", "</li>"), ("", "\n")]),
)
def test_any_marked_up_sample_loses_its_values_and_matches_the_same(between, value, ends):
    plain = between.strip("[]{}")
    record = f"(((BEGIN))){ends[0]}(((name))){value}{between}(((town)))Wyvernmouth{ends[1]}(((END)))"
    page = studio.Page(f"{record}{ends[0]}Ada Quill{plain}Bath{ends[1]}")
    wrapper = studio.Wrapper.of(from_markup(page))
    public = studio.Wrapper.of(storage.public_copy(wrapper))
    assert leaks(public.buckets[0].grammar.sample) == []
    assert public.extract(page).records == wrapper.extract(page).records
