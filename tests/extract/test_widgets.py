"""What is read as a rating, a boolean or a choice, and what is not."""

import pytest

import studio
from studio.extract import widget_of
from studio.page import visible_text


def element(html):
    return studio.Page(f"<div id=it>{html}</div>").document.select_one("#it")


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<i class='a-icon a-star-small-4-5'></i>", "4.5"),
        ("<span class=allstar45></span>", "4.5"),
        ("<span aria-label='4,7 von 5 Sternen'></span>", "4.7"),
        ("<p class=stars><b style='width:100%'></b><b style='width:87%'></b></p>", "4.35"),
        ("<i class=star></i><i class=star></i><i class=star-half></i><i class=star-o></i><i class=star-o></i>", "2.5"),
        ("★★★½☆", "3.5"),
        ("☆☆☆☆☆", "0"),
    ],
)
def test_a_rating_keeps_its_fraction(html, text):
    assert widget_of(element(html)) == ("rating", text)


@pytest.mark.parametrize(
    "html",
    [
        "<span class=progress style='width: 80%'></span>",
        "<span aria-label='Slide 2 of 5'></span>",
        "<span class='justify-start gap-x-2 no-wrap'></span>",
        "<i class='star s1x'></i><i class='star s1x'></i><i class='star zq'></i>",
        "<i class=fa-check></i><i class=fa-times></i>",
        "<img src=/red-check-flannel-shirt-for-men.jpg>",
        "<input type=password value=secret><input type=hidden value=token>",
        "<i class=fa-check></i> Wifi",
    ],
)
def test_other_markup_is_no_widget(html):
    assert widget_of(element(html)) is None


CONTROL_TEXTS = {
    "Size <button>XL</button>": "Size XL",
    "<button>Read more</button>": "Read more",
    "Reports<a class=headerlink href='#reports'>¶</a>": "Reports",
    "<a href='#reports'>#</a> Reports": "Reports",
    "See <a href='#four'>§ 4</a> and <a href='/law'>§</a>": "See § 4 and §",
    "AB-12 <button class=x> Copy </button>": "AB-12",
    "Fine. <a class='btn' href=#>Read more…</a>": "Fine.",
    "Size <select><option>S<option>M</select>": "Size S",
    "Size <select multiple><option>S<option selected>M<option selected>L</select>": "Size M L",
    "<p>Warm<b>...</b> <i class=d-none>but fine</i></p>": "Warm but fine",
    "<p><b>Road closed for works in </b> <i hidden>Road closed for works in May.</i><a href=#>...</a></p>": (
        "Road closed for works in May."
    ),
    "<p><b>Road closed for works in…</b><i class=d-none>Road closed for works in May</i></p>": "Road closed for works in May",
    "<b>12</b><i hidden>12000</i>": "12",
    "Shut <b hidden>Road closed for works in</b><i hidden>Road closed for works in May</i>": "Shut",
}


@pytest.mark.parametrize(("html", "text"), CONTROL_TEXTS.items())
def test_a_text_leaves_out_what_only_operates_the_page(html, text):
    assert visible_text(element(html)) == text


def test_an_icons_size_is_no_cross():
    assert widget_of(element("<i class='fa fa-check fa-2x'></i>")) == ("boolean", "true")
