"""Search forms and steps are found again by their labels and roles, and never by a guess."""

import pytest

from studio.extract import finder
from studio.model import Action, Keyword, Rule, Search, Wrapper
from studio.page import Page
from studio.repair import repair_search, repaired_step

KEYWORDS = (Keyword(name="words", field="q"), Keyword(name="town"))
SEARCHING = Wrapper(search=Search(url="https://shop.example/", form=Rule(css="#find"), keywords=KEYWORDS))
NEWSLETTER = '<form action="/subscribe"><input name="email"><button>Subscribe</button></form>'
LOGIN = Page(
    '<form role=search><input name="s"><button>Search</button></form><a href="/x">Delete saved order</a>'
    '<form><input name="f1"><input name="f2" type="password"><button name="go">Continue</button></form>'
    '<button name="all">Show all</button>'
)


def test_a_search_gets_its_new_form_and_fields():
    page = Page(f'{NEWSLETTER}<form role=search><input name="term"><label>Town <input name="f7"></label></form>')
    new, [change] = repair_search(SEARCHING, page)
    assert [(one.name, one.field) for one in new.search.keywords] == [("words", "term"), ("town", "f7")]
    assert finder(new.search.form).first(page.document).attr("role") == "search"
    assert change.outcome == "repaired"


def test_a_working_search_stays_and_a_missing_one_is_reported():
    assert repair_search(SEARCHING, Page("<form id=find><input name=q><input name=town></form>")) == (SEARCHING, [])
    same, [change] = repair_search(SEARCHING, Page(NEWSLETTER))
    assert (same, change.outcome) == (SEARCHING, "lost")


@pytest.mark.parametrize(
    ("action", "name"),
    [
        (Action(do="type", css="#user", secret="user"), "f1"),
        (Action(do="type", css="#pw", secret="password"), "f2"),
        (Action(do="click", css=".more", label="Show all"), "all"),
        (Action(do="click", css=".order", label="Order"), None),
    ],
)
def test_a_step_gets_the_one_target_that_it_can_mean(action, name):
    new = repaired_step(action, LOGIN)
    assert (new and finder(new).first(LOGIN.document).attr("name")) == name


def test_a_password_never_goes_into_a_field_that_shows_it():
    assert repaired_step(Action(do="type", css="#pw", secret="password"), Page('<input name="password">')) is None


def test_a_click_after_typing_sends_that_form():
    typed = LOGIN.document.select_one("[name=f2]")
    new = repaired_step(Action(do="click", css="#in", label="Sign in"), LOGIN, typed)
    assert finder(new).first(LOGIN.document).attr("name") == "go"
