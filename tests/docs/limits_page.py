"""Writes docs/limits.md from the files named limits.py: `python -m tests.docs.limits_page`."""

import re
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[2]
TITLES = {
    "studio": "Pages and files",
    "studio.fetch": "Fetching",
    "studio.crawl": "Runs",
    "studio.fetch.browser": "Browsers",
    "studio.crawl.browsing": "Pages in a browser",
    "studio.datasets": "The history of changes",
    "studio.notices": "Notices",
    "studio.features": "Describing a page",
    "studio.learn": "Learning",
    "studio.segment": "Finding records",
    "studio.discover": "Discovery",
    "studio.scripted": "Finding a list's request",
    "studio.verify": "Verification",
    "studio.repair": "Repair",
    "studio.storage": "Saved wrappers",
    "studio.exchange": "Other tools' files",
    "studio.stylesheet": "Other tools' stylesheets",
    "studio.assistants": "Assistants",
    "studio.gui": "The window",
    "studio.server": "The server",
    "studio.repository": "Accounts and the repository",
}
HEAD = """# Limits

Input past a limit of size, nesting or time is refused with a message that names the limit, and a run goes on with its
next page. The other entries bound the work that is done, or what is kept. Excel's own limits are under
[result files](results.md). `python -m tests.docs.limits_page` writes this page from the source.
"""


def spelt(name, value):
    if isinstance(value, range):
        return f"{value.start:,} to {value.stop - 1:,}"
    units = {
        "BYTES": [(2**30, "GB"), (2**20, "MB"), (2**10, "kB")],
        "SECONDS": [(86400, "d"), (3600, "h"), (60, "min")],
    }
    kind = name.rpartition("_")[2]
    for size, unit in units.get(kind, ()):
        if value >= size and (kind == "BYTES" or not value % size):
            return f"{value / size:.3g} {unit}"
    return f"{value:g} s" if kind == "SECONDS" else f"{value:,}"


def section(room, title):
    module = import_module(f"{room}.limits")
    found = re.findall(r"^(\w+) = .*?  # (.*)\.$", Path(module.__file__).read_text("utf-8"), re.MULTILINE)
    rows = [f"| {spelt(name, getattr(module, name))} | {meaning} |\n" for name, meaning in found]
    return f"\n## {title}\n\n| Limit | Of what |\n|---:|---|\n" + "".join(rows)


def page():
    rooms = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "studio").rglob("limits.py")}
    assert rooms == TITLES.keys(), f"give a title to {rooms - TITLES.keys()}"
    return HEAD + "".join(section(room, title) for room, title in TITLES.items())


if __name__ == "__main__":
    (ROOT / "docs" / "limits.md").write_text(page(), "utf-8")
