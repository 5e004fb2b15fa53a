"""Puts an exported script or spider together: its rules, its program, and the definitions that those use."""

import re
import textwrap
from collections.abc import Iterable
from importlib.metadata import requires
from itertools import pairwise

from studio.exchange.code.inlining import Inliner
from studio.exchange.code.rules import exportable, expression
from studio.exchange.code.sources import Name
from studio.exchange.omissions import Files, Omission
from studio.model import Wrapper

_RUNTIME = "studio.exchange.code.runtime"
_IS_CONSTANT = re.compile(r"(?:#.*\n)*\w+(?:: .*)? = ")
_SCRIPT_USAGE = '''"""Scrapes the records of a wrapper. Exported by Wrapper Studio, for Python 3.11 or later.

    pip install {libraries}
    python {file} [ADDRESS_OR_FILE ...] [--set NAME=VALUE] [-o records.json | -o records.xml]

The rules come first and the main program last. Between them stand the studio's own definitions for reading a page.
"""'''
_SCRIPT_END = """if __name__ == "__main__":
    raise SystemExit({program}(site_rules()))"""
_SPIDER_USAGE = '''"""A Scrapy spider for a wrapper. Exported by Wrapper Studio, for Scrapy 2.13 or later.

    pip install {libraries}
    scrapy runspider {file} [-a start_url=ADDRESS] [-a KEYWORD=VALUE] -O records.json

The rules come first and the spider last. Between them stand the studio's own definitions for reading a page.
"""'''
_SPIDER_END = """class SiteSpider({program}):
    name = "{name}"
    wrapper = site_rules()
    custom_settings = {{
        "ROBOTSTXT_OBEY": True,
        "DOWNLOAD_DELAY": wrapper.options.delay or 0,
        "FEED_EXPORT_ENCODING": "utf-8",
    }}"""


def script(wrapper: Wrapper, stem: str) -> Files:
    """The one file of a command-line scraper."""
    return _program(
        wrapper, _identifier(stem), "scraper", Name(f"{_RUNTIME}.script", "main"), _SCRIPT_USAGE, _SCRIPT_END
    )


def spider(wrapper: Wrapper, stem: str) -> Files:
    """The one file of a Scrapy spider."""
    base = Name(f"{_RUNTIME}.spider", "WrapperSpider")
    return _program(wrapper, _identifier(stem), "spider", base, _SPIDER_USAGE, _SPIDER_END)


def _program(wrapper: Wrapper, name: str, kind: str, program: Name, usage: str, end: str) -> Files:
    file = f"{name}_{kind}.py"
    carried, omitted = exportable(wrapper)
    inliner = Inliner(reserved=("site_rules", "SiteSpider"))
    parts = [f"def site_rules():\n    return {expression(carried, inliner, '    ', len('return '))}"]
    end = end.format(program=inliner.add(program), name=name)
    for module, definitions in inliner.modules():
        parts += [_heading(module), *definitions]
    usage = usage.format(file=file, libraries=" ".join(_requirements(inliner.libraries)))
    head = "\n".join([usage, "", "from __future__ import annotations", "", *inliner.import_lines()])
    source = head + "\n\n\n" + "".join(map(_comment, omitted)) + _spaced([*parts, end])
    return Files({file: source.encode(errors="backslashreplace")}, omitted)


def _requirements(packages: Iterable[str]) -> list[str]:
    """What pip installs for these packages, in the versions that the studio itself asks for."""
    ours = {re.split(r"[^\w-]", line)[0]: line for line in requires("wrapper-studio") or () if ";" not in line}
    names = sorted(package.replace("_", "-") for package in packages)
    return [f'"{ours[name]}"' if name in ours else name for name in names]


def _spaced(parts: list[str]) -> str:
    """The parts as one text, with blank lines between them except between two constants."""
    text = parts[0]
    for before, part in pairwise(parts):
        together = _IS_CONSTANT.match(before) and _IS_CONSTANT.match(part)
        text += ("\n" if together else "\n\n\n") + part
    return text + "\n"


def _heading(module: str) -> str:
    title = module.removeprefix(f"{_RUNTIME}.").removeprefix("studio.")
    return f"# --- {title} ".ljust(118, "-")


def _comment(omission: Omission) -> str:
    printable = "".join(filter(str.isprintable, f"Left out: {omission}"))
    return "".join(f"# {line}\n" for line in textwrap.wrap(printable, 116))


def _identifier(stem: str) -> str:
    return re.sub(r"\W", "_", stem).lower()
