"""Try a built bundle: `python smoke.py PATH_OF_STUDIO`. It scrapes, exports, and loads a page in the window."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PAGE = b"<!doctype html><html lang=de><li><b>One</b><i>1.234</i><li><b>Two</b><script>fetch('/shown')</script>"
CHILDREN = [{"name": "title", "css": "b"}, {"name": "price", "css": "i", "type": "money"}]
WRAPPER = {"format": 1, "name": "list", "buckets": [{"name": "row", "css": "li", "many": True, "children": CHILDREN}]}
RECORDS = [{"title": "One", "price": 1234.0}, {"title": "Two", "price": None}]
WINDOW_SECONDS = 120
shown = threading.Event()


class Site(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path == "/shown":  # Only a browser that runs the page asks for it.
            shown.set()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(PAGE)

    def log_message(self, *_: object) -> None:
        pass


def expect(what: str, holds: bool) -> None:
    print("ok" if holds else "FAILED", what)
    if not holds:
        sys.exit(1)


def try_commands(program: str, url: str) -> None:
    def output(*arguments: str) -> str:
        return subprocess.run([program, *arguments], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout

    def records(*arguments: str) -> list[object]:
        return list(map(json.loads, output("run", *arguments).splitlines()))

    Path("list.json").write_text(json.dumps(WRAPPER))
    Path("pages").mkdir()
    for number in range(400):
        Path("pages", f"{number}.html").write_bytes(PAGE)
    expect("version", output("--version").startswith("Wrapper Studio"))
    expect("help", "export" in output("--help"))
    expect("an address", records("list.json", url) == RECORDS)
    expect("a folder, on all cores", records("list.json", "pages") == RECORDS * 400)
    for name in ("out.xlsx", "out.parquet", "out.sqlite"):
        expect(name, not records("list.json", url, "-o", name) and Path(name).stat().st_size > 0)
    for kind in ("rules", "script", "scrapy"):
        expect(f"export as {kind}", bool(output("export", "list.json", "rules", "--as", kind)))
    expect("a stylesheet", len(records(str(Path("rules", "list.map.xslt")), url)) == 2)
    if shutil.which("chromium"):
        Path("list.json").write_text(json.dumps(WRAPPER | {"browser": True}))
        expect("a run in a browser", records("list.json", url) == RECORDS and shown.is_set())
        shown.clear()


def try_window(program: str, url: str) -> None:
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with subprocess.Popen([program, "open", url]) as window:
        for _ in range(WINDOW_SECONDS):
            if shown.wait(1) or window.poll() is not None:
                break
        is_open = window.poll() is None
        window.kill()
    expect("a page in the window", shown.is_set() and is_open)


def main(program: str) -> None:
    program = str(Path(shutil.which(program) or program).resolve())
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        ThreadingHTTPServer(("127.0.0.1", 0), Site) as site,
    ):
        threading.Thread(target=site.serve_forever, daemon=True).start()
        os.chdir(folder)
        os.environ["STUDIO_HOME"] = str(Path(folder, "home"))
        try_commands(program, f"http://127.0.0.1:{site.server_port}/")
        try_window(program, f"http://127.0.0.1:{site.server_port}/")


if __name__ == "__main__":
    main(sys.argv[1])
