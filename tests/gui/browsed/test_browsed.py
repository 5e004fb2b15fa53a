import json

import pytest
from PySide6.QtCore import Qt

from studio.gui.job.facts import Fact
from tests.gui.runs.running import ended

ROWS = [(f"Contract {n}", "Health" if n % 3 == 0 else "Roads") for n in range(12)]
HEALTH = [title for title, kind in ROWS if kind == "Health"]
SELECT = "<label>Kind <select id=kind name=kind><option value=''>All<option>Health<option>Roads</select></label>"


def listing(rows):
    return "<ul id=list>" + "".join(f"<li><h3>{title}</h3><p>{kind}</p></li>" for title, kind in rows) + "</ul>"


def scripted(on_change=""):
    return f"""<h1>Register</h1>{SELECT}<ul id=list></ul><div class=pager><button onclick="show(2)">Next</button></div>
    <script>
      function show(from) {{
        const rows = {json.dumps(ROWS)}.filter((row) => row[1].startsWith(kind.value)).slice(from);
        list.innerHTML = rows.map((row) => `<li><h3>${{row[0]}}</h3><p>${{row[1]}}</p></li>`).join("");
      }}
      kind.value = new URLSearchParams(location.search).get("kind") ?? "";
      kind.onchange = () => {{ show(0); {on_change} }};
      show(0);
    </script>"""


def choose_health(driver):
    driver.press("Browse")
    driver.js("kind.focus()")
    driver.key(Qt.Key.Key_Down)


def wait_for_rows(driver, number):
    pages = driver.studio.pages
    driver.wait(lambda: pages.rendered and len(pages.rendered.document.select("h3")) == number)
    driver.settle()


def titles_of_run(driver):
    driver.press("Run")
    ended(driver)
    return [row[0] for row in driver.shell.show_panel("run").session.rows]


@pytest.mark.parametrize("maps_first", [False, True])
def test_a_choice_in_a_drop_down_is_kept_as_a_step_and_a_turned_page_is_not(driver, maps_first):
    driver.load_html(scripted())
    if maps_first:
        driver.click("h3")
    choose_health(driver)
    wait_for_rows(driver, 4)
    if maps_first:
        driver.click(".pager button")
        wait_for_rows(driver, 2)
    else:
        driver.press("Pick")
        driver.click("h3")
    assert titles_of_run(driver) == HEALTH
    assert [(step.do, step.text) for step in driver.wrapper.sequence] == [("choose", "Health")]
    assert "Health" in driver.facts()[Fact.STEPS]
    driver.press("Ask each run")
    assert driver.wrapper.sequence[0].keyword == "kind"


def test_a_click_on_a_drop_down_in_pick_mode_offers_to_use_it(driver):
    driver.load_html(scripted())
    driver.click("h3")
    before = driver.wrapper.buckets
    driver.click("select")
    driver.press("Choose in it")
    assert (driver.studio.browser.picking, driver.wrapper.buckets) == (False, before)


@pytest.mark.parametrize("has_request", [False, True])
def test_an_address_that_a_script_set_is_kept_in_place_of_steps(driver, has_request):
    page = scripted("history.pushState(0, '', '?kind=' + kind.value)")
    filtered = driver.serve(page, "/list?kind=Health")
    driver.load_html(page, "/list")
    driver.click("h3")
    if has_request:
        driver.wait(lambda: driver.wrapper.request)
    choose_health(driver)
    wait_for_rows(driver, 4)
    driver.press("Pick")
    assert (driver.wrapper.start, driver.wrapper.sequence) == ((filtered,), ())
    assert titles_of_run(driver) == HEALTH


def test_the_answer_to_a_form_becomes_the_start_page(driver):
    form = f"<form onchange='this.submit()'>{SELECT}</form>"
    filtered = driver.serve(form + listing(row for row in ROWS if row[0] in HEALTH), "/list?kind=Health")
    driver.load_html(form + listing(ROWS), "/list")
    driver.click("h3")
    driver.arrive(lambda: choose_health(driver))
    assert titles_of_run(driver) == HEALTH
    assert (driver.wrapper.start, driver.wrapper.browser) == ((filtered,), False)


def test_a_form_that_is_posted_is_kept_as_steps(driver):
    form = f"<form method=post onchange='this.submit()'>{SELECT}</form>"
    driver.serve(form + listing(row for row in ROWS if row[0] in HEALTH), "/list?kind=Health")
    driver.load_html(form + listing(ROWS), "/list")
    driver.arrive(lambda: choose_health(driver))
    driver.press("Pick")
    driver.click("h3")
    assert titles_of_run(driver) == HEALTH


def test_rows_that_a_filter_only_hides_are_noticed_before_the_run(driver):
    hide = "for (const row of list.children) row.style.display = row.textContent.includes(kind.value) ? '' : 'none'"
    driver.load_html(f'<div onchange="{hide}">{SELECT}</div>{listing(ROWS)}')
    driver.click("h3")
    choose_health(driver)
    driver.press("Run")
    driver.wait(lambda: any("The screen has 4 rows; its first page has 12" in text for text in driver.banners()), 20)


def test_a_run_that_would_get_other_rows_waits_and_says_so(driver):
    driver.load_html(scripted())
    choose_health(driver)
    wait_for_rows(driver, 4)
    driver.press("Pick")
    driver.click("h3")
    driver.press("Leave out")
    driver.press("Run")
    driver.wait(lambda: any("The screen has 4 rows; its first page has 12" in text for text in driver.banners()))
    assert driver.shell.show_panel("run").session is None
    driver.press("Run anyway")
    ended(driver)
    assert len(driver.shell.show_panel("run").session.rows) == 12


def test_nothing_of_a_sign_in_or_of_an_idle_click_is_kept(driver):
    script = f"document.body.innerHTML = `<button id=idle>Help</button>{listing(ROWS)}`"
    driver.load_html(f"<input id=user><input id=word type=password><button onclick='{script}'>Enter</button>")
    driver.press("Browse")
    for field in ("#user", "#word"):
        driver.click(field)
        driver.type("hush")
    driver.click("button")
    wait_for_rows(driver, 12)
    driver.click("#idle")
    driver.press("Pick")
    driver.click("h3")
    assert (len(driver.records()), driver.wrapper.sequence) == (12, ())
