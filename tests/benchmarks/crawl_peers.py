"""The whole commands that runs are timed beside, and nginx to serve their pages."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

PARSEL = """
import json, sys, parsel
from pathlib import Path
records, fields = json.loads(sys.argv[1])
with open(sys.argv[3], "w", encoding="utf-8") as out:
    for path in sorted(Path(sys.argv[2]).glob("*.html")):
        for node in parsel.Selector(path.read_text("utf-8", "replace")).css(records):
            record = {name: node.css(css)[:1].xpath("normalize-space()").get() or None for name, css in fields.items()}
            if any(record.values()):
                out.write(json.dumps(record) + "\\n")
"""
SCRAPY = """
import json, sys, scrapy
from scrapy.crawler import CrawlerProcess
records, fields = json.loads(sys.argv[1])
class Spider(scrapy.Spider):
    name, start_urls = "pages", [f"{sys.argv[2]}/{n}.html" for n in range(int(sys.argv[3]))]
    def parse(self, response):
        for node in response.css(records):
            record = {name: node.css(css)[:1].xpath("normalize-space()").get() or None for name, css in fields.items()}
            if any(record.values()):
                yield record
process = CrawlerProcess({
    "FEEDS": {sys.argv[4]: {"format": "jsonlines", "overwrite": True}}, "LOG_LEVEL": "ERROR", "ROBOTSTXT_OBEY": True,
    "CONCURRENT_REQUESTS": 8, "CONCURRENT_REQUESTS_PER_DOMAIN": 8, "DOWNLOAD_DELAY": 0, "TELNETCONSOLE_ENABLED": False,
})
process.crawl(Spider)
process.start()
"""
NGINX = """
daemon off; master_process off; pid {folder}/nginx.pid; error_log {folder}/nginx.log;
events {{}}
http {{
    access_log off; sendfile on; default_type text/html; charset utf-8; keepalive_requests 1000000;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{ listen 127.0.0.1:{port}; root {pages}; rewrite ^/[0-9]+(/.+) $1; }}
}}
"""


def keep_bytecode(folder):
    """As in an installed program, whatever this shell says. The first of several rounds writes it."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")


def wrapper_file(folder, records, fields):
    children = [{"name": name, "css": css} for name, css in fields.items()]
    bucket = {"name": "item", "css": records, "many": True, "children": children}
    (path := folder / "pages.wrapper.json").write_text(json.dumps({"format": 1, "buckets": [bucket]}))
    return path


def ours(*arguments):
    return [sys.executable, "-m", "studio", "run", "--quiet", *map(str, arguments)]


def peer(script, records, fields, *arguments, python=sys.executable):
    return [python, "-c", script, json.dumps([records, fields]), *map(str, arguments)]


def job(command):
    return lambda: subprocess.run(command, check=True)


def first_run(command, folder):
    """Run the command with a new data folder. In a used one, the cache would spare it the pages that a peer downloads."""
    subprocess.run(command, check=True, env=os.environ | {"STUDIO_HOME": tempfile.mkdtemp(dir=folder)})


def spread(contents, count, folder):
    """So many pages, named 0.html and on, made of these in turn."""
    folder.mkdir()
    for number in range(count):
        path = folder / f"{number}.html"
        if number < len(contents):
            path.write_bytes(contents[number])
        else:
            path.hardlink_to(folder / f"{number % len(contents)}.html")
    return folder


@contextmanager
def nginx(pages, folder):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    (settings := folder / "nginx.conf").write_text(NGINX.format(folder=folder, pages=pages, port=port))
    server = subprocess.Popen([shutil.which("nginx") or "/usr/sbin/nginx", "-c", settings, "-e", folder / "nginx.log"])
    try:
        while server.poll() is None and not (folder / "nginx.pid").exists():
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()
