import json
from dataclasses import replace

import pytest

import studio
from studio import storage
from studio.demo.site import SampleSite
from studio.fetch import LocalSecrets
from studio.fetch.pages import fetch_page
from studio.model import Action, Browsing, Keyword, Rule, Search
from tests.cli.test_check import call, files  # noqa: F401
from tests.repair.list_pairs import DOCUMENTS, TWO_DATES, drawn, learnt
from tests.verify.shop import WRAPPER, books, html_of

pytestmark = pytest.mark.usefixtures("files")


def records_of(path):
    return studio.load(path).extract(studio.Page.from_file("new.html")).records


def test_nothing_is_replaced_until_it_is_accepted_and_the_old_version_is_kept(tmp_path):
    before = (tmp_path / "books.json").read_bytes()
    shown = call("repair", "books.json", "new.html", "--old", "good.html")
    assert all(
        part in shown.output for part in (".price", "cost", books(1)[0]["price"], books(2)[0]["price"], "% sure")
    )
    assert (shown.exit_code, (tmp_path / "books.json").read_bytes()) == (0, before)
    call("repair", "books.json", "new.html", "--old", "good.html", "--yes")
    assert records_of("books.json") == books(2)
    assert (tmp_path / "books.old1.json").read_bytes() == before


def test_by_default_it_repairs_on_the_page_that_the_last_run_stumbled_on():
    call("run", "books.json", "good.html")
    call("run", "books.json", "new.html")
    assert call("repair", "books.json", "-o", "mended.json").exit_code == 0
    assert records_of("mended.json") == books(2)


def test_what_is_not_found_sets_the_exit_status(tmp_path):
    (tmp_path / "bare.html").write_text(html_of(books(2), '<li><h3><a href="{link}">{title}</a></h3></li>'))
    result = call("repair", "books.json", "bare.html", "--old", "good.html", "--json")
    lost = [change["trail"][-1] for change in json.loads(result.stdout) if change["outcome"] == "lost"]
    assert (result.exit_code, lost) == (1, ["author", "price"])


def test_a_missing_page_is_named():
    result = call("repair", "books.json", "gone.html")
    assert (result.exit_code, "gone.html" in result.stderr) == (2, True)


def test_a_live_redesign_is_noticed_and_repaired():
    with SampleSite() as site:
        [wrapper, *_] = studio.discover([fetch_page(f"{site.url}books")])
        storage.save(replace(wrapper, start=(f"{site.url}books",)), "live.json")
        before = call("run", "live.json", "--delay", 0).stdout
        site.redesigned = True
        assert call("check", "live.json", "--run").exit_code == 1
        assert call("repair", "live.json", "--yes").exit_code == 0
        assert call("run", "live.json", "--delay", 0).stdout == before
        assert call("check", "live.json").exit_code == 0


def test_another_candidate_is_shown_and_can_be_chosen(tmp_path):
    page, rows = drawn(TWO_DATES, 24)
    (tmp_path / "new.html").write_text(page.content)
    storage.save(learnt(DOCUMENTS), "documents.json")
    assert "date=1" in call("repair", "documents.json", "new.html").output
    assert call("repair", "documents.json", "new.html", "--choose", "date=1", "--yes").exit_code == 0
    assert studio.load("documents.json").extract(page, raw=True).records == rows
    assert call("repair", "documents.json", "new.html", "--choose", "date").exit_code == 2


def test_the_steps_of_a_login_and_a_sequence_are_repaired(serve, monkeypatch):
    sign_in = "<form onsubmit=\"document.cookie='in='+f2.value;location='/';return false\"><input name=f2 type=password><button>Go</button>"
    shows = "document.querySelector('ul.books').hidden = !document.cookie.includes('in=sesame')"
    listing = html_of(books(1), holder=f'<button onclick="{shows}">Show books</button><ul class=books hidden>{{}}</ul>')
    site = serve({"/in": sign_in, "/": listing})
    monkeypatch.setattr(LocalSecrets, "get", lambda *_: "sesame")
    login = (
        Action(do="go", text=f"{site.url}/in"),
        Action(do="type", css="#pw", secret="password", seconds=1),
        Action(do="click", css="#in", label="Sign in", seconds=1),
    )
    steps = (Action(do="click", css="#show", label="Show books", seconds=1),)
    wrapper = replace(WRAPPER, start=(f"{site.url}/",), browser=True, sequence=steps, browsing=Browsing(login=login))
    storage.save(wrapper, "steps.json")
    done = call("repair", "steps.json", "--yes", "--json")
    assert done.exit_code == 0, done.output
    changes = json.loads(done.stdout)
    assert [one["name"] for one in changes if one["outcome"] != "kept"] == ["login step 2", "login step 3", "step 1"]
    assert [record["title"] for record in studio.run("steps.json")] == [book["title"] for book in books(1)]


@pytest.mark.parametrize(("front", "outcome"), [("/", "repaired"), ("/gone", "unchecked")])
def test_a_search_form_is_repaired_on_its_own_page(serve, front, outcome):
    site = serve({"/": '<form role=search action="/find"><input name=term></form>', "/find": html_of(books(1))})
    search = Search(url=site.url + front, form=Rule(css="#old"), keywords=(Keyword(name="words", field="q"),))
    storage.save(replace(WRAPPER, search=search), "search.json")
    changes = json.loads(call("repair", "search.json", f"{site.url}/find", "--yes", "--json").stdout)
    assert [change["outcome"] for change in changes if change["outcome"] != "kept"] == [outcome]
    assert storage.read("search.json").search.keywords[0].field == ("term" if outcome == "repaired" else "q")
