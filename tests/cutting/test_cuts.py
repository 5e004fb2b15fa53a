"""Cuts give the example's value, and the same value of another text."""

import re

import pytest

from studio.cutting import Part, cuts_for, list_in, parts_at, proposed_separators, spans_of, without_fixed_words
from studio.extract import clean


def test_a_whole_number_comes_before_part_of_another():
    assert spans_of("1.25 kg, 25 cm", "25") == [(9, 11), (2, 4)]


def test_a_value_is_found_whatever_its_white_space():
    assert spans_of("from 1\u00a0299 €", "1299€") == [(5, 12)]


@pytest.mark.parametrize("sign", ["$", "₩", "₽"])
def test_an_amount_in_any_currency_has_a_pattern_that_needs_no_context(sign):
    cuts = cuts_for(f"now {sign}12 each", f"{sign}12", "price")
    bare = [cut for cut in cuts if dict(cut.features).keys() == {"cut_open_left", "cut_open_right"}]
    assert [re.search(cut.pattern, f"3 for {sign}1,400")[1] for cut in bare] == [f"{sign}1,400"]


def test_a_list_is_split_at_each_of_its_separators():
    found = list_in("Woods: oak, pine and elm.", ["oak", "pine", "elm"])
    assert found.text == "oak, pine and elm"
    assert clean(["ash, yew and fir"], (found.step,)) == ["ash", "yew", "fir"]


def test_items_with_a_sentence_between_them_are_no_list():
    assert list_in("oak is harder than pine", ["oak", "pine"]) is None


def test_a_column_is_cut_at_the_separators_that_its_texts_share():
    texts = ["3 kB - Leeds", "12 kB - Stoke-on-Trent", "7 kB - York"]
    parts = parts_at(proposed_separators(texts))
    assert [clean([texts[1]], (part.step,)) for part in parts] == [["12 kB"], ["Stoke-on-Trent"]]


@pytest.mark.parametrize(("start", "prefix"), [("by", "by"), ("Seller:", "Seller:"), ("Cabin", "")])
def test_a_lead_or_label_goes_and_another_shared_word_stays(start, prefix):
    assert without_fixed_words(Part(), [f"{start} {name}" for name in ("Ann", "Tom", "Bo")]).prefix == prefix
