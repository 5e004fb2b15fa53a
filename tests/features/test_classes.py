import pytest

from studio.features import class_stems, is_generated, is_utility, semantic_classes
from studio.page import Page


@pytest.mark.parametrize(
    "name", ["css-1x7fq3z", "sc-bdVaJa", "kHjdWe", "_1a2b3c", "x1lliihq", "jsx-2841", "post-4711", ":r1:"]
)
def test_generated_names(name):
    assert is_generated(name)


@pytest.mark.parametrize(
    "name", ["price", "productTitle", "card__title", "h2-title", "lblPrice", "col-md-6", "J_ItemList", "ctl00_Main"]
)
def test_written_names(name):
    assert not is_generated(name)


@pytest.mark.parametrize(
    "name", ["mt-2", "md:flex", "col-md-6", "cursor-pointer", "whitespace-nowrap", "line-clamp-2", "top-0.5", "w-[3px]"]
)
def test_utility_classes(name):
    assert is_utility(name)


@pytest.mark.parametrize("name", ["price", "top-seller", "size-label", "content-title", "location", "duration"])
def test_classes_that_only_start_like_utilities(name):
    assert not is_utility(name)


def test_elements_of_one_kind_share_their_stems():
    page = Page(
        '<p class="price item3 odd mt-2 css-1x7fq3z Card_title__ofesi">'
        '<p class="price item4 even mt-2 css-9k2lm7q Card_title__a8Xk2">'
    )
    first, second = page.document.select("p")
    assert class_stems(first) == class_stems(second) == {"price", "item", "mt-", "Card_title__"}
    assert semantic_classes(first) == {"price", "item", "Card_title__"}
