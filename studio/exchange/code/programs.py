"""Puts an exported script or spider together."""

import re
import textwrap
from functools import partial
from itertools import pairwise

from studio.exchange.code.inlining import Inliner, Name
from studio.exchange.code.languages import language_table, month_table
from studio.exchange.code.rules import STANDALONE, spelt
from studio.exchange.code.site_rules import site_call
from studio.exchange.omissions import Files, Omission
from studio.model import Wrapper, walk
from studio.values import locales
from studio.values.dates import COMMON_LANGUAGES

_LOCALES = f"{STANDALONE}.locales"
_STAND_INS = {
    Name("studio.extract.json_paths", "json_text"): Name(f"{STANDALONE}.readers", "json_text"),
    Name("studio.errors", "StudioError"): Name(f"{STANDALONE}.searching", "Failure"),
    **{Name(locales.__name__, name): Name(_LOCALES, name) for name in ("decimal_of", "date_order_of", "months_of")},
}
_SCRIPT = '''"""Scrapes the records of a wrapper. Exported by Wrapper Studio, for Python 3.11 or later.

    pip install requests html5lib lxml
    python {file} [ADDRESS_OR_FILE ...] [--set NAME=VALUE] [-o records.json | -o records.xml]

The rules come first. Then follow three parts: extraction, the search request, and the main program.
"""'''
_SPIDER = '''"""A Scrapy spider for the records of a wrapper. Exported by Wrapper Studio, for Scrapy 2.13 or later.

    pip install scrapy html5lib
    scrapy runspider {file} [-a start_url=ADDRESS] [-a KEYWORD=VALUE] -O records.json

The rules come first. Then follow three parts: extraction, the search request, and the spider.
"""'''


def script(wrapper: Wrapper, stem: str) -> Files:
    file = f"{_identifier(stem)}_scraper.py"
    ending = 'if __name__ == "__main__":\n    raise SystemExit({}(site_rules()))'
    return _program(wrapper, file, _SCRIPT, "The main program", Name(f"{STANDALONE}.program", "main"), ending)


def spider(wrapper: Wrapper, stem: str) -> Files:
    name = _identifier(stem)
    ending = (
        f'class SiteSpider({{0}}):\n    name = "{name}"\n    site = site_rules()\n'
        '    custom_settings = {{"ROBOTSTXT_OBEY": True, "DOWNLOAD_DELAY": site.delay,'
        ' "FEED_EXPORT_ENCODING": "utf-8"}}'
    )
    return _program(
        wrapper, f"{name}_spider.py", _SPIDER, "The spider", Name(f"{STANDALONE}.spider", "WrapperSpider"), ending
    )


def _program(wrapper: Wrapper, file: str, usage: str, title: str, last: Name, ending: str) -> Files:
    site, omitted = site_call(wrapper)
    inliner = _inliner(wrapper)
    inliner.add(Name(f"{STANDALONE}.extraction", "extract"))
    spelt(site.arguments[0], inliner)
    parts = [_heading("1. Extraction"), *inliner.take()]
    inliner.add(Name(f"{STANDALONE}.searching", "Search"))
    parts += [_heading("2. The search request"), *inliner.take()]
    rules = f"def site_rules():\n    return {spelt(site, inliner, '    ', len('return '))}"
    ending = ending.format(inliner.add(last))
    parts += [_heading(f"3. {title}"), *inliner.take()]
    parts += [*([_heading("Tables of languages"), *inliner.tables] if inliner.tables else []), ending]
    head = "\n".join([usage.format(file=file), "", "from __future__ import annotations", "", *inliner.import_lines()])
    source = head + "\n\n\n" + "".join(map(_comment, omitted)) + _spaced([rules, *parts])
    return Files({file: source.encode(errors="backslashreplace")}, omitted)


def _inliner(wrapper: Wrapper) -> Inliner:
    languages = dict.fromkeys(
        [*COMMON_LANGUAGES, *(prop.language for _, prop in walk(wrapper.buckets) if prop.language)]
    )
    tables = {
        "DECIMALS": partial(language_table, locales.decimal_of),
        "DATE_ORDERS": partial(language_table, locales.date_order_of),
        "MONTHS": partial(month_table, languages),
    }
    return Inliner(_STAND_INS, {Name(_LOCALES, name): table for name, table in tables.items()})


def _spaced(parts: list[str]) -> str:
    """Constants stand together; all else stands apart."""
    is_constant = re.compile(r"(?:#.*\n)*\w+(?:: .*)? = ").match
    gaps = ("\n" if is_constant(one) and is_constant(following) else "\n\n\n" for one, following in pairwise(parts))
    return "".join(map(str.__add__, parts, [*gaps, "\n"]))


def _heading(title: str) -> str:
    return f"# {'-' * 116}\n# {title}\n# {'-' * 116}"


def _comment(omission: Omission) -> str:
    printable = "".join(filter(str.isprintable, f"Left out: {omission}"))
    return "".join(f"# {line}\n" for line in textwrap.wrap(printable, 116))


def _identifier(stem: str) -> str:
    return re.sub(r"\W", "_", stem).lower()
