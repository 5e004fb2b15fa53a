import pytest

from studio.page import Page
from studio.page.forms import form_controls


@pytest.mark.parametrize(
    ("html", "owned"),
    [
        ("<input name=x><form><input name=a></form><input name=y>", ["a"]),
        ("<form><input type=hidden name=a></form><input name=y>", ["a"]),
        ("<input name=a form=f><form id=f><input name=x form=g><input name=y form=''></form>", ["a"]),
        ("<p>é😀\r\n\r\n<table><form><tr><td><input name=a></tr></form><tr><td><input name=x></table>", ["a"]),
        ("<div><form><input name=a></div><select name=b></select></FORM ><form><input name=c>", ["ab", "c"]),
    ],
)
def test_a_control_belongs_to_the_form_that_a_browser_gives_it(html, owned):
    forms = form_controls(Page(html.encode()))
    assert ["".join(control.attr("name") for control in controls) for controls in forms.values()] == owned


def test_windows_line_ends_do_not_shift_the_end_of_a_form():
    page = Page("\r\n" * 99 + "<table><form><tr><td><input name=a></form><input name=x></table>")
    assert [len(controls) for controls in form_controls(page).values()] == [1]
