import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

import studio
from studio.crawl import Stopped, database_address
from studio.errors import StudioError
from studio.notices import NoticeSettings, save_local_settings
from studio.sql import Connection
from studio.watching import Check, Health, Watch, WatchStore, prepared
from tests.crawl.site import PRICE, TITLE, Reply, listing, rules, saved
from tests.notices.receivers import webhook

DAY = 86400
FIRST = listing(range(1, 9))
SECOND = listing([9, 1, 2, 3, 4, 6, 7, 8]).replace("$3.50", "$2.75")


@pytest.fixture
def site(serve):
    return serve({"/list": FIRST})


@pytest.fixture
def watch(site, tmp_path):
    options = {"delay": 0, "retries": 0, "only_new": True}
    path = saved(tmp_path, rules(TITLE, PRICE, start=[site.url + "/list"], options=options))
    return Watch(name="shop", wrapper=str(path), cron="0 0 1 1 *", zone="UTC")


def start(watch, **settings):
    WatchStore().save(prepared(replace(watch, **settings)))


def checked(site, page):
    """The watch after one more check, of this page."""
    site.pages, store = {"/list": page}, WatchStore()
    [watch] = store.all()
    store.set_status(watch, Check(watch).perform())
    return store.get(watch.wrapper)


def test_a_table_is_kept_current_and_the_last_change_outlasts_quiet_checks(site, watch, tmp_path):
    start(watch, destination="shop.sqlite")
    assert checked(site, FIRST).status.last_change is None
    changed = checked(site, SECOND).status
    quiet = checked(site, SECOND).status
    assert (quiet.health, quiet.last_change) == (Health.HEALTHY, changed.last_change)
    assert quiet.last_change[1:] == (1, 2, (1, 1, 1))
    with closing(sqlite3.connect(tmp_path / "shop.sqlite")) as database:
        rows = {row[0]: row[1:] for row in database.execute("SELECT title, price, removed_at IS NULL FROM item")}
    assert (len(rows), rows["Item 3"], rows["Item 5"]) == (9, (2.75, 1), (5.5, 0))


def test_an_update_marks_only_the_rows_of_its_own_search_as_removed(site, tmp_path):
    path = saved(tmp_path, rules(TITLE, PRICE, start=[site.url + "/{word}"], options={"delay": 0}))

    def removed_after(word, numbers):
        site.pages = {f"/{word}": listing(numbers)}
        watch = Watch(name="shop", wrapper=str(path), cron="@daily", zone="UTC", keywords=({"word": word},))
        assert Check(prepared(replace(watch, destination="shop.db"))).perform().health is Health.HEALTHY
        with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
            return database.execute("SELECT title FROM item WHERE removed_at IS NOT NULL").fetchall()

    removed_after("lamps", range(1, 9))
    assert removed_after("desks", range(8, 16)) == []
    assert removed_after("lamps", range(2, 8)) == [("Item 1",)]


def test_a_table_on_a_database_server_is_kept_current(site, watch, postgres_server):
    address = postgres_server.new_database()
    start(watch, destination=address)
    checked(site, FIRST)
    checked(site, SECOND)
    with closing(Connection(address)) as database:
        assert database.rows("SELECT title FROM item WHERE removed_at IS NOT NULL") == [("Item 5",)]


def test_a_run_by_hand_hides_no_change_from_the_next_check(site, watch):
    start(watch)
    checked(site, FIRST)
    site.pages = {"/list": SECOND}
    list(studio.run(watch.wrapper, only_new=False))
    assert checked(site, SECOND).status.last_change.counts == (1, 1, 1)


def test_missed_times_are_made_up_once_and_a_stopped_check_stays_due(site, watch):
    store, now = WatchStore(), time.time()
    store.save(replace(watch, cron="0 * * * *", due=now - 3 * DAY))
    check = Check(store.due(now)[0])
    check.stop()
    with pytest.raises(Stopped):
        check.perform()
    assert len(store.due(now)) == 1
    assert now < checked(site, FIRST).due <= time.time() + 3600
    assert store.due(now) == []


def test_an_unreachable_site_is_retried_soon_and_costs_no_result(site, watch, tmp_path):
    start(watch, destination=str(tmp_path / "shop.csv"))
    checked(site, FIRST)
    result = (tmp_path / "shop.csv").read_bytes()
    failed = [checked(site, Reply("", 503)) for _ in range(3)]
    assert [one.due - one.status.checked == pytest.approx(120) for one in failed] == [True, True, False]
    assert (failed[-1].status.health, (tmp_path / "shop.csv").read_bytes()) == (Health.UNREACHABLE, result)
    assert checked(site, FIRST).status.last_change is None


def test_a_changed_site_and_a_lost_wrapper_show_in_the_health(site, watch, tmp_path):
    start(watch)
    checked(site, FIRST)
    assert checked(site, FIRST.replace('class="items"', 'class="goods"')).status.health is Health.SITE_CHANGED
    (tmp_path / "shop.wrapper.json").unlink()
    status = checked(site, FIRST).status
    assert status.health is Health.FAILED and "shop.wrapper.json" in status.reason


def test_changes_are_told_and_a_fault_once_after_its_retries(site, watch, tmp_path):
    with webhook() as hook:
        settings = NoticeSettings(webhook=hook.address, on_change=True, on_incomplete=True)
        save_local_settings(studio.load(watch.wrapper), settings)
        start(watch, destination="shop.csv")
        for page in (FIRST, Reply("", 503), SECOND):
            checked(site, page)
        assert [one["event"] for one in hook.received] == ["changes"]
        for _ in range(5):
            checked(site, Reply("", 503))
        assert [one["event"] for one in hook.received].count("incomplete") == 1
        hook.status = 500
        checked(site, FIRST)
        assert "500" in checked(site, FIRST).status.notice_fault
        hook.status, hook.received = 200, []
        (tmp_path / "shop.csv").unlink()
        (tmp_path / "shop.csv").mkdir()
        assert {checked(site, FIRST).status.health for _ in range(2)} == {Health.FAILED}
        assert ["is a folder" in one["text"] for one in hook.received] == [True]


def test_an_edit_or_a_removal_during_a_check_holds(watch):
    store = WatchStore()
    store.save(watch)
    status = Check(watch).perform()
    store.save(replace(watch, paused=True))
    store.set_status(watch, status)
    assert [(one.paused, one.status) for one in store.all()] == [(True, status)]
    store.remove(watch)
    store.set_status(watch, status)
    assert store.all() == []


def test_a_databases_password_is_stored_as_a_secret(watch, studio_home, monkeypatch):
    monkeypatch.setattr("studio.fetch.secrets._into_keyring", lambda *_: False)
    start(watch, destination="postgresql://ann:p%40ss-word@127.0.0.1/shop")
    assert b"ss-word" not in (studio_home / "watches.sqlite").read_bytes()
    assert database_address(WatchStore().all()[0].destination) == "postgresql://ann:p%40ss-word@127.0.0.1/shop"


def test_two_servers_on_one_host_keep_their_own_passwords(watch, monkeypatch):
    monkeypatch.setattr("studio.fetch.secrets._into_keyring", lambda *_: False)
    addresses = ["postgresql://ann:first@127.0.0.1:5432/shop", "postgresql://ann:second@127.0.0.1:5433/shop"]
    stored = [prepared(replace(watch, destination=address)).destination for address in addresses]
    assert [database_address(address) for address in stored] == addresses


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"cron": "daily"}, "not a cron expression"),
        ({"destination": "rows.doc"}, "ends in one of"),
        ({"destination": "nowhere/rows.csv"}, "no folder"),
        ({"destination": "postgresql://ann@127.0.0.1/shop?password=word"}, "kept as a secret"),
        ({"destination": "shop.wrapper.json"}, "wrapper's name"),
    ],
)
def test_a_mistake_is_refused_at_once(watch, settings, cause):
    with pytest.raises(StudioError, match=cause):
        start(watch, **settings)
