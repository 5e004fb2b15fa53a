"""Slips at the command line: each gets a message and exit 2, and costs no file."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import studio
from studio.cli.entry import studio as commands
from tests.crawl.site import listing, rules, saved

PRINTING = [
    ["run", "rules.json", "page.html"],
    ["learn", "page.html", "-v", "title=Item 1"],
    ["discover", "page.html"],
    ["markup", "marked.html"],
]


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, rules(), "rules.json")
    saved(tmp_path, rules(), "shop.wrapper.json")
    Path("page.html").write_text(listing(range(1, 9)))
    Path("marked.html").write_text("(((BEGIN)))<p><b>(((name)))Moss</b></p>(((END)))<p><b>Fern</b></p>")
    Path("rows.csv").write_text("title\nItem 1\n")
    Path("folder.csv").mkdir()


def refusal(line):
    before = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
    result = CliRunner().invoke(commands, line.split())
    assert (result.exit_code, result.stdout) == (2, ""), result.output
    assert {path: path.read_bytes() for path in Path().iterdir() if path.is_file()} == before
    return result.stderr


def process(arguments, output):
    command = [sys.executable, "-m", "studio", *arguments]
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, encoding="utf-8")


@pytest.mark.parametrize(
    "line",
    [
        "run rules.json page.html -o ./rules.json",
        "run rules.json --keywords rows.csv -o rows.csv",
        "run rules.json --addresses rows.csv -o rows.csv",
        "learn page.html -e rows.csv -o rows.csv",
        "learn page.html -e rows.csv -o page.html",
        "discover page.html -o page.html",
        "discover page.html --pattern page.html",
        "markup marked.html -o marked.html",
        "repair rules.json page.html -o page.html",
        "import rules.json -o rules.json",
    ],
)
def test_no_command_writes_over_what_it_reads(line):
    assert "is read by this command and would be lost" in refusal(line)


def test_nor_does_python():
    with pytest.raises(studio.StudioError, match="would be lost"):
        studio.run("rules.json", "page.html").save("rules.json")
    assert studio.load("rules.json").name == "shop"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run rules.json page.html -o shop.wrapper.json", "is a wrapper's name"),
        ("run rules.json page.html -o folder.csv", "folder.csv: cannot be written: it is a folder"),
        ("check --history --clear", "--history and --clear cannot be given together"),
    ],
)
def test_a_wrong_call_names_its_cause(line, cause):
    assert cause in refusal(line)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_no_file_takes_the_place_of_a_pipe():
    os.mkfifo("pipe")
    assert "it is a device or a pipe" in refusal("discover page.html -o pipe")
    assert Path("pipe").is_fifo()


@pytest.mark.parametrize("line", ["check", "repair rules.json page.html", "run rules.json page.html --only-new"])
def test_a_data_folder_that_cannot_be_made(line, monkeypatch):
    monkeypatch.setenv("STUDIO_HOME", "rows.csv/home")
    assert "set STUDIO_HOME to a folder" in refusal(line)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [*PRINTING, ["check"]], ids=lambda arguments: arguments[0])
def test_a_full_disk_behind_standard_output(arguments):
    with Path("/dev/full").open("wb") as full:
        done = process(arguments, full)
    assert (done.returncode, done.stderr) == (2, "Error: the output cannot be written: No space left on device\n")


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe otherwise")
@pytest.mark.parametrize("arguments", PRINTING, ids=lambda arguments: arguments[0])
def test_a_reader_that_has_had_enough_is_no_failure(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = process(arguments, pipe)
    assert done.returncode == 0
    assert "Error" not in done.stderr
