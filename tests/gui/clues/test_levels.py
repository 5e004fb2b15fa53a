"""Jobs of several levels, by real clicks, each with every cell checked and a budget of clicks."""

import json

from studio.gui.job.facts import Fact
from tests.gui.runs.running import ended, panel_of

COUNTIES = {"Devon": ["Ashton", "Colton"], "Essex": ["Ashford", "Elmford", "Oxford", "Redford", "Telford"]}
COUNTIES |= {"Kent": ["Asbury", "Highbury", "Newbury"]}
STORY = (
    "{0} lies on the river, and it holds a market on every day of the week.",
    "The people of {0} tell of trade, flood and fire in the years long gone.",
)
ROWS = [(f"Road contract {n}", f"0{n}214", f"Note {n} " + "on the works " * n + "is long") for n in range(1, 7)]


def page(title, body):
    return f'<!doctype html><title>{title}</title><nav><a href="/">Home</a></nav><main><h1>{title}</h1>{body}</main>'


def links(kind, names, place):
    return (
        f'<ul class="{kind}">' + "".join(f'<li><a href="/{place}/{name}">{name}</a></li>' for name in names) + "</ul>"
    )


def mayor_of(town):
    return None if town.startswith("E") else f"Ann of {town}"


def serve_towns(driver):
    for county, towns in COUNTIES.items():
        more = f'<p><a href="/county/{county}?from=3">next page</a></p>' if towns[3:] else ""
        driver.serve(page(county, links("towns", towns[:3], "town") + more), f"/county/{county}")
        driver.serve(page(county, links("towns", towns[3:], "town")), f"/county/{county}?from=3")
        for town in towns:
            facts = {"Mayor": mayor_of(town), "Population": f"{len(town) * 1001:,}", "County": county}
            box = "".join(f"<tr><th>{label}<td>{value}" for label, value in facts.items() if value)
            text = "".join(f"<p>{paragraph.format(town)}</p>" for paragraph in STORY)
            driver.serve(page(town, f'<table class="infobox">{box}</table>{text}'), f"/town/{town}")
    return driver.serve(page("Counties", links("counties", COUNTIES, "county")), "/counties")


def contracts(detail):
    """Two pages of a table whose ids are links, with the notes cut short."""
    pages = {}
    for number, rows in enumerate((ROWS[:4], ROWS[4:])):
        cells = (
            f'<tr><td><a href="/row/{title[-1]}">{title[-1]}</a><td>{title}<td>{note[:12]}…' for title, _, note in rows
        )
        more = '<p><a href="/rows?after=4">Next page</a></p>' if not number else ""
        table = f"<table><thead><tr><th>id<th>title<th>notes<tbody>{''.join(cells)}</table>"
        pages["/rows?after=4" if number else "/rows"] = page("Contracts", table + more)
    return pages | {f"/row/{row[0][-1]}": page("Contract", detail(*row)) for row in ROWS}


def take_facts(driver):
    driver.wait(lambda: any("fact" in banner for banner in driver.banners()))
    driver.press("Add them all")


def results(driver, *names):
    driver.press("Run")
    ended(driver)
    session = panel_of(driver).session
    assert session.outcome.complete
    places = [[head.name for head in session.heads].index(name) for name in names]
    return [tuple(row[at] for at in places) for row in session.rows]


def test_a_hub_then_paged_lists_then_facts_and_text(driver):
    driver.load(serve_towns(driver))
    driver.press("Detail pages")
    driver.arrive(lambda: driver.click(".counties a"))
    driver.click(".towns a")
    driver.arrive(lambda: driver.press("Detail pages"))
    take_facts(driver)
    assert results(driver, "title", "mayor", "population", "text") == [
        (county, mayor_of(town), len(town) * 1001, "\n\n".join(STORY).format(town))
        for county, towns in COUNTIES.items()
        for town in towns
    ]
    assert driver.clicks <= 6
    top, middle, bottom = driver.facts()[Fact.LEVELS].split(" › ")
    driver.arrive(lambda: driver.press(middle))
    assert driver.studio.pages.address.endswith("/county/Devon")
    driver.arrive(lambda: driver.press(top))
    driver.press(bottom)
    driver.wait(lambda: driver.studio.pages.address.endswith("/town/Ashton"))


def test_the_whole_note_from_a_table_of_one_row(driver):
    driver.server.pages |= contracts(
        lambda title, _, note: f"<table><tr><th>title<th>notes<tr><td>{title}<td>{note}</table>"
    )
    driver.load(driver.server.url + "/rows")
    driver.press("Use this table")
    driver.arrive(lambda: driver.press("Detail pages"))
    take_facts(driver)
    assert results(driver, "title", "page_notes") == [(title, note) for title, _, note in ROWS]


def test_chosen_fields_of_each_rows_form(driver):
    def form(title, code, note):
        ticked = "checked" if title[-1] in "135" else ""
        return f"""<form method=post><p><label for=t>Title:</label><input id=t name=t value="{title}">
        <p><label for=z>Zip:</label><input id=z name=z value="{code}"><input type=hidden name=token value="s{code}">
        <p><input type=checkbox id=a name=a {ticked}><label for=a>Active</label><input type=submit value=Save></form>"""

    driver.server.pages |= contracts(form)
    driver.load(driver.server.url + "/rows")
    driver.press("Use this table")
    driver.arrive(lambda: driver.press("Detail pages"))
    driver.press("Choose…")
    table = driver.widget("Facts")
    assert [table.topLevelItem(at).text(0) for at in range(table.topLevelItemCount())] == ["zip", "active"]
    driver.press("Add columns")
    assert results(driver, "zip", "active") == [(code, title[-1] in "135") for title, code, _ in ROWS]


def test_every_comment_of_each_issue(driver):
    comments = {n: [f"Comment {k} on lead {n}" for k in range(1, n + 1)] for n in (1, 2, 3)}
    for n, texts in comments.items():
        said = "".join(f'<div class="comment"><b>Ann</b><div class="body">{text}</div></div>' for text in texts)
        following = f'<a href="/issue/{n + 1}">Next</a>' if n < 3 else ""
        driver.serve(page(f"Lead {n}", f'<div class="thread">{said}</div>{following}'), f"/issue/{n}")
    driver.load_html(
        page("Issues", links("issues", comments, "issue").replace('">', '">Lead ').replace('issues">Lead ', 'issues">'))
    )
    driver.click(".issues a")
    driver.arrive(lambda: driver.press("Detail pages"))
    driver.arrive(lambda: driver.press("Show another"))
    driver.click(".body")
    title, link = driver.wrapper.buckets[0].children
    found = results(driver, title.file_name, link.follow[0].children[0].file_name)
    assert found == [(f"Lead {n}", text) for n, texts in comments.items() for text in texts]


def test_rows_that_open_by_an_arrow_behind_a_script_pager(driver):
    driver.load_html(f"""<table><thead><tr><th><th>Title<th>Code<tbody id=rows></table>
    <div class=paging><button id=on class=next aria-label=Next>›</button></div>
    <style>.control {{ width: 30px }}</style><script>
      const all = {json.dumps(ROWS)};
      function show(from) {{
        rows.innerHTML = all.slice(from, from + 3).map((row) => `<tr><td class=control><td>${{row[0]}}<td>C${{row[1]}}`).join("");
        on.disabled = from > 0;
      }}
      on.onclick = () => show(3);
      rows.onclick = ({{target}}) => {{
        const below = target.parentNode.nextSibling;
        if (below?.querySelector("dl")) return below.remove();
        const [, zip, note] = all.find((row) => row[0] === target.nextSibling.textContent);
        target.parentNode.insertAdjacentHTML("afterend", `<tr><td colspan=3><dl><dt>ZIP:<dd>${{zip}}<dt>Notes:<dd>${{note}}</dl>`);
      }};
      show(0);
    </script>""")
    driver.click("#rows td", 1)
    driver.click(".control")
    assert not driver.js("document.querySelector('dl')")
    driver.press("Open every row")
    take_facts(driver)
    assert results(driver, "title", "zip", "notes") == ROWS
    driver.press("Back to the list")
    driver.wait(lambda: not driver.js("!!document.querySelector('dl')"))


def test_the_main_text_of_a_single_page(driver):
    driver.load_html(page("Ashton", "".join(f"<p>{paragraph}</p>" for paragraph in STORY)))
    driver.trigger("Collect the main text")
    assert driver.records() == [{"text": "\n\n".join(STORY)}]


def test_a_button_that_gives_no_rows_is_not_kept(driver):
    driver.load_html(page("Towns", links("towns", COUNTIES["Essex"], "town") + "<button>Show more</button>"))
    driver.click(".towns a")
    driver.wait(lambda: any("gave none" in banner for banner in driver.banners()))
    assert (driver.wrapper.browser, driver.wrapper.browsing) == (False, None)


def test_a_manual_whose_ids_are_made_of_its_titles(driver):
    def chapter(title, body):
        heading = f'<h1>{title}<a class=headerlink href="#{title.lower()}">¶</a></h1>'
        return f"<!doctype html><title>{title}</title><div class=body><section id={title.lower()}>{heading}{body}"

    for county, towns in COUNTIES.items():
        driver.serve(chapter(county, links("contents", towns, county)), f"/part/{county}")
        for town in towns:
            driver.serve(chapter(town, "".join(f"<p>{one.format(town)}</p>" for one in STORY)), f"/{county}/{town}")
    driver.load_html(chapter("Manual", links("contents", COUNTIES, "part")))
    driver.press("Detail pages")
    driver.arrive(lambda: driver.click(".contents a"))
    driver.click(".contents a")
    driver.arrive(lambda: driver.press("Detail pages"))
    take_facts(driver)
    part, link = driver.wrapper.buckets[0].children
    title, page_link = link.follow[0].children
    assert [fact.name for fact in page_link.follow] == ["text"]
    assert results(driver, part.file_name, title.file_name, "text") == [
        (county, town, "\n\n".join(STORY).format(town)) for county, towns in COUNTIES.items() for town in towns
    ]
    assert panel_of(driver).status.text() == "Finished: 10 rows in 3 groups from 14 pages."


def test_messages_that_span_a_table_under_headings_of_their_own(driver):
    said = {n: [f"Message {k} says that lead {n} is being looked into." for k in range(n + 1)] for n in (1, 2, 3)}
    for n, texts in said.items():
        rows = "".join(
            f"<tr><th><a href=/m>msg{n}{k}</a><th>Author: Ann<tr><td colspan=2 class=content><pre>{text}</pre>"
            for k, text in enumerate(texts)
        )
        driver.serve(page(f"Lead {n}", f"<table class=messages><tr><th colspan=2>Messages{rows}</table>"), f"/i/{n}")
    driver.load_html(page("Issues", links("issues", said, "i").replace("</a>", " is a lead</a>")))
    driver.click(".issues a")
    driver.arrive(lambda: driver.press("Detail pages"))
    driver.click("pre")
    [message] = driver.wrapper.buckets[0].children[-1].follow[0].children
    assert results(driver, message.file_name) == [(text,) for texts in said.values() for text in texts]


def test_bare_links_on_both_levels(driver):
    def index(title, names):
        return f"<!doctype html><h1>{title}</h1>" + "".join(f'<a href="/in/{name}">{name}</a><br>' for name in names)

    for county, towns in COUNTIES.items():
        driver.serve(index(county, towns), f"/in/{county}")
    driver.load_html(index("Counties", COUNTIES))
    driver.click("a")
    driver.arrive(lambda: driver.press("Detail pages"))
    driver.click("a")
    county, link = driver.wrapper.buckets[0].children
    found = results(driver, county.file_name, link.follow[0].children[0].file_name)
    assert found == [(county, town) for county, towns in COUNTIES.items() for town in towns]
