import pytest

import studio

LOGIN = "<form action=/login method=post><input name=user><input type=password name=p></form>"


def found(html):
    return [(form.index, form.query_field) for form in studio.search_forms(studio.Page(html))]


@pytest.mark.parametrize(
    ("html", "field"),
    [
        ("<form><input name=q></form>", "q"),
        ("<form method=post><input name=x><button>Найти</button></form>", "x"),
        ("<form role=search><input name=zip><input name=words placeholder=Keywords></form>", "words"),
        ("<table><form action=/suche><tr><td><input name=was></td></tr></form></table>", "was"),
        ("<form id=f></form><input form=f type=search name=n>", "n"),
    ],
)
def test_a_search_form_and_its_query_field(html, field):
    assert found(LOGIN + html) == [(1, field)]


@pytest.mark.parametrize(
    "html",
    [
        LOGIN,
        "<form><input name=email><button>Subscribe</button></form>",
        "<form action=/contact><input name=subject><textarea name=text></textarea></form>",
        "<form action=/search><select name=sort><option>a</select></form>",
    ],
)
def test_other_forms_are_left_out(html):
    assert found(html) == []
