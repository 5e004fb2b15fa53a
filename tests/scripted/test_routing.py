import json
import time
from dataclasses import replace
from datetime import UTC, datetime

import pytest

import studio
from studio import storage
from studio.model import dumps, on_route, replays
from studio.scripted import choose_route
from tests.crawl.site import Reply
from tests.scripted.shop import COLUMNS, GRAPHQL, JSON, OFFSET, SHAPES, Shape, at, data, lamps, on_screen, records

TOKEN = "9f86d081884c7d659a2feaa0"


def learnt(serve, shape, rows, **recorded):
    site = shape.site(serve, rows)
    return site, choose_route(on_screen(site), shape.recording(site, rows, **recorded))


def ran(wrapper, **options):
    run = studio.run(wrapper, **options)
    found = list(run)
    assert run.outcome.complete, run.outcome
    return found


@pytest.mark.parametrize("count", [23, 20, 8])
@pytest.mark.parametrize("name", SHAPES)
def test_learns_the_paging_and_reads_a_list_that_has_grown(serve, tmp_path, name, count):
    rows = lamps(count)
    site, route = learnt(serve, SHAPES[name], rows)
    assert replays(route.wrapper), route.reason
    storage.save(route.wrapper, tmp_path / "w.json")
    rows += lamps(count + 10)[count:]
    assert ran(studio.load(tmp_path / "w.json")) == records(site, rows)


def test_a_list_of_one_page_still_learns_its_offset(serve):
    rows = lamps(3)
    site, route = learnt(serve, OFFSET, rows)
    rows += lamps(17)[3:]
    assert ran(route.wrapper) == records(site, rows)


def guarded(header, text, head="", **more):
    def answer(hit, rows):
        return (
            OFFSET.answer(hit, rows)
            if hit.headers.get(header.title(), hit.headers.get(header)) == text[0]
            else Reply("", 403)
        )

    return Shape(OFFSET.ask, answer, {header: text[0]}, head.replace("TOKEN", TOKEN), **more)


@pytest.mark.parametrize(
    "head",
    [
        "<meta name=csrf content=TOKEN>",
        "<input type=hidden name=_token value=TOKEN>",
        "<div data-auth=TOKEN></div>",
        '<script>window.STATE = {"session": {"apiToken": "TOKEN"}}</script>',
        "<script>const nonce = 'TOKEN';</script>",
    ],
)
def test_reads_a_token_afresh_from_the_page(serve, head):
    rows, valid = lamps(), [f"Bearer {TOKEN}"]
    site, route = learnt(serve, guarded("authorization", valid, head), rows)
    assert TOKEN.encode() not in dumps(route.wrapper) and not route.secrets
    site.pages["/"], valid[0] = head.replace("TOKEN", "n3w"), "Bearer n3w"
    assert ran(route.wrapper) == records(site, rows)


def test_reads_a_token_afresh_from_a_cookie(serve):
    rows, valid = lamps(), [f"{TOKEN}="]
    shape = guarded("x-xsrf-token", valid)
    site = shape.site(serve, rows)
    site.pages["/"] = lambda hit: Reply("<ul>", headers={"Set-Cookie": f"XSRF={valid[0].replace('=', '%3D')}"})
    route = choose_route(on_screen(site), shape.recording(site, rows, cookies={"XSRF": f"{TOKEN}%3D"}))
    valid[0] = "n3w="
    assert ran(route.wrapper) == records(site, rows)


def test_a_credential_becomes_a_secret(serve):
    rows = lamps()
    site, route = learnt(serve, guarded("x-api-key", [TOKEN]), rows)
    assert TOKEN.encode() not in dumps(route.wrapper)
    with pytest.warns(match="needs the secret 'x_api_key'"):
        assert list(studio.run(route.wrapper)) == []
    assert ran(route.kept()) == records(site, rows)


def test_drops_what_only_defeats_caches(serve):
    shape = replace(OFFSET, ask=lambda n: [f"{OFFSET.ask(n)[0]}&_={int(time.time() * 1000) + n}"])
    assert learnt(serve, shape, lamps())[1].wrapper.request.url.endswith("/api?offset=0&limit=5")


def mutation(number):
    return [GRAPHQL.ask(number)[0], GRAPHQL.ask(number)[1].replace("query L", "mutation L")]


@pytest.mark.parametrize(
    ("shape", "reason"),
    [
        (replace(OFFSET, ask=lambda n: [f"{OFFSET.ask(n)[0]}&h={7919 * (n + 1) ** 2}x"]), "works out 'h' anew"),
        (replace(OFFSET, ask=lambda n: [f"{OFFSET.ask(n)[0]}&signature={TOKEN}"]), "signed by a script"),
        (Shape(mutation, GRAPHQL.answer, JSON), "may change something"),
        (
            replace(
                OFFSET,
                answer=lambda hit, rows: data(
                    at(rows[::-1], 0) if "Referer" in hit.headers else at(rows, hit.query["offset"])
                ),
            ),
            "other rows",
        ),
    ],
)
def test_stays_in_the_browser(serve, shape, reason):
    site, route = learnt(serve, shape, lamps())
    assert route.wrapper == on_screen(site) and reason in route.reason


def test_sends_no_request_that_writes(serve):
    site, _ = learnt(serve, Shape(mutation, GRAPHQL.answer, JSON), lamps())
    assert site.paths.count("/graphql") == 3  # The recording's own.


def moment(lamp):
    return datetime.fromtimestamp(lamp["at"] / 1000, UTC)


@pytest.mark.parametrize(
    ("kind", "show"),
    [
        ("text", lambda x: f"${x['cents'] / 100:,.2f}"),
        ("text", lambda x: f"{x['cents'] / 100:.2f} €".replace(".", ",")),
        ("number", lambda x: f"{x['stars']:.1f}"),
        ("date", lambda x: f"{moment(x):%Y-%m-%d}"),
        ("date", lambda x: f"{moment(x):%b %d, %Y}"),
        ("text", lambda x: f"{moment(x):%d.%m.%Y %H:%M}"),
        ("text", lambda x: f"{x['maker']['name']} ({x['id']})"),
        ("text", lambda x: "Sold" if x["sold"] else "In stock"),
        ("text", lambda x: ", ".join(x["tags"])),
        ("text", lambda x: x["note"] or "none"),
    ],
)
def test_learns_the_way_from_the_data_to_what_is_shown(serve, kind, show):
    def more(n):
        return {
            "at": 1700000000000 + n * 10**9,
            "stars": 1.013 + n / 7,
            "sold": n % 3 == 0,
            "tags": ["a b", "c"][n % 2 :],
        }

    rows = [
        x | more(n) | {"maker": {"name": f"M{'x' * n}"}, "note": f"N{n}" if n % 2 else None}
        for n, x in enumerate(lamps())
    ]

    def draw(lamp):
        return f"<li class=card><h3>{lamp['title']}</h3><p>{show(lamp)}</p></li>"

    site = OFFSET.site(serve, rows)
    wrapper = on_screen(site, [COLUMNS[0], {"name": "shown", "css": "p", "type": kind}])
    route = choose_route(wrapper, OFFSET.recording(site, rows, draw))
    assert replays(route.wrapper), route.reason
    whole = studio.Page(f"<ul id=list>{''.join(map(draw, rows))}")
    assert ran(route.wrapper) == studio.Wrapper.of(wrapper).extract(whole).records


def test_a_column_that_the_data_lacks_keeps_the_browser(serve):
    site = OFFSET.site(serve, rows := lamps())
    recording = OFFSET.recording(site, rows, lambda x: f"<li class=card><h3>{x['title']}</h3><p>{hash(x['title'])}")
    route = choose_route(on_screen(site, [COLUMNS[0], {"name": "odd", "css": "p"}]), recording)
    assert route.wrapper.browser and "'odd' is not in the data" in route.reason


def test_offers_the_fields_that_the_page_does_not_show(serve):
    rows = [lamp | {"stock": {"left": lamp["id"] % 7}, "tags": ["a", "b"]} for lamp in lamps()]
    _, route = learnt(serve, OFFSET, rows)
    columns = {column.name: column for column, _ in route.unshown}
    assert list(columns) == ["id", "stock_left", "tags"]
    bucket = replace(route.wrapper.buckets[0], children=(columns["stock_left"], columns["tags"]))
    assert ran(replace(route.wrapper, buckets=(bucket,)))[1] == {"stock_left": 703 % 7, "tags": ["a", "b"]}


@pytest.mark.parametrize(
    "more", [{"path": "/?q=no."}, {"sequence": [{"do": "type", "css": "input", "text": "no."}]}], ids=json.dumps
)
def test_a_search_word_becomes_a_keyword(serve, more):
    shape = Shape(
        lambda n: [f"{OFFSET.ask(n)[0]}&q=no."],
        lambda hit, rows: OFFSET.answer(hit, [one for one in rows if hit.query["q"] in one["title"]]),
    )
    site = shape.site(serve, rows := lamps())
    site.pages["/?q=no."] = site.pages["/?q=no.%201"] = "<ul>"
    route = choose_route(on_screen(site, **more), shape.recording(site, rows, path=more.get("path", "/")))
    assert ran(route.wrapper) == records(site, rows)
    assert ran(route.wrapper, keywords={"q": "no. 1"}) == records(site, [rows[1], *rows[10:20]])


def test_another_address_is_read_in_the_browser(serve):
    site, route = learnt(serve, OFFSET, lamps())
    elsewhere = on_route(route.wrapper, [site.url + "/chairs"])
    assert elsewhere.browser and elsewhere.buckets == on_screen(site).buckets


@pytest.mark.parametrize("plain", [["link"], []])
def test_detail_pages_are_followed_unless_they_need_a_browser(serve, plain):
    site = OFFSET.site(serve, rows := lamps(12))
    site.pages.update({f"/item/{x['id']}": f"<p>About {x['id']}</p>" for x in rows})
    link = COLUMNS[2] | {"follow": [{"name": "about", "css": "p"}]}
    route = choose_route(on_screen(site, [COLUMNS[0], link], browsing={"plain": plain}), OFFSET.recording(site, rows))
    if plain:
        assert [record["about"] for record in ran(route.wrapper)] == [f"About {x['id']}" for x in rows]
    else:
        assert route.wrapper.browser and "detail pages" in route.reason
