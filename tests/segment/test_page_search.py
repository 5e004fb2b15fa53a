"""The lists that are found on a page without examples."""

import pytest

import studio
from studio.discover.settings import HEURISTIC_NAMES
from studio.segment.features.query_words import keywords_of
from studio.segment.features.salience import HEURISTICS
from tests.discover.pages import CARD, PLACES, PLANTS, column, columns, each, framed, records
from tests.segment.page_layouts import BANNER, LISTS, NO_LISTS


@pytest.mark.parametrize("body", LISTS.values(), ids=LISTS)
def test_finds_the_records(body):
    found = columns(records(framed(body)))
    assert PLANTS[:6] in found
    assert PLACES[:6] in found


def test_three_records_are_enough_and_two_are_not():
    assert column(records(framed(f"<ul>{each(CARD, 3)}</ul>")), "title") == PLANTS[:3]
    assert studio.discover([framed(f"<ul>{each(CARD, 2)}</ul>")]) == []


@pytest.mark.parametrize("body", NO_LISTS.values(), ids=NO_LISTS)
def test_a_page_with_no_list_gets_no_proposal(body):
    assert studio.discover([framed(body)]) == []


@pytest.mark.parametrize(
    "content", ["", "plain words", "<frameset><frame></frameset>", "<div>" * 5000 + "deep", "<br>" * 5000], ids=range(5)
)
def test_odd_pages_get_none_either(content):
    assert studio.discover([studio.Page(content)]) == []


def test_other_lists_follow_the_best():
    news = "<ol>" + each('<li><a href="/news/{n}">Open day at {place}</a> <i>2024-05-0{n}</i></li>', 3) + "</ol>"
    page = framed(f"{news}<ul>{each(CARD, 8)}</ul>")
    assert [len(wrapper.extract(page).records) for wrapper in studio.discover([page])] == [8, 3]


LONG = (
    "<div>"
    + each('<div><h4><a href="/n/{n}">{place}</a></h4><p>' + "Damp shade suits most ferns. " * 6 + "</p></div>", 3)
    + "</div>"
)


@pytest.mark.parametrize(
    ("heuristic", "count"),
    [("fan-out", 9), ("content-size", 3), ("tag-count", 9), ("repeated-paths", 9), ("link-pattern", 9)],
)
def test_each_heuristic_chooses_by_its_own_measure(heuristic, count):
    assert len(records(framed(f"{LONG}<ul>{each(CARD, 9)}</ul>"), heuristics=heuristic)) == count


def test_keywords_choose_between_like_lists_and_lose_no_record():
    page = framed(f"<ul>{each(CARD, 4)}</ul><ol>{each(CARD, 4, 4)}</ol>")
    assert column(records(page, keywords="fern anemone"), "title") == PLANTS[:4]
    assert column(records(page, keywords="robin myrtle"), "title") == PLANTS[4:8]


def test_keywords_are_read_from_the_address_or_the_search_box():
    assert keywords_of(framed("", url="https://shop.example/?q=Lady+Fern&page=2")) == ("lady", "fern")
    assert keywords_of(framed('<input name=w value="moss">')) == ("moss",)


def test_heuristics_are_checked():
    assert tuple(HEURISTICS) == HEURISTIC_NAMES
    with pytest.raises(studio.StudioError, match="no heuristic 'luck'; choose from fan-out"):
        studio.discover([framed("")], heuristics="luck")


def test_the_wrapper_outlasts_new_adverts_and_a_new_frame(tmp_path):
    studio.discover([framed(f"<ul>{each(CARD)}</ul>")])[0].save(tmp_path / "plants.json")
    card = CARD.replace("<h3>", "<em>New</em><h3>")
    later = framed(f"{BANNER}<section><ul>{each(card, 2, 6)}<li>{BANNER}</li>{each(card, 2, 8)}</ul></section>")
    found = studio.load(tmp_path / "plants.json").extract(later).records
    assert (column(found, "title"), column(found, "grower")) == (PLANTS[6:10], PLACES[6:10])


def test_a_long_list_comes_back_whole_with_its_rare_column():
    rows = (
        f'<li><a href="/p/{n}">Plant {n}</a>{"<em class=note>rare</em>" * (n in (777, 1501))}</li>' for n in range(2000)
    )
    found = records(framed(f"<ul>{''.join(rows)}</ul>"))
    assert column(found, "title") == [f"Plant {n}" for n in range(2000)]
    assert [n for n, record in enumerate(found) if record["note"]] == [777, 1501]


@pytest.mark.parametrize(("pages", "cause"), [([], "at least one page"), ("<p>", "studio.Page objects, not str")])
def test_wrong_calls_are_named(pages, cause):
    with pytest.raises(studio.StudioError, match=cause):
        studio.discover(pages)
