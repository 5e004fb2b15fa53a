import gzip
import random
import signal
import subprocess
import sys
import threading
import time

import pytest

import studio
from studio.crawl import RunOutcome
from studio.crawl.frontier import saved_runs as history
from studio.crawl.limits import KEPT_RUNS
from studio.crawl.plan.planning import plan_job
from tests.crawl.site import (
    DETAIL,
    TITLE,
    Reply,
    command,
    dripping,
    in_turn,
    lines,
    listing,
    numbers,
    redirect,
    rules,
    saved,
    shop,
    studio_run,
    wrapper,
)

pytestmark = pytest.mark.filterwarnings("ignore::studio.api.running.RunWarning")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def faulty_shop(pages, each):
    """Faults that pass, two that stay, and a last page that leads back to the first."""
    site = shop(pages, each)
    site[f"/list/{pages}"] = listing(range((pages - 1) * each + 1, pages * each + 1), "/list/1")
    passing = [Reply("", 500), Reply("", 429, {"Retry-After": "0"}), lambda hit: None, dripping]
    for number, path in enumerate(random.Random(1).sample(sorted(site), 8)):
        site[path] = in_turn(passing[number % 4], site[path])
    bomb = Reply(gzip.compress(bytes(1 << 20)) * 70, headers={"Content-Encoding": "gzip"})
    return site | {"/item/3": redirect("/item/3"), f"/item/{pages * each - 1}": bomb}


def on_request(site, path, action):
    page, done = site.pages[path], []

    def reply(hit):
        if not done:
            done.append(action())
        return page(hit) if callable(page) else page

    site.pages[path] = reply


def test_twenty_kills_among_faults_lose_double_and_reorder_nothing(serve, tmp_path):
    pages, asked, chance = faulty_shop(40, 10), threading.Semaphore(0), random.Random(5)
    site, output = serve(pages), tmp_path / "out.jsonl"
    for path in list(pages):  # Only new pages count towards a kill, so that each run gets further.
        on_request(site, path, asked.release)
    call = [saved(tmp_path, rules(TITLE, DETAIL)), site.url + "/list/1", "-o", output, "--timeout", 2, "--resume"]
    for _ in range(20):
        process = subprocess.Popen(command(*call), stderr=subprocess.DEVNULL)
        for _ in range(chance.randint(1, 14)):
            assert asked.acquire(timeout=60)
        time.sleep(chance.random() / 200)
        process.kill()
        assert process.wait() not in (0, 1) or sys.platform == "win32"
        while asked.acquire(blocking=False):
            pass
    before = len(site.paths)
    done = studio_run(*call)
    records = lines(output.read_text())
    assert numbers(records) == list(range(1, 401))
    assert [record["about"] for record in records] == [None if n in (3, 399) else f"About {n}" for n in range(1, 401)]
    assert (done.returncode, done.stderr.count(": failed: ")) == (1, 2)
    assert len(site.paths) - before < 440
    seen, again = set(site.paths[:before]), set(site.paths[before:])
    assert len(seen & again) < len(seen) / 3
    assert [path.name for path in tmp_path.iterdir() if "draft" in path.name] == []


@posix
def test_ctrl_c_keeps_the_old_file_and_resume_fetches_only_the_rest(serve, tmp_path):
    site, output = serve(shop(4)), tmp_path / "out.jsonl"
    output.write_text("old")
    on_request(site, "/list/3", lambda: (process.send_signal(signal.SIGINT), process.wait()))
    call = [saved(tmp_path, rules()), site.url + "/list/1", "-o", output]
    process = subprocess.Popen(
        command(*call), stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    assert b"--resume" in process.communicate(timeout=60)[1]
    assert (process.returncode, output.read_text()) == (130, "old")
    assert studio_run(*call, "--resume", "--delay", 0).returncode == 0
    assert numbers(lines(output.read_text())) == list(range(1, 9))
    assert site.paths == [f"/list/{n}" for n in (1, 2, 3, 3, 4)]


@posix
def test_a_full_disk_is_named_and_the_run_resumes(serve, tmp_path):
    import resource

    site = serve(shop(30, 5))
    call = [saved(tmp_path, rules(TITLE, DETAIL)), site.url + "/list/1", "-o", tmp_path / "out.jsonl"]
    full = studio_run(*call, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000)))
    assert full.returncode == 2
    assert "state cannot be kept" in full.stderr
    assert "--resume" in full.stderr
    assert studio_run(*call, "--resume").returncode == 0
    assert numbers(lines((tmp_path / "out.jsonl").read_text())) == list(range(1, 151))
    assert site.paths.count("/list/1") == 1


def test_resume_tries_only_the_failed_pages_again(serve):
    pages = shop()
    site = serve(pages | {"/item/1": Reply("", 404), "/list/3": "<p>Are you a robot?"})
    first = list(studio.run(wrapper(TITLE, DETAIL), site.url + "/list/1"))
    site.pages, site.hits = pages, []
    second = list(studio.run(wrapper(TITLE, DETAIL), site.url + "/list/1", resume=True))
    assert (len(first), first[0]["about"]) == (4, None)
    assert [record["about"] for record in second] == [f"About {n}" for n in range(1, 7)]
    assert sorted(site.paths) == ["/item/1", "/item/5", "/item/6", "/list/3"]


def test_an_edited_wrapper_does_not_resume_the_old_ones_run(serve):
    site = serve(shop(1))
    list(studio.run(wrapper(), site.url + "/list/1"))
    assert "about" in next(studio.run(wrapper(TITLE, DETAIL), site.url + "/list/1", resume=True))


def test_only_new_counts_a_record_as_told_once_it_is_delivered(serve):
    site = serve({"/": listing([1, 2])})

    def news(**options):
        return studio.run(wrapper(), site.url + "/", only_new=True, source=True, **options)

    abandoned = news()
    next(abandoned)
    abandoned.close()
    assert (numbers(news()), numbers(news())) == ([1, 2], [])
    site.pages["/"] = listing([2, 3])
    assert (numbers(news()), numbers(news(resume=True))) == ([3], [3])
    site.pages["/"] = Reply("", 404)
    assert numbers(news()) == []
    site.pages["/"] = listing([1, 2, 3])
    assert numbers(news()) == [1]


def test_old_runs_go_but_unfinished_ones_stay(serve):
    job = plan_job(wrapper(), ["http://shop.example/"])
    history.new_frontier(job).database.close()
    for _ in range(KEPT_RUNS + 2):
        history.note_end(frontier := history.new_frontier(job), history.Tally(records=3), RunOutcome())
        frontier.database.close()
    kept = history.kept_runs()
    assert [run.tally and run.tally.records for run in kept] == [3] * KEPT_RUNS + [None]
    assert {run.name for run in kept} == {"shop"}
