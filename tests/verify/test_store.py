import json
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import create_engine

from studio.errors import StudioError
from studio.verify import limits
from studio.verify.history.rows import from_row
from studio.verify.history.store import Store
from studio.verify.recording import Recorder
from studio.verify.verdict import accept_as_normal, verdict_of
from tests.verify.shop import CARD, WRAPPER, books, page_of, record_run

BROKEN = CARD.replace('class="price"', "")


@pytest.fixture(params=["file", "sqlite", "postgresql"])
def store(request, tmp_path):
    if request.param == "file":
        yield Store(tmp_path / "history.sqlite")
        return
    url = f"sqlite:///{tmp_path / 'server.sqlite'}"
    if request.param == "postgresql":
        url = request.getfixturevalue("postgres_server").new_database().replace("postgresql:", "postgresql+psycopg:")
    engine = create_engine(url)
    yield Store(engine)
    engine.dispose()


def days_later(monkeypatch, days):
    then = time.time() + days * 86400
    monkeypatch.setattr(time, "time", lambda: then)


def test_a_run_is_kept_with_its_query_records_scores_and_expiry(store):
    record_run(store, page_of(books(1)), query={"keywords": [{"q": "café 100%?"}]})
    [run] = store.runs("books")
    assert (run.query, run.records, run.count) == ({"keywords": [{"q": "café 100%?"}]}, books(1), 12)
    assert (run.scores["recognised"].value, run.expires - run.time) == (100, 30 * 86400)


def test_expired_runs_are_deleted(store, monkeypatch):
    record_run(store, page_of(books(1)))
    days_later(monkeypatch, 20)
    record_run(store, page_of(books(2)))
    days_later(monkeypatch, 20)
    assert store.purge() == 1
    assert [run.records for run in store.runs("books")] == [books(2)]
    days_later(monkeypatch, 20)
    assert (store.purge(), store.size()) == (1, (0, 0))


def test_a_lasting_change_does_not_become_normal_when_the_good_runs_expire(store, monkeypatch):
    record_run(store, page_of(books(1)))
    for _ in range(5):
        days_later(monkeypatch, 20)
        assert record_run(store, page_of(books(2), BROKEN)).state == "changed"
    accept_as_normal(store, "books")
    assert verdict_of(store, "books").state == "healthy"


def test_the_history_is_bounded_in_runs_and_in_bytes(store, monkeypatch):
    monkeypatch.setattr(limits, "HISTORY_RUNS", 5)
    for seed in range(8):
        record_run(store, page_of(books(seed)))
    assert [run.records for run in store.runs("books")] == [books(seed) for seed in (7, 6, 5, 4, 3)]
    monkeypatch.setattr(limits, "HISTORY_BYTES", store.size()[1] // 2)
    record_run(store, page_of(books(8)))
    assert 0 < store.size()[1] <= limits.HISTORY_BYTES
    assert store.runs("books")[0].records == books(8)


def test_a_huge_run_is_stored_small(store):
    recorder = Recorder(WRAPPER, {"sources": [f"/page/{number}" for number in range(5000)]})
    recorder.add("ok", [{"title": "x" * 9000}] * 5000)
    assert recorder.finish(store).run.count == 5000
    assert store.size()[1] < limits.RUN_BYTES + 10_000


def test_clearing_one_wrapper_leaves_the_others_and_the_settings(store):
    store.configure("books", {"off": "paging"})
    record_run(store, page_of(books(1)))
    store.add("maps", store.runs("books")[0]._replace(id="other"))
    store.clear("books")
    assert (store.keys(), store.configured("books")) == (["maps"], {"off": "paging"})


def test_runs_that_end_together_are_all_kept_and_one_claims_the_notice(store):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda seed: record_run(store, page_of(books(seed))), range(8)))
        assert sum(pool.map(lambda _: store.claim_notice("books", "webhook"), range(8))) == 1
    assert store.size("books")[0] == 8


def test_nothing_is_stored_when_verification_is_off(store, monkeypatch):
    store.configure("books", {"keep_days": "0"})
    assert record_run(store, page_of(books(1))) is None
    store.configure("books", {"keep_days": ""})
    monkeypatch.setenv("STUDIO_VERIFY", "off")
    assert record_run(store, page_of(books(1))) is None
    assert store.keys() == []


def test_cleared_records_are_gone_from_the_file():
    store = Store()
    record_run(store, page_of(books(1)))
    assert b"/book/1000" in store.place.read_bytes()
    store.clear()
    assert b"/book/1000" not in store.place.read_bytes()


def test_a_damaged_or_newer_history_is_named(tmp_path):
    (tmp_path / "damaged").write_text("no database" * 99)
    with pytest.raises(StudioError, match="damaged: the verification history cannot be used"):
        Store(tmp_path / "damaged").keys()
    Store(tmp_path / "newer").keys()
    with closing(sqlite3.connect(tmp_path / "newer")) as connection, connection:
        connection.execute("UPDATE verify_schema SET version = 9")
    with pytest.raises(StudioError, match="newer format 9"):
        Store(tmp_path / "newer").keys()


@given(st.integers(1, 700), st.integers(1, 60))
def test_the_sample_is_bounded_and_covers_the_whole_run(size, pages):
    recorder = Recorder(WRAPPER, {})
    for page in range(pages):
        records = [{"title": page * size + at} for at in range(size)]
        recorder.add("ok", records, count=size)
    run = from_row(json.loads(recorder.observed()), {})
    sample, total = [record["title"] for record in run.records], size * pages
    assert run.count == total
    assert min(total, limits.RUN_RECORDS // 2) <= len(sample) <= limits.RUN_RECORDS
    assert 0.4 <= sum(number < total / 2 for number in sample) / len(sample) <= 0.6 or total < 10


def test_pages_that_hand_over_only_some_of_their_records_count_whole_and_are_sampled_evenly():
    recorder = Recorder(WRAPPER, {})
    for page in range(1000):
        recorder.add("ok", [{"title": page}] * 3 if page % 5 == 0 else (), count=20)
    run = from_row(json.loads(recorder.observed()), {})
    assert run.count == 20_000 and 0 < len(run.records) <= limits.RUN_RECORDS
    assert 0.3 <= sum(record["title"] < 500 for record in run.records) / len(run.records) <= 0.7


def test_recording_imports_nothing_heavy():
    heavy = "{'sqlalchemy', 'requests', 'rapidfuzz', 'importlib.metadata', 'smtplib'}"
    script = f"import sys, studio.verify.recording; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
