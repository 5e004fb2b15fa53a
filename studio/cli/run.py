"""`studio run`: the scraper."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from studio.cli.terminal import say
from studio.errors import StudioError
from studio.fetch import pairs_of
from studio.files import PathLike, spare_inputs

if TYPE_CHECKING:
    from studio.crawl import Job


@click.command()
@click.argument("wrapper")
@click.argument("sources", nargs=-1, metavar="[URL | FILE | FOLDER]...")
@click.option("-o", "--output", metavar="FILE", help="A result file such as .csv or .xlsx, or a database's address.")
@click.option("--update", is_flag=True, help="Keep the database's table up to date, and mark the rows that are gone.")
@click.option("--format", type=click.Choice(["jsonl", "json", "xml", "csv"]), help="Of standard output.")
@click.option("--raw", is_flag=True, help="Keep values as the page spells them: no types, no resolved links.")
@click.option("--bucket", metavar="NAME", help="Run this bucket and not the first.")
@click.option("--addresses", metavar="FILE", help="Start addresses in a text or CSV file; - reads standard input.")
@click.option("--find-next", is_flag=True, help="Find each page's next link, whatever the wrapper says.")
@click.option("--set", "values", metavar="NAME=VALUE", multiple=True, help="Search with this keyword.")
@click.option("--keywords", metavar="FILE", help="Search once for each row of a CSV file.")
@click.option("--each", metavar="NAME", multiple=True, help="Search once for each option of this drop-down.")
@click.option("--where", metavar="CONDITION", multiple=True, help='Such as: price < 20 and title contains "sea".')
@click.option("--unique", metavar="NAMES", multiple=True, help="Drop records that repeat these properties; * is all.")
@click.option(
    "--only-new", is_flag=True, default=None, help="Give only what is new or changed since the last such run."
)
@click.option("--identity", metavar="NAMES", multiple=True, help="What identifies a record.  [default: it is found]")
@click.option("--quick", is_flag=True, default=None, help="Fetch detail pages only for new and changed rows.")
@click.option("--no-cache", is_flag=True, help="Make no conditional requests, and keep no pages for them.")
@click.option("--source", is_flag=True, default=None, help="Add each record's address, time and keywords.")
@click.option("--download", metavar="NAMES", multiple=True, help="Save the files that these properties link to.")
@click.option("--downloads", metavar="FOLDER", help="Where to save them.  [default: beside the result file]")
@click.option("--max-pages", type=int, metavar="N", help="Stop after so many list pages in all.")
@click.option("--pages-each", type=int, metavar="N", help="At most so many for each start address or search.")
@click.option("--accept-first", type=int, metavar="N", help="The site shows only its first N rows; that is complete.")
@click.option("--delay", type=float, metavar="SECONDS", help="Between requests to one host.  [default: 0.2]")
@click.option("--concurrency", type=int, metavar="N", help="Requests at once to one host.  [default: 4]")
@click.option("--timeout", type=float, metavar="SECONDS", help="For one response.  [default: 30]")
@click.option("--retries", type=int, metavar="N", help="Further tries after a passing fault.  [default: 3]")
@click.option("--ignore-robots", is_flag=True, help="Do not ask robots.txt, as on a site of your own.")
@click.option("--header", metavar="'NAME: VALUE'", multiple=True, help="Sent to the start addresses' sites only.")
@click.option("--cookie", metavar="NAME=VALUE", multiple=True, help="Sent to the start addresses' sites only.")
@click.option("--cookies", metavar="FILE", help="A cookies.txt from a browser.")
@click.option("--proxy", metavar="URL", envvar="STUDIO_PROXY", help="An HTTP proxy for all requests.")
@click.option("--resume", is_flag=True, help="Go on with the last run of this call, and try its failed pages again.")
@click.option("-q", "--quiet", is_flag=True, help="Tell only of problems.")
def command(output: str | None, format: str | None, resume: bool, quiet: bool, update: bool, **asked: Any) -> None:
    """Run a wrapper, an exported folder or an XSLT stylesheet over addresses, saved pages or folders of them.

    Without any, the wrapper's own start addresses are read. An address may hold ranges such as [1-100] or
    [000-100:10], or be a sitemap.xml. Exit 0: the run is complete. Exit 1: it says what is missing, and gives the rest.

    \b
    Example:
      studio run books.wrapper.json -o books.xlsx
      studio run books.wrapper.json saved-pages/ --where "price < 20"
      studio run books.wrapper.json --set words=sea --max-pages 3
    """
    with _kept_from_collector():
        from studio.cli.run_display import Destination, deliver
        from studio.output import DATABASE, file_of

    target = None if output == "-" else output
    chosen = format_for(target, format)
    if update and chosen not in ("sqlite", DATABASE):
        raise StudioError("--update needs -o with a .sqlite or .db file, or a database's address")
    file = file_of(target) if target else None
    spare_inputs(file, *(asked[name] for name in ("wrapper", "addresses", "keywords", "cookies")))
    settings = _settings(asked)
    sys.exit(deliver(_job(file, **asked), Destination(target, chosen, update), resume, quiet, settings))


@contextmanager
def _kept_from_collector() -> Iterator[None]:
    """Spare the garbage collector the modules that the block imports, and its last search at the exit.

    Modules live as long as the process, and searching them again and again takes a tenth of a short run.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
        atexit.register(gc.freeze)


def format_for(target: str | None, asked: str | None) -> str:
    """Return the format of `-o`, or else that of `--format`."""
    from studio.output import format_of

    chosen = format_of(target) if target else asked or "jsonl"
    if asked not in (None, chosen):
        raise StudioError(f"--format {asked} contradicts -o, whose format is {chosen}")
    return chosen


def all_of(conditions: tuple[str, ...]) -> str | None:
    return conditions[0] if len(conditions) == 1 else " and ".join(f"({one})" for one in conditions) or None


def _job(output: PathLike | None, wrapper: str, sources: tuple[str, ...], addresses: str | None, **asked: Any) -> "Job":
    from dataclasses import fields, replace

    from studio.crawl import open_wrapper, plan_job, read_keywords, with_each
    from studio.model import Clue, RunOptions

    opened, starts = open_wrapper(wrapper), [*sources, *_listed(addresses)]
    rules = replace(opened.wrapper, next=Clue(kind="auto")) if asked["find_next"] else opened.wrapper
    pairs = pairs_of(asked["values"], "=", "--set NAME=VALUE")
    values = {name: [value for other, value in pairs if other == name] for name, _ in pairs}
    rows = read_keywords(asked["keywords"], rules, say) if asked["keywords"] else []
    if not asked["keywords"] and (values or asked["each"]):
        rows = [{}]
    asked |= {
        "where": all_of(asked["where"]),
        "identity": names_in(asked["identity"]),
        "cache": False if asked["no_cache"] else None,
        "unique": names_in(asked["unique"]),
        "download": names_in(asked["download"]),
        "robots": False if asked["ignore_robots"] else None,
    }
    return plan_job(
        with_each(rules, asked["each"], list(values)),
        starts,
        keywords=[{**values, **row} for row in rows],
        options=RunOptions(**{field.name: asked[field.name] for field in fields(RunOptions)}),
        raw=asked["raw"],
        folder=opened.folder,
        downloads=asked["downloads"] or (output and f"{Path(output).with_suffix('')}_files"),
        stylesheet=opened.stylesheet,
    )


def _listed(addresses: str | None) -> list[str]:
    if not addresses:
        return []
    from studio.crawl import addresses_in, read_addresses
    from studio.values.sheets import text_of

    if addresses != "-":
        return read_addresses(addresses, say)
    return addresses_in(text_of(sys.stdin.buffer.read(), "standard input"), "standard input", say)


def _settings(asked: dict[str, Any]) -> dict[str, Any]:
    if not any(asked[name] for name in ("header", "cookie", "cookies", "proxy")):
        return {}
    from studio.fetch import Access

    headers = pairs_of(asked["header"], ":", "--header 'NAME: VALUE'")
    cookies = pairs_of(
        (one for line in asked["cookie"] for one in line.split(";") if one.strip()), "=", "--cookie NAME=VALUE"
    )
    return {"access": Access(headers, cookies, asked["cookies"], asked["proxy"])}


def names_in(lists: tuple[str, ...]) -> tuple[str, ...] | None:
    return tuple(name for names in lists for name in names.split(",") if name.strip()) or None
