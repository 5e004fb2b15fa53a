import signal
import subprocess
import sys

import pytest
import sqlalchemy as sql

from studio import StudioError
from studio.datasets import TableUpdate
from studio.model import Property
from studio.output import write_file
from tests.cluster.services import mariadb

KILLED = """
import os, signal, sys
from studio.output.server_table import ServerTable
from studio.output.sqlite_table import SqliteTable
from tests.datasets.test_table_update import update
ServerTable.insert = SqliteTable.insert = lambda *_: os.kill(os.getpid(), signal.SIGKILL)  # After the updates.
update(sys.argv[1], "killed", {"a": 9, "c": 3})
"""


@pytest.fixture(scope="module", params=["sqlite", "postgres", "mariadb"])
def address(request, tmp_path_factory):
    if request.param == "mariadb":
        with mariadb() as address:
            yield address
    elif request.param == "postgres":
        yield request.getfixturevalue("postgres_server").new_database()
    else:
        yield f"sqlite:///{tmp_path_factory.mktemp('result')}/shop.db"


def update(address, table, prices, complete=True, **more):
    fields = (Property(name="id"), Property(name="price", type="money"), *(Property(name=name) for name in more))
    bucket = Property(name=table, many=True, children=fields)
    merge = TableUpdate(bucket, raw=False)
    records = [{"id": name, "price": price, **more} for name, price in prices.items()]
    write_file(records, bucket, address, mode=merge, is_complete=lambda: complete)
    return merge.counts


def rows(address, table, columns="id, price, changed_at IS NOT NULL, removed_at IS NOT NULL"):
    url = address.replace("mysql:", "mysql+pymysql:").replace("postgresql:", "postgresql+psycopg:")
    with sql.create_engine(url, poolclass=sql.NullPool).connect() as connection:
        return [tuple(row) for row in connection.exec_driver_sql(f"SELECT {columns} FROM {table} ORDER BY id")]


def test_a_table_is_kept_current_and_gains_columns(address):
    assert update(address, "item", {"a": 1, "b": 2.5, "c": 3}) == (3, 0, 0)
    assert update(address, "item", {"d": 4, "a": 1, "b": 2}, note="ü 😀 '%s") == (1, 1, 1)
    current = [("a", 1, 0, 0), ("b", 2, 1, 0), ("c", 3, 0, 1), ("d", 4, 0, 0)]
    assert rows(address, "item") == current
    assert rows(address, "item", "note")[:3] == [("ü 😀 '%s",), ("ü 😀 '%s",), (None,)]
    update(address, "item", {"a": 7}, complete=False)
    assert rows(address, "item") == current
    assert update(address, "item", {"a": 1, "b": 2, "c": 3, "d": 4}) == (1, 0, 0)


def test_a_kill_in_mid_update_leaves_the_table_as_it_was(address):
    update(address, "killed", {"a": 1, "b": 2})
    before = rows(address, "killed", "*")
    assert subprocess.run([sys.executable, "-c", KILLED, address], check=False).returncode == -signal.SIGKILL
    assert rows(address, "killed", "*") == before
    assert update(address, "killed", {"a": 9, "c": 3}) == (1, 1, 1)


def test_the_one_record_of_another_page_does_not_replace_the_first(address):
    bucket = Property(name="offer", children=(Property(name="title"), Property(name="price", type="money")))
    counts = []
    for title, price in (("Lamp", 5), ("Desk", 90)):
        merge = TableUpdate(bucket, raw=False, query=title)
        write_file([{"title": title, "price": price}], bucket, address, mode=merge)
        counts.append(merge.counts)
    assert counts == [(1, 0, 0), (1, 0, 0)]


def test_an_error_shows_no_password(postgres_server):
    address = postgres_server.url.replace("studio@", "studio:hunter22@") + "_missing"
    with pytest.raises(StudioError, match="does not exist") as raised:
        update(address, "item", {})
    assert "hunter22" not in str(raised.value)


def test_a_boolean_is_stored_as_one_and_changes_only_when_it_does(address):
    bucket = Property(name="stock", many=True, children=(Property(name="id"), Property(name="sold", type="boolean")))
    counts = []
    for sold in (False, False, True):
        merge = TableUpdate(bucket, raw=False)
        write_file([{"id": "a", "sold": True}, {"id": "b", "sold": sold}], bucket, address, mode=merge)
        counts.append(merge.counts)
    assert counts == [(2, 0, 0), (0, 0, 0), (0, 1, 0)]
    assert rows(address, "stock", "sold") == [(True,), (True,)]
