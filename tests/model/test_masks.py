from hypothesis import given
from hypothesis import strategies as st

from studio.model.masks import find, is_mask, masked, matches, shown, unmasked


@given(st.text(min_size=1))
def test_a_mask_has_no_letter_or_digit_of_its_text_and_still_fits_it(text):
    mask = masked(text)
    assert is_mask(mask) and masked(mask) == mask and matches(mask, text)
    assert set(filter(str.isalnum, shown(mask))) <= set("Xx0")


@given(st.integers(1000, 9999), st.sampled_from(["{}", "Your balance is {} euros", "DE{}"]))
def test_no_number_can_be_guessed_from_its_mask(number, sentence):
    assert masked(sentence.format(number)) == masked(sentence.format(1234))


def test_a_short_word_has_no_digest_and_a_longer_one_has():
    assert masked("Yes") == masked("Bob") == "~Xxx~"
    assert not matches(masked("Quillon"), "Farrago")


def test_a_mask_stands_only_for_the_one_text_that_it_fits():
    remembered = [masked("Oak desk"), masked("Item 1"), masked("Gone"), "readable"]
    assert unmasked(remembered, ["Elm desk", "Oak desk", "Item 1", "Item 2"]) == ["Oak desk", "readable"]


def test_a_remembered_text_is_found_as_whole_words():
    for remembered in ("Ada Quill", masked("Ada Quill")):
        assert find(remembered, "Eve Marsh and Ada Quill wrote it") == "Ada Quill"
        assert find(remembered, "Ada Quillon") is None
