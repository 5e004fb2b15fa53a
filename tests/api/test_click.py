"""`studio.click`."""

import pytest

import studio

PAGE = studio.Page(
    "<ul><li><a href=/1>Kettle</a><b>$4</b><li><a href=/2>Pot</a><b>$5</b><li><a href=/3>Pan</a><i>$6</i></ul>",
    url="https://shop.example/",
)


def test_each_click_adds_a_named_column():
    wrapper = studio.click(PAGE, "li a", "product")
    wrapper = studio.click(PAGE, "li a", "address", wrapper, attribute="href")
    assert wrapper.start == ("https://shop.example/",)
    assert wrapper.extract(PAGE).records[1] == {"product": "Pot", "address": "https://shop.example/2"}


def test_a_name_that_is_there_gains_an_example():
    wrapper = studio.click(PAGE, "b", "cost", studio.click(PAGE, "li a", "product"))
    assert [record["cost"] for record in studio.click(PAGE, "i", "cost", wrapper).extract(PAGE).records] == [4, 5, 6]


def test_a_second_name_for_a_value_keeps_the_first():
    wrapper = studio.click(PAGE, "li a", "label", studio.click(PAGE, "li a", "product"))
    assert wrapper.extract(PAGE).records[0] == {"product": "Kettle", "label": "Kettle"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("<p>", "p", "name"), "takes studio.Page objects"),
        ((PAGE, "table", "name"), "nothing on the page matches 'table'"),
        ((PAGE, "li[", "name"), "selector"),
        ((PAGE, "a", ""), "name"),
        ((PAGE, "a", None), "name as a text"),
        ((PAGE, "a", "name", "shop.json"), "studio.load"),
        ((PAGE, "a", "name", None, "title"), "no value in the attribute 'title'"),
    ],
)
def test_a_wrong_call_says_why(arguments, cause):
    with pytest.raises(studio.StudioError, match=cause):
        studio.click(*arguments)
