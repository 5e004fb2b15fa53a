import os
import time
from email import message_from_bytes

import pytest

import studio
from studio.crawl.search.submission import submission
from studio.fetch.request import Request
from tests.crawl.site import Reply, listing, numbers, redirect, wrapper

pytestmark = pytest.mark.filterwarnings("ignore::studio.api.running.RunWarning")
FORM = """<form action="/find" role="search"><input type="search" name="q"><input type="hidden" name="in" value="all">
<select name="shelf"><option value="">Any<option value="1">One<option value="2">Two</select><button>Search</button></form>"""


def searching(site, *keywords, **more):
    keywords = list(keywords or [{"name": "words", "field": "q"}])
    return wrapper(search={"url": site.url + "/", "form": {"css": "form"}, "keywords": keywords} | more)


def sent(markup, values, content_type=None):
    page = studio.Page(markup, "http://shop.example/a/page?old=1", content_type)
    return submission(page.document.select_one("form"), page, values, Request(""))


@pytest.fixture
def site(serve):
    return serve({"/": FORM, "/find": lambda hit: listing([hit.query["q"] + hit.query["shelf"]])})


def test_get_with_hidden_fields(site):
    assert numbers(studio.run(searching(site), keywords=[{"words": "7"}, {"Words": 8}])) == [7, 8]
    assert "/find?q=7&in=all&shelf=" in site.paths
    assert numbers(studio.run(searching(site), keywords={"words": [5, 6, 5]})) == [5, 6]


def test_each_option_of_a_drop_down(site):
    rules = searching(site, {"name": "q"}, {"name": "shelf", "each": True})
    records = list(studio.run(rules, keywords=[{"q": "7"}, {"q": "8", "shelf": "two"}], source=True))
    assert numbers(records) == [71, 72, 82]
    assert [record["keyword_shelf"] for record in records] == ["1", "2", "two"]


def test_a_wrapper_with_no_search_uses_the_start_pages_form(site):
    for name in ("q", "title"):
        assert numbers(studio.run(wrapper(), site.url + "/", keywords={name: "7"})) == [7]
    assert list(run := studio.run(wrapper(), site.url + "/", keywords={"colour": "7"})) == []
    assert run.problems[0].cause == "has no form with the fields colour; it has: q, in, shelf"


def test_keywords_in_an_address_stay_one_value(serve):
    site = serve({"/find": listing([1])})
    list(studio.run(wrapper(search={"url": site.url + "/find?q={words}&x=1"}), keywords={"words": "a&b=é /[1-2]"}))
    assert [hit.query for hit in site.hits[1:]] == [{"q": "a&b=é /[1-2]", "x": "1"}]


def test_mistakes_in_keywords_are_named(site):
    with pytest.raises(studio.StudioError, match="no keyword 'wrods'; the wrapper has words"):
        studio.run(searching(site), keywords={"wrods": "x"})
    with pytest.raises(studio.StudioError, match="'words' has no value"):
        studio.run(searching(site))


def test_keyword_file(site, tmp_path):
    (path := tmp_path / "words.csv").write_bytes(b"\xef\xbb\xbfMy searches\r\nNote;WORDS\r\nx;7\r\n;\r\ny;8\r\n")
    assert numbers(studio.run(searching(site), keywords=path)) == [7, 8]
    path.write_text("7\n8\n")
    with pytest.raises(studio.StudioError, match="first line must name the keywords"):
        studio.run(searching(site), keywords=path)


@pytest.mark.parametrize("cookies", [None, {"session": "mine"}])
def test_posts_with_single_use_tokens_do_not_mix(serve, cookies):
    tokens = {}

    def form(hit):
        session = hit.headers.get("Cookie") or f"session={os.urandom(4).hex()}"
        token = tokens[session] = os.urandom(4).hex()
        time.sleep(0.01)
        page = f'<form method=post action=/find><input name=q><input type=hidden name=t value="{token}"></form>'
        return Reply(page, headers={"Set-Cookie": session})

    def find(hit):
        return listing([hit.form["q"]]) if tokens.pop(hit.headers["Cookie"], None) == hit.form["t"] else Reply("", 403)

    rows = [{"words": n} for n in range(8)]
    assert numbers(studio.run(searching(serve({"/": form, "/find": find})), keywords=rows, cookies=cookies)) == [
        *range(8)
    ]


def test_results_that_the_site_keeps_in_a_session_are_paged_apart(serve):
    def results(hit):
        number, page = hit.headers["Cookie"].removeprefix("q="), hit.query.get("page", "1")
        return listing([number + page], page == "1" and "/results?page=2")

    pages = {"/": "<form method=post action=/find><input name=q></form>", "/results": results}
    site = serve(pages | {"/find": lambda hit: redirect("/results", 303, **{"Set-Cookie": f"q={hit.form['q']}"})})
    assert numbers(studio.run(searching(site), keywords=[{"words": n} for n in (1, 2, 3)])) == [11, 12, 21, 22, 31, 32]


@pytest.mark.parametrize(
    ("markup", "values", "query"),
    [
        ("<form><input name=q><input type=submit name=go value=Go><input type=submit name=no>", {"q": "a b~*"}, "q=a+b%7E*&go=Go"),
        ("<form><input name=q><input type=image name=i>", {"q": "x"}, "q=x&i.x=0&i.y=0"),
        ("<input form=f name=a value=1><form id=f><input name=q><input form=g name=b></form>", {"q": "x"}, "a=1&q=x"),
        ("<form><fieldset disabled><input name=a></fieldset><input name=q><input type=checkbox name=c>", {"q": ""}, "q="),
        ("<form><input type=checkbox name=c value=7><input type=checkbox name=d checked>", {"c": "yes", "d": "no"}, "c=7"),
        ("<form><label><input type=radio name=r value=1 checked>A</label><label><input type=radio name=r value=2>B", {"r": "b"}, "r=2"),
        ("<table><form><tr><td><input name=q><input type=hidden name=h value=1></form></table>", {"q": "x"}, "q=x&h=1"),
        ("<form><textarea name=t></textarea><input type=hidden name=_charset_>", {"t": "a\nb"}, "t=a%0D%0Ab&_charset_=UTF-8"),
        ("<div><form></div><input name=q><input type=file name=f><input type=submit name=s>", {"q": "x"}, "q=x&f=&s=Submit"),
        ("<form accept-charset=shift_jis><input name=q>", {"q": "本"}, "q=%96%7B"),
        (b"<meta charset=latin1><form><input name=q>", {"q": "é€本"}, "q=%E9%80%26%2326412%3B"),
    ],
)  # fmt: skip
def test_sends_what_a_browser_sends(markup, values, query):
    assert sent(markup, values).url == f"http://shop.example/a/page?{query}"


def test_multipart_and_the_buttons_own_action():
    markup = "<form enctype=multipart/form-data><input name=q><button formmethod=post formaction=b?x=1>Go"
    request = sent(markup, {"q": "é"})
    [part] = message_from_bytes(f"Content-Type: {request.content_type}\r\n\r\n".encode() + request.body).get_payload()
    assert request.url == "http://shop.example/a/b?x=1"
    assert (part.get_param("name", header="Content-Disposition"), part.get_payload(decode=True)) == ("q", "é".encode())


def test_multipart_names_and_values_are_in_the_forms_encoding():
    markup = "<form method=post enctype=multipart/form-data accept-charset=windows-1252><input name=clé>"
    assert b'name="cl\xe9"\r\n\r\n\xe0\r\n' in sent(markup, {"clé": "à"}).body


def test_an_option_that_is_not_offered_is_an_error():
    with pytest.raises(studio.StudioError, match="offers no 'Three', but: Any, One, Two"):
        sent(FORM, {"shelf": "Three"})


def test_searches_in_the_users_own_session_take_turns_to_their_last_page(serve):
    asked = []

    def results(hit):
        page = int(hit.query.get("page", 1))
        time.sleep(0.01)
        return listing([f"{asked[-1]}{page}"], page < 3 and f"/results?page={page + 1}")

    pages = {"/": "<form method=post action=/find><input name=q></form>", "/results": results}
    site = serve(pages | {"/find": lambda hit: asked.append(hit.form["q"]) or redirect("/results", 303)})
    records = studio.run(searching(site), keywords={"words": [1, 2, 3]}, cookies={"session": "mine"})
    assert numbers(records) == [11, 12, 13, 21, 22, 23, 31, 32, 33]


def test_only_the_last_checked_radio_button_is_sent(serve):
    radios = "<input type=radio name=in value=a checked><input type=radio name=in value=b checked>"
    site = serve({"/": f"<form action=/find><input name=q>{radios}</form>", "/find": listing([1])})
    list(studio.run(wrapper(), site.url + "/", keywords={"q": "7"}))
    assert site.paths[-1] == "/find?q=7&in=b"
