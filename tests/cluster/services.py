"""Real PostgreSQL, MariaDB and Redis servers for the tests, on free loopback ports."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psycopg
import pymysql
import pytest
import redis


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def wait_for(condition, seconds=90, passing=()):
    """The first true value of `condition`. Exceptions of the kinds in `passing` count as false."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except passing:
            pass
        time.sleep(0.05)
    raise TimeoutError(f"{condition} stayed false for {seconds} s")


def program(name):
    """Debian keeps the servers' programs off the path."""
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    found = found or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    if not found:
        pytest.fail(f"{name} is not installed; `python packaging/test.py` names the packages that the tests need")
    return str(found)


class Postgres:
    def __init__(self, port):
        self.url = f"postgresql://studio@127.0.0.1:{port}/postgres"

    def new_database(self):
        name = f"test_{os.urandom(6).hex()}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.url.rpartition('/')[0]}/{name}"


@contextmanager
def postgres(durable=False):
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    how = {"user": "nobody"} if as_root else {}  # PostgreSQL refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="studio-postgres-") as folder:
        if as_root:
            shutil.chown(folder, "nobody")
        how |= {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        data, port = str(Path(folder, "data")), free_port()
        create = [program("initdb"), "-D", data, "-U", "studio", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(create, check=True, **how)
        options = ["-h", "127.0.0.1", "-p", str(port), "-k", "", *([] if durable else ["-F"])]
        with subprocess.Popen([program("postgres"), "-D", data, *options], **how) as process:
            try:
                server = Postgres(port)
                wait_for(lambda: psycopg.connect(server.url).close() is None, passing=psycopg.OperationalError)
                yield server
            finally:
                subprocess.run([program("pg_ctl"), "stop", "-D", data, "-m", "immediate"], check=False, **how)
                process.wait()


@contextmanager
def mariadb():
    """Yields the address of an empty database."""
    with tempfile.TemporaryDirectory(prefix="studio-mariadb-") as folder:
        port, quiet = free_port(), {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        options = [f"--datadir={folder}", f"--socket={folder}/socket", f"--port={port}", "--bind-address=127.0.0.1"]
        options += ["--skip-grant-tables", "--innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=0"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.append("--user=root")
        with subprocess.Popen([program("mariadbd"), "--no-defaults", *options], **quiet) as process:
            try:
                connect = partial(pymysql.connect, host="127.0.0.1", port=port, user="studio")
                with wait_for(connect, passing=pymysql.OperationalError) as connection:
                    connection.cursor().execute("CREATE DATABASE results")
                yield f"mysql://studio@127.0.0.1:{port}/results"
            finally:
                process.kill()


class RedisServer:
    """It saves nothing, so a restart loses every message."""

    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        with redis.Redis.from_url(self.url) as client:
            wait_for(client.ping, passing=redis.ConnectionError)

    def kill(self):
        self._process.kill()
        self._process.wait()


@contextmanager
def redis_server():
    server = RedisServer()
    server.start()
    try:
        yield server
    finally:
        server.kill()
