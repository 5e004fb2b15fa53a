"""The window on real saved pages, by real clicks. The pages are served on loopback, and all other requests are blocked.

python -m tests.benchmarks.window_corpus identity FOLDER [PAGES]   is the clicked node the node that the rule extracts?
python -m tests.benchmarks.window_corpus sites SITE ...            click, export, and run on the site's other pages

A site is a folder of pages with a truth.json, which gives each page's records.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = (
    '--no-proxy-server --host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"'
)

from PySide6.QtWebEngineCore import QWebEngineUrlRequestInterceptor

from studio.cutting import squashed
from studio.errors import PageError
from studio.features import holds
from studio.gui.viewer import watching
from studio.model import Wrapper
from tests.benchmarks.bench_window import window

CLICKS = 4  # On each page.
_TAGS = re.compile(
    rb"(<(?:script|style|textarea|title)\b.*?</(?:script|style|textarea|title)|<!--.*?-->)|<[a-z]\w*(?=[\s>])",
    re.I | re.S,
)
# The numbers of the elements with a text of their own, at whose first line the pointer meets just them.
_CLICKABLE = """((numbers) => numbers.filter((number) => {
  const element = document.querySelector(`[zz="${number}"]`);
  const text = [...(element?.childNodes ?? [])].find((node) => node.nodeType === 3 && node.data.trim());
  if (!text || document.querySelectorAll(`[zz="${number}"]`).length > 1) return false;
  element.scrollIntoView({block: "nearest", inline: "nearest", behavior: "instant"});
  const range = new Range();
  range.selectNode(text);
  const box = range.getClientRects()[0];
  return box?.width > 4 && document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2) === element;
}))"""


class Fence(QWebEngineUrlRequestInterceptor):
    """Neither the browser nor the window's own fetches may leave the driver's server."""

    def __init__(self, driver):
        super().__init__(driver.shell)
        self.home, fetch = f"{driver.server.url}/", watching._fetch
        driver.studio.browser.profile.setUrlRequestInterceptor(self)

        def fenced(cookies, address):
            if not address.startswith(self.home):
                raise PageError(f"{address}: is blocked")
            return fetch(cookies, address)

        watching._fetch = fenced

    def interceptRequest(self, info):
        info.block(not info.requestUrl().toString().startswith((self.home, "data:")))


def numbered(content):
    """Every tag gets a number, which says without the studio's help which element is which."""
    numbers = count()
    return _TAGS.sub(lambda tag: tag[0] if tag[1] else tag[0] + b" zz=%d " % next(numbers), content), next(numbers)


def clickable(driver, numbers):
    return driver.js(f"{_CLICKABLE}({json.dumps(numbers)})", own=True) or []


def identity(driver, folder, wanted=50):
    chance, tally = random.Random(1), Counter()
    sites = sorted(path.parent for path in Path(folder).rglob("truth.json"))
    for site in chance.sample(sites, len(sites)):
        page = min(path for path in site.iterdir() if path.name != "truth.json")
        content, tags = numbered(page.read_bytes())
        driver.studio.document.replace(Wrapper())
        driver.load_html(content)
        numbers = (
            clickable(driver, chance.sample(range(tags), min(tags, 120)))[:CLICKS] if driver.studio.pages.page else []
        )
        outcomes = [clicked(driver, number) for number in numbers]
        tally.update(outcomes, pages=bool(numbers))
        print(
            site.name, *(f"{number}:{outcome}" for number, outcome in zip(numbers, outcomes, strict=True)), flush=True
        )
        if tally["pages"] == int(wanted):
            break
    print(dict(tally))
    return tally["pages"] > 0 and tally.keys() <= {"pages", "same", "cut-from-its-parent"}


def clicked(driver, number):
    driver.studio.document.replace(Wrapper())
    driver.click(f'[zz="{number}"]')
    selection = driver.studio.selection
    if not selection.node or selection.node.attr("zz") != str(number):
        return "another-node-picked"
    node = selection.node
    sources = driver.studio.preview.outlook.matches.get(selection.trail, [])
    related = [one for one in sources if holds(one, node) or holds(node, one)]
    if any(squashed(one.text) == squashed(node.text) for one in related):
        return "same"
    values = (value for record in driver.records() for value in record.values())
    items = {squashed(str(item)) for value in values for item in (value if isinstance(value, list) else [value])}
    return "cut-from-its-parent" if related and squashed(node.text) in items else "not-extracted"


def sites(driver, *folders):
    return all([site(driver, Path(folder)) for folder in folders])  # noqa: C419 (every site is reported)


def site(driver, folder):
    truth = json.loads((folder / "truth.json").read_text("utf-8"))
    addresses = {name: driver.serve((folder / name).read_bytes()) for name in truth}
    first = next(iter(truth))
    driver.studio.document.replace(Wrapper())
    driver.load(addresses[first])
    before = driver.clicks
    fields = [name for name, value in truth[first][1].items() if isinstance(value, str) and click_text(driver, value)]
    clicks, agreed, right, total = driver.clicks - before, 0, 0, 0
    with tempfile.TemporaryDirectory() as exported:
        driver.answer(Path(exported))
        driver.trigger("Rule files…")
        for name, address in addresses.items():
            driver.load(address)
            command = [sys.executable, "-m", "studio", "run", exported, address, "--max-pages", "1"]
            records = list(
                map(json.loads, subprocess.run(command, capture_output=True, check=False).stdout.splitlines())
            )
            shown = [{key.replace(" ", "_"): value for key, value in one.items()} for one in driver.records()]
            agreed += bool(records) and records == shown
            found = {squashed(str(value)) for record in records for value in record.values()}
            wanted = [squashed(record[field]) for record in truth[name] for field in fields if record.get(field)]
            right, total = right + sum(value in found for value in wanted), total + len(wanted)
    print(
        f"{folder.name}: {clicks} clicks for {fields}; run equals preview on {agreed} of {len(truth)} pages;", end=" "
    )
    print(f"{right} of {total} labelled values", flush=True)
    return agreed == len(truth)


def click_text(driver, text):
    """Click the innermost shown element with just this text, if there is one."""
    squash = "(text) => text.replace(/\\s+/g, '')"
    is_it = f"(one) => one.getClientRects().length && ({squash})(one.textContent) === ({squash})({json.dumps(text)})"
    place = driver.js(f"[...document.querySelectorAll('body *')].findLastIndex({is_it})", own=True)
    if place >= 0:
        driver.click("body *", place)
    return place >= 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["STUDIO_HOME"] = home
        with window() as opened:
            Fence(opened)
            passed = {"identity": identity, "sites": sites}[sys.argv[1]](opened, *sys.argv[2:])
    sys.exit(not passed)
