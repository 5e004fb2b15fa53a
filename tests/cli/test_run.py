import os
import subprocess
import sys

import pytest

import studio
from studio.crawl.engine import saved_pages as saved_runs
from studio.crawl.plan.planning import plan_job
from studio.crawl.run import Run
from studio.exchange.export import export
from studio.verify.history.store import Store
from tests.crawl.site import (
    DETAIL,
    PRICE,
    TITLE,
    command,
    lines,
    listing,
    numbers,
    rules,
    saved,
    shop,
    studio_run,
    wrapper,
)


@pytest.fixture
def path(tmp_path):
    return saved(tmp_path, rules(TITLE, PRICE))


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "pages é").mkdir()
    for n in range(1, 101):
        (folder / f"page{n}.{'HTM' if n == 7 else 'html'}").write_text(listing([n], "http://shop.example/never"))
    (folder / "page8.html").rename(folder / "page8")
    (folder / "README").write_text("Saved pages")
    for other in (".hidden.html", "notes.txt", "page1_files/frame.html"):
        (folder / other).parent.mkdir(exist_ok=True)
        (folder / other).write_text("<p>")
    return folder


def test_a_folder_is_read_in_counting_order(path, folder):
    done = studio_run(path, folder)
    assert (done.returncode, done.stderr) == (0, "100 records from 100 pages.\n")
    assert numbers(lines(done.stdout)) == list(range(1, 101))


def test_spawned_processes_give_the_same(folder, monkeypatch):
    monkeypatch.setattr(saved_runs, "_WORTH_SPAWNING", 2)
    monkeypatch.setattr(saved_runs.threading, "active_count", lambda: 2)
    assert numbers(Run(plan_job(wrapper(), [folder]), may_spawn=True)) == list(range(1, 101))


def test_bad_pages_are_reported_and_the_run_goes_on(path, folder, serve):
    (folder / "a.pdf").write_bytes(b"%PDF-1.4")
    site = serve(shop(1))
    bad = [folder / "missing.html", folder / "a.pdf", folder / "notes.txt"]
    for more, found in (([], [5]), ([site.url + "/gone\x1b[2J", site.url + "/list/1"], [5, 1, 2])):
        done = studio_run(path, *bad, folder / "page5.html", *more)
        assert (done.returncode, numbers(lines(done.stdout))) == (1, found)
        for cause in ("missing.html: failed: cannot be read", "a.pdf: failed: is not HTML", "notes.txt: unrecognised"):
            assert cause in done.stderr
        assert "\x1b" not in done.stderr


def test_a_run_that_gives_nothing_leaves_the_result_file(path, tmp_path):
    (output := tmp_path / "out.csv").write_text("old")
    assert studio_run(path, tmp_path / "missing.html", "-o", output).returncode == 1
    assert output.read_text() == "old"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "out.doc"], "ends in one of"),
        (["-o", "no/such/out.csv"], "cannot be written"),
        (["--set", "words"], "--set NAME=VALUE"),
        (["--where", "cost < 1"], "there is no 'cost'"),
    ],
)
def test_a_wrong_call_exits_2_and_fetches_nothing(path, serve, arguments, cause):
    site = serve(shop())
    done = studio_run(path, site.url + "/list/1", *arguments, cwd=path.parent)
    assert (done.returncode, done.stdout, site.hits) == (2, "", [])
    assert cause in done.stderr


def test_from_keywords_to_a_spreadsheet(tmp_path, serve):
    form = "<form action=/find><input name=q><select name=n><option>1<option>2</select></form>"
    site = serve(shop(15) | {"/": form, "/find": lambda hit: listing([hit.query["q"] + hit.query["n"]])})
    path, output = saved(tmp_path, rules(TITLE, PRICE, DETAIL, start=[site.url + "/"])), tmp_path / "out.csv"
    options = ["--set", "q=1", "--set", "q=2", "--each", "n", "--where", "price < 22", "--source", "-o", output]
    assert studio_run(path, *options).returncode == 0
    header, *rows = (line.split(",") for line in output.read_text("utf-8-sig").splitlines())
    assert header == ["title", "price", "link", "about", "source_url", "source_time", "keyword_q", "keyword_n"]
    assert [(row[3], *row[6:]) for row in rows] == [
        ("About 11", "1", "1"),
        ("About 12", "1", "2"),
        ("About 21", "2", "1"),
    ]


def test_addresses_from_standard_input(path, serve):
    site = serve(shop())
    done = studio_run(
        path, "--addresses", "-", "--pages-each", 1, "-q", input=f"{site.url}/list/3\n{site.url}/list/1\n"
    )
    assert (numbers(lines(done.stdout)), done.stderr) == ([5, 6, 1, 2], "")


def test_an_exported_folder_and_its_stylesheet(tmp_path, folder):
    export(wrapper(TITLE, PRICE), tmp_path / "rules")
    by_folder = lines(studio_run(tmp_path / "rules", folder, "--raw").stdout)
    assert by_folder[0] == {"title": "Item 1", "price": "$1.50"}
    assert lines(studio_run(tmp_path / "rules" / "shop.map.xslt", folder).stdout) == by_folder


def test_a_saved_page_imports_nothing_heavy(path, folder):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *command(path, folder / "page1.html")[1:]], capture_output=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "turbohtml" in imported
    assert not imported & {"urllib3", "requests", "sqlalchemy", "rich", "lxml", "PySide6", "multiprocessing", "ssl"}


def test_a_reader_that_has_had_enough_is_no_error(path, folder):
    process = subprocess.Popen(command(path, folder), stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar(path, serve, tmp_path):
    ours, theirs = os.openpty()
    call = command(path, serve(shop()).url + "/list/1", "--delay", 1, "-o", tmp_path / "out.json")
    process, shown = subprocess.Popen(call, stderr=theirs, env=os.environ | {"TERM": "xterm"}), b""
    while b"Paging stopped" not in shown:
        shown += os.read(ours, 9999)
    assert process.wait() == 0
    assert b"pages, 4 records" in shown
    os.close(ours)
    os.close(theirs)


def test_python_gives_a_generator_and_verification_gets_the_run(path, serve, tmp_path):
    site = serve(shop())
    records = studio.run(path, site.url + "/list/1", where="price > 2")
    assert site.hits == []
    assert (next(records), numbers(records)) == ({"title": "Item 2", "price": 2.5}, [3, 4, 5, 6])
    [kept] = Store().runs("shop")
    assert (kept.count, kept.depth, kept.query["where"]) == (6, 3, "price > 2")
    assert studio.run(path, site.url + "/list/3").save(tmp_path / "out.xlsx") == 2
    with pytest.raises(studio.StudioError, match="no option 'maxpages'"):
        studio.run(path, site.url, maxpages=1)
