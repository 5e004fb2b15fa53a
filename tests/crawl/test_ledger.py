"""One contract for SQLite and PostgreSQL."""

import multiprocessing
import random
import time

import pytest

from studio.crawl.engine.visitor import Visitor
from studio.crawl.frontier.database import Database, LedgerError
from studio.crawl.frontier.disk_set import Seen
from studio.crawl.frontier.store import Ledger
from studio.crawl.limits import CLAIMS
from studio.crawl.plan.job import Job
from studio.crawl.plan.planning import plan
from studio.crawl.results.reader import read_records
from studio.crawl.run import Run
from studio.model.options import RunOptions
from tests.crawl.site import DETAIL, TITLE, listing, numbers, shop, wrapper


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def place(request, tmp_path_factory):
    if request.param == "sqlite":
        return str(tmp_path_factory.mktemp("ledger") / "runs.sqlite")
    return request.getfixturevalue("postgres_server").new_database()


@pytest.fixture
def database(place):
    yield (database := Database(place))
    database.close()


def work(place, run_id):
    ledger = Ledger(Database(place), run_id)
    visitor = Visitor(ledger.job)
    while ledger.counts().waiting:
        ledger.commit([visitor.visit(task) for task in ledger.claim(2)])
        time.sleep(0.002)


def test_worker_processes_give_the_local_runs_records_and_fetch_each_page_once(serve, place, database):
    site = serve(shop(8, 5))
    job = plan(wrapper(TITLE, DETAIL), [site.url + "/list/1"])
    ledger = Ledger.create(database, job)
    workers = [multiprocessing.get_context("spawn").Process(target=work, args=(place, ledger.id)) for _ in range(2)]
    for worker in workers:
        worker.start()
    records = list(Run(job, ledger, work=False))
    for worker in workers:
        worker.join()
    assert sorted(site.paths) == sorted(shop(8, 5))
    assert records == list(Run(job))
    assert ledger.counts() == (0, 48, 0)


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_work_changes_nothing_in_any_web_of_links(serve, database, seed):
    chance = random.Random(seed)
    links = {n: "".join(f'<a href="/list/{to}">x</a>' for to in chance.sample(range(12), 2)) for n in range(12)}
    site = serve({f"/list/{n}": listing([n], f"/list/{chance.randrange(12)}", links[n]) for n in range(12)})
    job = plan(wrapper(clues=[{"kind": "pattern", "prefix": "/list/"}]), [f"{site.url}/list/0", f"{site.url}/list/7"])
    ledger, visitor, held = Ledger.create(database, job), Visitor(job), []
    while held := held + ledger.claim(99):
        outcome = visitor.visit(held.pop(chance.randrange(len(held))))
        ledger.commit([outcome])
        ledger.commit([outcome])
    found = numbers(read_records(ledger))
    assert found == numbers(Run(job))
    assert len(found) == len(set(found)) > 2


def test_leases(database):
    ledger = Ledger.create(database, plan(wrapper(), ["http://shop.example/[1-2]"]))
    [first] = ledger.claim(1, lease=-1)
    ledger.renew([first])
    assert ledger.due() == 1
    assert [ledger.claim(5, lease=-1)[0].url for _ in range(CLAIMS)] == ["http://shop.example/2"] * CLAIMS
    assert (ledger.claim(5), ledger.counts()) == ([], (1, 0, 1))
    ledger.delete()
    assert ledger.counts() == (0, 0, 0)


def test_a_commit_is_all_or_nothing(serve, database, monkeypatch):
    job = plan(wrapper(TITLE, DETAIL), [serve(shop()).url + "/list/1"])
    ledger = Ledger.create(database, job)
    outcome = Visitor(job).visit(ledger.claim(1)[0])
    monkeypatch.setattr(ledger, "_add", lambda tasks: database.rows("SELECT nothing FROM nowhere"))
    with pytest.raises(LedgerError):
        ledger.commit([outcome])
    assert ledger.counts() == (1, 0, 0)


def test_another_version_is_refused(tmp_path):
    job = plan(wrapper(), ["http://shop.example/"])
    Ledger.create(database := Database(tmp_path / "runs.sqlite"), job)
    database.rows("UPDATE ledger_version SET version = 99")
    with pytest.raises(LedgerError, match="version 99"):
        Ledger.create(database, job)


def test_a_job_survives_being_saved():
    options = RunOptions(where="title contains é", unique=("title",), delay=1)
    job = plan(wrapper(TITLE, DETAIL), ["http://shop.example/{q}"], keywords=[{"q": "é"}], options=options, raw=True)
    assert Job.loads(job.dumps()) == job


def test_seen_remembers_past_what_it_holds_in_memory():
    seen = Seen()
    assert all(seen.add(str(n)) for n in range(12_000))
    assert not any(seen.add(str(n)) for n in range(12_000))


def test_overlapping_ranges_give_each_start_once(database):
    sources = [f"http://shop.example/[{numbers}]" for numbers in ("1-1100", "1-1101")]
    assert len(set(Ledger.create(database, plan(wrapper(), sources)).starts())) == 1101
