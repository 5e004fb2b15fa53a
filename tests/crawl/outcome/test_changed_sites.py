import re

import pytest

import studio
from studio.crawl import Cause
from studio.verify.history.store import Store
from studio.verify.recording import key_of
from tests.crawl.outcome.lists import page, pages, ran
from tests.crawl.site import DETAIL, PRICE, TITLE, saved, studio_run, wrapper
from tests.crawl.site import rules as rules_json


def test_by_the_history_of_earlier_runs(serve):
    site = serve(pages())
    assert ran(site).outcome.complete
    site.pages = pages(price="i")
    outcome = ran(site).outcome
    assert outcome.causes == {Cause.SITE_CHANGED} and "'price'" in outcome.missing


def test_by_what_a_learnt_wrapper_remembers(serve):
    site = serve(pages(1))
    learnt = studio.learn([(studio.Page(page(1), site.url + "/list/1"), [{"title": "Item 1", "price": "$1001.50"}])])
    site.pages = {"/list/1": page(1, 1).replace("<b>", "<!--").replace("</b>", "-->")}
    assert Cause.SITE_CHANGED in ran(site, rules=learnt).outcome.causes


def test_by_the_runs_own_earlier_pages_unless_the_column_is_ignored(serve, tmp_path):
    site = serve(pages() | {"/list/5": page(5, price="i")})
    outcome = ran(site).outcome
    assert outcome.causes == {Cause.SITE_CHANGED} and "/list/5" in outcome.missing
    file = saved(tmp_path, rules_json(TITLE, PRICE))
    Store().configure(key_of(wrapper()), {"ignore": "price"})
    assert studio_run(file, site.url + "/list/1").returncode == 0


@pytest.mark.parametrize("instead", ["", "<i>Sold out</i>"])
def test_a_last_page_whose_rows_have_no_price_raises_no_alarm(serve, instead):
    last = re.sub("<b>.*?</b>", instead, page(5))
    assert ran(serve(pages() | {"/list/5": last})).outcome.complete


@pytest.mark.parametrize(("about", "complete"), [('<p id="about"></p>', True), ('<p id="summary">Good</p>', False)])
def test_by_detail_pages_of_which_none_has_the_wrappers_element(serve, about, complete):
    site = serve(pages(1) | {f"/item/{n}": f"<title>Item</title><h1>Item {n}</h1>{about}" for n in range(1, 11)})
    assert ran(site, rules=wrapper(TITLE, DETAIL)).outcome.complete is complete


def test_other_content_at_another_address_raises_no_alarm(serve):
    wordy = re.sub(r">Item (\d+)<", r">Item \1 of the other shelf<", page(2, 2))
    site = serve({"/list/1": page(1, 1), "/other": wordy})
    assert ran(site).outcome.complete
    assert ran(site, "/other").outcome.complete
