"""A newcomer's slips in Python are told what to write."""

import pytest

import studio
from studio.api.wrapper import Wrapper
from tests.crawl.site import listing, rules, saved, wrapper

HTML = listing([1, 2], "https://shop.example/2")
WRAPPER = Wrapper.of(wrapper())


@pytest.mark.parametrize(
    "call",
    [
        WRAPPER.extract,
        WRAPPER.records,
        studio.discover,
        studio.next_link,
        studio.search_forms,
        lambda page: studio.repair(WRAPPER, page),
    ],
)
def test_a_text_in_place_of_a_page(call):
    with pytest.raises(studio.StudioError, match=r"not str; write studio\.Page"):
        call(HTML)


@pytest.mark.parametrize("sources", [studio.Page(HTML), [studio.Page(HTML)]])
def test_a_page_in_place_of_an_address(sources):
    with pytest.raises(studio.StudioError, match=r"not Page; wrapper\.extract"):
        studio.run(WRAPPER, sources)


def test_keywords_without_a_name():
    with pytest.raises(studio.StudioError, match="needs its name"):
        studio.run(WRAPPER, keywords=["sea"])


def test_repair_takes_a_file_as_run_does(tmp_path):
    page = studio.Page(HTML)
    assert studio.repair(saved(tmp_path, rules()), page).wrapper.extract(page).records == WRAPPER.extract(page).records
