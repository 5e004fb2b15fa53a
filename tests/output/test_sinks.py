import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from studio.errors import StudioError
from studio.model import Property
from studio.output import FORMATS, Mode, Written, write_file, write_lines


def bucket(*names, name="book", **types):
    children = [Property(name=one) for one in names] + [Property(name=one, type=kind) for one, kind in types.items()]
    return Property(name=name, children=tuple(children))


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return [database.execute(statement).fetchall() for statement in statements][-1]


def titles(*texts):
    return [{"title": text} for text in texts]


BOOK = bucket("title")


@pytest.fixture
def db(tmp_path):
    return tmp_path / "shop.db"


@pytest.mark.parametrize("format", FORMATS)
def test_an_incomplete_run_goes_beside_an_existing_result(tmp_path, format):
    path, partial = tmp_path / f"a.b.{format}", tmp_path / f"a.b.partial.{format}"
    assert write_file(titles("A", "B"), BOOK, path, is_complete=lambda: False) == Written(2, str(path))
    path.chmod(0o600)
    before = path.read_bytes()
    assert write_file([], BOOK, path, is_complete=lambda: False) == Written(0, None, diverted=True)
    assert write_file(titles("C"), BOOK, path, is_complete=lambda: False) == Written(1, str(partial), diverted=True)
    assert path.read_bytes() == before
    assert set(tmp_path.iterdir()) == {path, partial}
    assert partial.stat().st_size and partial.stat().st_mode == path.stat().st_mode


def test_encoded_lines_follow_the_same_rule(tmp_path):
    (path := tmp_path / "out.jsonl").write_text("old")
    assert write_lines([b"1\n2\n", b"", b"3\n"], path, lambda: False).records == 3
    assert (path.read_text(), (tmp_path / "out.partial.jsonl").read_text()) == ("old", "1\n2\n3\n")


@pytest.mark.parametrize("mode", ["delete", "wal"])
def test_what_others_write_during_a_run_stays(db, mode):
    with closing(sqlite3.connect(db, isolation_level=None)) as user:
        user.executescript(f"PRAGMA journal_mode={mode}; CREATE TABLE notes (text)")

        def records():
            yield {"title": "A"}
            user.execute("INSERT INTO notes VALUES ('mine')")
            write_file(titles("F"), bucket("title", name="film"), db)

        write_file(records(), BOOK, db)
        assert user.execute("SELECT * FROM book, film, notes").fetchall() == [("A", "F", "mine")]
    assert sql(db, "PRAGMA journal_mode") == [(mode,)]


def test_runs_that_end_together_take_turns(db):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda run: write_file(titles(*[str(run)] * 3000), BOOK, db, mode=Mode.APPEND), range(4)))
    assert sql(db, "SELECT count(*), count(DISTINCT title) FROM book") == [(12_000, 4)]


@pytest.mark.parametrize("later", [bucket("title", "note"), bucket("author", "title"), bucket("note", title="integer")])
def test_indexes_views_and_triggers_outlive_a_change_of_columns(db, later):
    write_file([], bucket("title", "note"), db)
    sql(
        db,
        "CREATE TABLE log (title)",
        "CREATE INDEX by_note ON book (note)",
        "CREATE VIEW noted AS SELECT title, note FROM book",
        "CREATE TRIGGER logging AFTER INSERT ON book BEGIN INSERT INTO log VALUES (new.title); END",
    )
    write_file(titles("A"), later, db)
    assert sql(db, "SELECT * FROM noted, log") == [("A", None, "A")]
    assert sql(db, "SELECT name FROM pragma_index_list('book')") == [("by_note",)]


def test_a_replaced_table_takes_the_new_columns_and_types(db):
    write_file([{"code": 7, "old": "x"}], bucket("old", code="integer"), db)
    write_file([{"code": "007"}], bucket("code"), db)
    assert sql(db, "SELECT * FROM book") == [("007",)]


def test_appending_keeps_rows_and_adds_columns(db):
    write_file(titles("A"), BOOK, db, mode=Mode.APPEND)
    write_file([{"title": "B", "price": 2.5}], bucket("title", price="money"), db, mode=Mode.APPEND)
    write_file([], BOOK, db, mode=Mode.APPEND)
    with pytest.raises(StudioError, match="price of book holds numbers"):
        write_file([{"price": "02"}], bucket("more", "price"), db, mode=Mode.APPEND)
    assert sql(db, "SELECT * FROM book") == [("A", None), ("B", 2.5)]


def test_a_resumed_run_adds_only_the_rows_that_are_missing(db):
    write_file(titles("A", None), BOOK, db)
    write_file(titles("A", "C", None, "B", "B"), BOOK, db, mode=Mode.APPEND_MISSING)
    assert sql(db, "SELECT * FROM book") == [("A",), (None,), ("C",), ("B",), ("B",)]


def test_names_that_differ_in_case_get_a_column_each(db):
    write_file([{"title": "a"}], BOOK, db)
    write_file(
        [{"Title": "B", "title": "b", "title_2": "2"}], bucket("Title", "title", "title_2"), db, mode=Mode.APPEND
    )
    assert sql(db, "SELECT title, Title_3, title_2 FROM book") == [("a", None, None), ("b", "B", "2")]


def test_a_refused_row_changes_nothing(db):
    write_file(titles("A"), BOOK, db)
    sql(db, "CREATE UNIQUE INDEX once ON book (title)")
    with pytest.raises(StudioError, match="UNIQUE"):
        write_file(titles("B", "B"), BOOK, db)
    assert sql(db, "SELECT * FROM book") == [("A",)]


def test_a_file_of_another_kind_is_refused_before_the_run(db):
    db.write_text("My notes, which are no database.")
    records = iter(titles("A"))
    with pytest.raises(StudioError, match="not a database"):
        write_file(records, BOOK, db)
    assert list(records) and db.read_text().startswith("My notes")


KILLED_WHILE_INSERTING = """
import os, sys
from studio.model import Property
from studio.output import table_sink, write_file

def rows(self):
    yield from [["new" * 100]] * 30_000
    os._exit(9)

table_sink.TableSink._rows = rows
write_file([], Property(name="book", children=(Property(name="title"),)), sys.argv[1])
"""


def test_a_kill_inside_the_transaction_leaves_the_old_rows(db):
    write_file(titles("A"), BOOK, db)
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_INSERTING, db]).returncode == 9
    assert sql(db, "SELECT * FROM book") == [("A",)]
    assert list(db.parent.iterdir()) == [db]
