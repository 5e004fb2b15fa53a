"""A history and a server's database that release 0.1.0 made from the sample shop.

Its wrapper files are tested in tests/storage/test_scraped_values.py, and its run state in tests/crawl/test_migration.py.
"""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import studio
from studio.demo.site import SampleSite
from studio.verify import Store, key_of, verdict_of, version_of
from tests.server.running import PASSWORD, running

HERE = Path(__file__).parent


def restore(name, path, then=""):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((HERE / name).read_text(encoding="utf-8") + then)


def test_a_history_opens_whole_and_judges_the_next_run(studio_home):
    restore("history.sql", studio_home / "history.sqlite", f"UPDATE verify_runs SET expires = {time.time() + 3600};")
    wrapper = studio.load(HERE / "books.wrapper.json")
    store, key = Store(), key_of(wrapper)
    runs = store.runs(key)
    assert [(run.count, len(run.records), len(run.scores)) for run in runs] == [(12, 12, 7), (12, 12, 2)]
    assert runs[0].records[0] == {"title": "Rain on Tin Roofs", "price": 10.5}
    assert store.configured(key) == {"ignore": "price"}
    assert verdict_of(store, key, version_of(wrapper)).state == "healthy"
    with SampleSite() as site:
        verdict = studio.check(wrapper, [site.url + "books"])
    assert verdict.state == "healthy"
    assert "layout" in verdict.run.scores, "only a run with a baseline is compared"


def within(old, new):
    """Return the new answer without the fields that the old one lacks."""
    if isinstance(old, dict):
        return {name: within(value, new[name]) for name, value in old.items()}
    return [within(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


def test_a_servers_database_gives_the_answers_that_it_gave(tmp_path):
    restore("server.sql", tmp_path / "server.sqlite")
    answers = json.loads((HERE / "server_answers.json").read_text(encoding="utf-8"))
    with running(tmp_path, work=False) as server:
        api = server.api("ann")
        assert {path: within(old, api.call("GET", path)) for path, old in answers.items()} == answers
        assert server.repository.accounts.sign_in("ann", PASSWORD, "127.0.0.1").id == 1
        assert server.repository.secrets.values(1, 1) == {"password": "reader"}
