"""A real server on a loopback port, its users, and real `studio` processes."""

import os
import re
import socket
import ssl
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import httpx
import psutil

from studio.server.service import Service
from studio.server.serving import web_server
from studio.server.settings import settings_for
from tests.cluster.services import wait_for

PASSWORD = "a long enough password"
KEY = "the key of the tests"
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Unused, but httpx would load the certificates for every client.


class Api(httpx.Client):
    def __init__(self, url, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(base_url=f"{url}/api", headers=headers, timeout=120, trust_env=False, verify=TLS)
        self.token = token

    def call(self, method, path, **arguments):
        response = self.request(method, path, **arguments)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def deploy(self, wrapper):
        return self.call("POST", "/wrappers", json=wrapper)["id"]

    def start(self, wrapper_id, **asked):
        return self.call("POST", f"/wrappers/{wrapper_id}/runs", json=asked)["id"]

    def until(self, run_id, condition, seconds=120):
        return wait_for(lambda: condition(run := self.call("GET", f"/runs/{run_id}")) and run, seconds)

    def ended(self, run_id, seconds=120):
        return self.until(run_id, lambda run: run["finished"], seconds)

    def records(self, run_id, limit=1000):
        found, offset = [], 0
        while offset is not None:
            page = self.call("GET", f"/runs/{run_id}/records", params={"offset": offset, "limit": limit})
            found, offset = found + page["records"], page["next"]
        return found


class Pages(httpx.Client):
    """A browser without the browser: it keeps cookies, and sends forms with their CSRF field."""

    def __init__(self, url, session=None):
        super().__init__(base_url=url, timeout=120, trust_env=False, verify=TLS)
        if session:
            self.cookies.set("studio_session", session, domain="127.0.0.1")

    def submit(self, path, fields=(), **arguments):
        page = self.get("/login").text
        return self.post(
            path, data={"csrf": re.search('name="csrf" value="(.*?)"', page)[1], **dict(fields)}, **arguments
        )


class Server:
    def __init__(self, service, url):
        self.service, self.repository, self.url = service, service.repository, url
        self.clients = ExitStack()

    def user(self, name):
        return self.repository.accounts.named(name) or self.repository.accounts.create(
            name, PASSWORD, admin=name == "admin"
        )

    def api(self, name=None):
        return self.clients.enter_context(Api(self.url, name and self.repository.tokens.issue(self.user(name), "test")))

    def pages(self, name=None):
        return self.clients.enter_context(
            Pages(self.url, name and self.repository.tokens.open_session(self.user(name)))
        )

    @contextmanager
    def policy(self, **changes):
        before = self.repository.policies.current()
        self.repository.policies.change(**changes)
        try:
            yield
        finally:
            self.repository.policies.change(**before.model_dump())


@contextmanager
def running(folder, work=True, **choices):
    """It may fetch from 127.0.0.1, without pauses. Without `work`, runs stay waiting."""
    service = Service(replace(settings_for(folder, processes=2, query_processes=2, browsers=1, **choices), key=KEY))
    service.repository.policies.change(allow=["127.0.0.1"], host_delay=0)
    web = web_server(service)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=web.run, args=([listener],))
        server = Server(service, f"http://127.0.0.1:{listener.getsockname()[1]}")
        thread.start()
        if work:
            service.dispatcher.start()
        try:
            wait_for(lambda: web.started)
            yield server
        finally:
            server.clients.close()
            web.should_exit = True
            thread.join()
            service.close()


@contextmanager
def studio_process(*arguments, **environment):
    """A `studio` command that goes on until the block ends. `.said` is its first line."""
    command = [sys.executable, "-m", "studio", *map(str, arguments)]
    variables = os.environ | {"STUDIO_KEY": KEY} | environment
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=variables) as process:
        process.said, process.log = process.stderr.readline(), []
        reader = threading.Thread(target=lambda: process.log.extend(process.stderr), daemon=True)
        reader.start()
        try:
            yield process
        finally:
            process.terminate()
            process.wait(60)
            reader.join(60)


@contextmanager
def worker(database, redis, folder, *arguments):
    with studio_process("worker", "--database", database, "--redis", redis, "--data", folder, *arguments) as process:
        assert process.said.startswith("Working"), process.said
        yield process


def kill(process):
    """As a power cut would: the process and all that it started."""
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    for member in family:
        member.kill()
    process.wait()
