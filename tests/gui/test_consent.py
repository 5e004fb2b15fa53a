"""consent.js is the same script in the window and in runs, so its shapes are tried once, in the window."""

import pytest

import studio
from studio.crawl import Run, plan_job
from studio.model import Action, Property, Wrapper

ROWS = "<h1>Plants</h1><ul>" + "".join(f"<li><h3>Plant {n}</h3><p>£{n}</p></li>" for n in range(4)) + "</ul>"
FLOATING = "position:fixed;inset:0;background:white"
NOTE = "<script>function note(what) { (top.pressed ??= []).push(what) }</script>"


def choices(*labels):
    return "".join(f'<button onclick="note(this.textContent)">{label}</button>' for label in labels)


def banner(text, *labels):
    return f'<div style="{FLOATING}"><p>{text}</p><div>{choices(*labels)}</div></div>'


PLAIN = banner("We use cookies.", "Accept all", "Reject all")
SETTINGS = f"""<div style="{FLOATING}"><p>We use cookies.</p>{choices("Accept all")}
<button onclick="more.hidden = false">Manage options</button><div id=more hidden><input type=checkbox id=ads checked>
<button onclick="note(ads.checked ? 'ads' : 'no ads')">Save</button></div></div>"""
SHAPES = [
    (PLAIN, "Reject all"),
    (banner("Wir verwenden Cookies.", "Alle akzeptieren", "Nur notwendige akzeptieren"), "Nur notwendige akzeptieren"),
    (banner("Nous utilisons des cookies.", "Accepter", "Continuer sans accepter"), "Continuer sans accepter"),
    (banner("Używamy ciasteczek cookie.", "Akceptuję", "Odrzuć"), "Odrzuć"),
    (banner("当サイトはクッキーを使用します。", "同意する", "同意しない"), "同意しない"),
    (banner("This site uses cookies.", "Got it"), "Got it"),
    (banner("This site uses cookies.", "Accept", "×"), "×"),
    (banner("We use cookies.", "Reject and subscribe", "Accept"), "Accept"),
    (f"<div class=cookie-banner><p>We use cookies.</p>{choices('Accept', 'Decline')}</div>", "Decline"),
    (f"<div><template shadowrootmode=open>{PLAIN}</template></div>", "Reject all"),
    (f"<iframe srcdoc='{NOTE}<p>We use cookies.</p>{choices('Agree', 'Disagree')}'></iframe>", "Disagree"),
    (f"<div id=late hidden>{PLAIN}</div><script>setTimeout(() => late.hidden = false, 300)</script>", "Reject all"),
    (SETTINGS, "no ads"),
]
LOOKALIKES = [
    banner("Erase the personal data that we store?", "OK", "Cancel"),
    f"<div class=consent-request><p>Ann consents to the use of personal data</p>{choices('Accept', 'Reject')}</div>",
    banner("Delete the order of oat cookies?", "OK", "Decline"),
    "<table>" + f"<tr><td>We use cookies in this cake<td>{choices('Accept', 'Reject')}" * 3 + "</table>",
    f"<div style='{FLOATING}'><p>An offer for you</p>{choices('Accept', 'Reject')}<a href=/c>We use cookies</a></div>",
    f"<article><p>Sites say that we use cookies.</p>{choices('I agree')}</article>",
]


def test_a_banner_is_closed_with_the_choice_that_accepts_least_and_is_not_read(driver):
    for html, least in SHAPES:
        driver.load_html(NOTE + ROWS + html)
        assert driver.wait(lambda: driver.js("window.pressed"), 10) == [least]
        driver.studio.pages.refresh()
        driver.settle()
        shown = driver.studio.pages.rendered.document
        assert (len(shown.select("h3")), shown.select("button")) == (4, [])


def test_what_only_looks_like_a_banner_is_left_alone(driver):
    for html in LOOKALIKES:
        driver.load_html(NOTE + ROWS + html)
        assert driver.js("window.pressed") is None
        assert driver.studio.pages.rendered.document.select("button")


def test_a_banner_that_stays_open_is_hidden_so_that_clicks_reach_the_page(driver):
    driver.load_html(NOTE + ROWS + PLAIN)
    driver.wait(lambda: not driver.js("document.querySelector('button').checkVisibility()"))
    driver.click("h3")
    assert len(driver.records()) == 4


def test_discovery_offers_no_list_from_a_served_banner_but_one_of_biscuits():
    kinds = "".join(
        f"<li><b>{kind}</b> <i>{kind} cookies last {len(kind)} days</i></li>" for kind in ("Oat", "Spice", "Lemon")
    )
    page = "<h1>Bakery</h1><div class=cookie-box><ul>{}</ul><button>{}</button></div>"
    assert studio.discover([studio.Page(page.format(kinds, "Accept all"))]) == []
    assert studio.discover([studio.Page(page.format(kinds, "Add to basket"))])


@pytest.mark.parametrize("steps", [(), (Action(do="click", css="#yes", label="Accept all"),)])
def test_a_run_gets_past_a_wall_and_needs_no_recorded_click_for_it(driver, steps):
    script = "<script>function note(what) { wall.remove(); list.innerHTML = `<li>${what}</li>` }</script>"
    address = driver.serve(f"{script}<ul id=list></ul><div id=wall>{PLAIN}</div>")
    bucket = Property(name="row", css="li", many=True, children=(Property(name="answer", xpath="."),))
    wrapper = Wrapper(start=(address,), browser=True, sequence=steps, buckets=(bucket,))
    assert [one for page in Run(plan_job(wrapper, ())).pages() for one in page.records] == [{"answer": "Reject all"}]
