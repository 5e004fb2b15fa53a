"""One contract for SQLite and PostgreSQL."""

import multiprocessing
import random
import time

import pytest

from studio.crawl.engine.visitor import Visitor
from studio.crawl.frontier.database import Database, FrontierError
from studio.crawl.frontier.disk_set import DiskSet
from studio.crawl.frontier.store import Frontier
from studio.crawl.limits import CLAIMS
from studio.crawl.plan.job import Job
from studio.crawl.plan.planning import plan_job
from studio.crawl.results.reader import read_records
from studio.crawl.run import Run
from studio.model.options import RunOptions
from tests.crawl.site import DETAIL, TITLE, listing, numbers, shop, wrapper


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def place(request, tmp_path_factory):
    if request.param == "sqlite":
        return str(tmp_path_factory.mktemp("frontier") / "runs.sqlite")
    return request.getfixturevalue("postgres_server").new_database()


@pytest.fixture
def database(place):
    yield (database := Database(place))
    database.close()


def work(place, run_id):
    frontier = Frontier(Database(place), run_id)
    visitor = Visitor(frontier.job)
    while frontier.counts().waiting:
        frontier.commit([visitor.visit(task) for task in frontier.claim(2)])
        time.sleep(0.002)


def test_worker_processes_give_the_local_runs_records_and_fetch_each_page_once(serve, place, database):
    site = serve(shop(8, 5))
    job = plan_job(wrapper(TITLE, DETAIL), [site.url + "/list/1"])
    frontier = Frontier.create(database, job)
    workers = [multiprocessing.get_context("spawn").Process(target=work, args=(place, frontier.id)) for _ in range(2)]
    for worker in workers:
        worker.start()
    records = list(Run(job, frontier, work=False))
    for worker in workers:
        worker.join()
    assert sorted(site.paths) == sorted(shop(8, 5))
    assert records == list(Run(job))
    assert frontier.counts() == (0, 48, 0)


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_work_changes_nothing_in_any_web_of_links(serve, database, seed):
    chance = random.Random(seed)
    links = {n: "".join(f'<a href="/list/{to}">x</a>' for to in chance.sample(range(12), 2)) for n in range(12)}
    site = serve({f"/list/{n}": listing([n], f"/list/{chance.randrange(12)}", links[n]) for n in range(12)})
    job = plan_job(
        wrapper(clues=[{"kind": "pattern", "prefix": "/list/"}]), [f"{site.url}/list/0", f"{site.url}/list/7"]
    )
    frontier, visitor, held = Frontier.create(database, job), Visitor(job), []
    while held := held + frontier.claim(99):
        outcome = visitor.visit(held.pop(chance.randrange(len(held))))
        frontier.commit([outcome])
        frontier.commit([outcome])
    found = numbers(read_records(frontier))
    assert found == numbers(Run(job))
    assert len(found) == len(set(found)) > 2


def test_leases(database):
    frontier = Frontier.create(database, plan_job(wrapper(), ["http://shop.example/[1-2]"]))
    [first] = frontier.claim(1, lease=-1)
    frontier.renew([first])
    assert frontier.due() == 1
    assert [frontier.claim(5, lease=-1)[0].url for _ in range(CLAIMS)] == ["http://shop.example/2"] * CLAIMS
    assert (frontier.claim(5), frontier.counts()) == ([], (1, 0, 1))
    frontier.delete()
    assert frontier.counts() == (0, 0, 0)


def test_a_commit_is_all_or_nothing(serve, database, monkeypatch):
    job = plan_job(wrapper(TITLE, DETAIL), [serve(shop()).url + "/list/1"])
    frontier = Frontier.create(database, job)
    outcome = Visitor(job).visit(frontier.claim(1)[0])
    monkeypatch.setattr(frontier, "_add", lambda tasks: database.rows("SELECT nothing FROM nowhere"))
    with pytest.raises(FrontierError):
        frontier.commit([outcome])
    assert frontier.counts() == (1, 0, 0)


def test_another_version_is_refused(tmp_path):
    job = plan_job(wrapper(), ["http://shop.example/"])
    Frontier.create(database := Database(tmp_path / "runs.sqlite"), job)
    database.rows("UPDATE ledger_version SET version = 99")
    with pytest.raises(FrontierError, match="version 99"):
        Frontier.create(database, job)


def test_a_job_survives_being_saved():
    options = RunOptions(where="title contains é", unique=("title",), delay=1)
    job = plan_job(
        wrapper(TITLE, DETAIL), ["http://shop.example/{q}"], keywords=[{"q": "é"}], options=options, raw=True
    )
    assert Job.loads(job.dumps()) == job


def test_seen_remembers_past_what_it_holds_in_memory():
    seen = DiskSet()
    assert all(seen.add(str(n)) for n in range(12_000))
    assert not any(seen.add(str(n)) for n in range(12_000))


def test_overlapping_ranges_give_each_start_once(database):
    sources = [f"http://shop.example/[{numbers}]" for numbers in ("1-1100", "1-1101")]
    assert len(set(Frontier.create(database, plan_job(wrapper(), sources)).starts())) == 1101
