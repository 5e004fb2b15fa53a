import pytest

from studio.page import Page, hidden_elements, is_hidden, is_shown
from studio.page import visibility as table

HIDDEN = [
    "hidden",
    'style="color: red; DISPLAY : none !important"',
    'style="visibility:hidden"',
    'style="position:absolute; left: -9999px"',
    'class="price VisuallyHidden_root__x7"',
    'class="sr-only focus:not-sr-only"',
    *(f'style="{style}"' for style in table.HIDING_STYLES + table.SCREEN_READER_STYLES),
    *(f'class="a {name}"' for name in sorted({*table.HIDING_CLASSES, *table.SMALL_SCREEN_CLASSES})),
    *(f'class="a {name}"' for name in table.SCREEN_READER_CLASSES),
]
SHOWN = [
    'aria-hidden="true"',
    'class="hidden md:inline"',
    'class="d-none d-lg-block"',
    'class="hidden-xs overflow-hidden"',
    'style="overflow:hidden; backface-visibility:hidden; border:none; margin-left:-9999px"',
]


@pytest.mark.parametrize("attributes", HIDDEN + SHOWN)
def test_every_way_of_asking_agrees(attributes):
    body = Page(f"<p><span {attributes}><b>x</b></span>").document.select_one("body")
    span, hidden = body.select_one("span"), attributes in HIDDEN
    assert is_hidden(span) == hidden
    assert not is_hidden(span[0])
    assert is_shown(span[0][0]) != hidden
    assert hidden_elements(body) == ([span] if hidden else [])
