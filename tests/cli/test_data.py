import json
import sqlite3
import sys
from contextlib import closing

import pyarrow.parquet
import pytest
from click.testing import CliRunner

from studio.cli.entry import studio as commands
from tests import loopback
from tests.exchange.bookshop import records_of
from tests.learn.data.test_data_pages import BOOKS


class Feed(loopback.Handler):
    def do_GET(self):
        if not self.path.startswith("/feed"):
            return self.reply(status=404)
        page = int(self.path.partition("=")[2] or 1)
        link = f'<link rel="next" href="/feed?p={page + 1}"/>' if page < 3 else ""
        entries = "".join(f'<entry><title>Note {page}{n}</title><link href="/n/{page}{n}"/></entry>' for n in "ab")
        return self.reply(
            f'<feed xmlns="http://www.w3.org/2005/Atom">{link}{entries}</feed>', kind="application/atom+xml"
        )


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments, code=0):
        result = CliRunner().invoke(commands, arguments)
        assert result.exit_code == code, result.output
        return result

    return call


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_feed_is_discovered_and_read_to_its_last_page(call):
    with loopback.Server(Feed) as server:
        call("discover", f"{server.url}/feed", "-o", "w.json")
        found = records(call("run", "w.json", "--delay", "0"))
    assert found == [{"title": f"Note {p}{n}", "link": f"{server.url}/n/{p}{n}"} for p in "123" for n in "ab"]


def test_a_folder_of_json_keeps_its_values_in_typed_files(call, tmp_path):
    (tmp_path / "saved").mkdir()
    (tmp_path / "saved/1.json").write_text(json.dumps(BOOKS[:2]))
    (tmp_path / "saved/2.jsonl").write_text(json.dumps(BOOKS[2]))
    call("discover", "saved", "-o", "w.json")
    call("run", "w.json", "saved", "-o", "o.parquet")
    call("run", "w.json", "saved", "-o", "o.sqlite")
    wanted = [(book["id"], book["price"], book["in stock"], book["note"]) for book in BOOKS]
    table = pyarrow.parquet.read_table("o.parquet", columns=["id", "price", "in_stock", "note"])
    assert [tuple(row.values()) for row in table.to_pylist()] == wanted
    with closing(sqlite3.connect("o.sqlite")) as database:
        assert database.execute("SELECT id, price, in_stock, note FROM item").fetchall() == wanted


def test_an_exported_script_reads_embedded_data_and_the_stylesheet_names_it(call, tmp_path):
    (tmp_path / "page.html").write_text(f"<script>var state = {{books: {json.dumps(BOOKS)}}}</script>")
    learnt = records(call("learn", "page.html", "-v", "title=Dune", "-v", "about=On Dune", "-o", "w.json"))
    assert learnt == [{"title": book["title"], "about": f"On {book['title']}"} for book in BOOKS]
    call("export", "w.json", "code", "--as", "script")
    assert records_of(sys.executable, *tmp_path.glob("code/*.py"), "page.html") == learnt
    assert "embedded data" in call("export", "w.json", "rules").stderr


def test_broken_json_is_refused_with_its_place(call, tmp_path):
    (tmp_path / "cut.json").write_text('{"books": [\n{"title": "Du')
    assert "cut.json: is not valid JSON: Unterminated string at line 2" in call("discover", "cut.json", code=2).stderr
