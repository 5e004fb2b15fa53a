"""`studio learn`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from studio.cli.scripted import built_by_scripts
from studio.cli.terminal import print_records, say
from studio.errors import StudioError
from studio.files import spare_inputs
from studio.wording import counted

if TYPE_CHECKING:
    from studio.model import Wrapper
    from studio.page import Page
    from studio.scripted import Built

_FILE = click.Path(path_type=Path, dir_okay=False)
_TYPES = ("text", "integer", "number", "money", "date", "boolean")
_SHOWN = 5  # Problems that are printed.


@click.command("learn")
@click.argument("sources", nargs=-1, required=True, metavar="URL|FILE|FOLDER...")
@click.option("-v", "--value", "values", multiple=True, metavar="NAME=VALUE", help="A value on the page.")
@click.option("-e", "--examples", type=_FILE, metavar="FILE", help="Example records in a JSON or CSV file.")
@click.option("-o", "--output", type=_FILE, metavar="WRAPPER", help="Save the wrapper here.")
@click.option("--many/--single", default=None, help="Each page is a list, or one record [decided from the pages].")
@click.option("--type", "types", multiple=True, metavar="NAME=TYPE", help=f"One of {', '.join(_TYPES)}.")
@click.option("--date-order", type=click.Choice(["DMY", "MDY", "YMD"], case_sensitive=False), help="Of 01/02/03.")
def command(sources: tuple[str, ...], values: tuple[str, ...], examples: Path | None, **options: Any) -> None:
    """Make a wrapper from the values of one or two records, and print all the records of the pages.

    A name that comes again starts the next example; NAME[]=VALUE adds to a list.

    \b
    Example:
      studio learn https://shop.example/books -v title=Dune -v 'price=$9.99' --type price=money -o books.wrapper.json
    """
    from studio.crawl import sample_sources, with_next_page
    from studio.fetch import fetch_page
    from studio.learn import from_file, from_pairs
    from studio.storage import save

    spare_inputs(options["output"], examples, *sources)
    records = from_pairs(values) + (from_file(examples) if examples else [])
    if not records:
        raise StudioError("give an example: --value NAME=VALUE, or --examples FILE")
    pages, output = [fetch_page(source) for source in sample_sources(sources)], options["output"]
    wrapper, built = _learnt_anywhere(records, pages, options)
    if output:
        save(built.route.kept() if built else with_next_page(wrapper, pages), output)
    pages = [built.page] if built else pages
    count = _print_records(wrapper, pages)
    _say_doubts(wrapper, pages)
    say(f"{counted(count, 'record')}." + (f" Saved {output}." if output else ""))


def _learnt_anywhere(records: Any, pages: "list[Page]", options: dict[str, Any]) -> "tuple[Wrapper, Built | None]":
    """The wrapper for the pages as they are served, or else for what a browser shows."""
    wrapper, refusal = None, StudioError()
    try:
        wrapper = _learnt(records, pages, options)
    except StudioError as error:
        refusal = error
    if built := built_by_scripts(pages, wrapper, lambda page: _learnt(records, [page], options)):
        return built.route.wrapper, built
    if wrapper is None:
        raise refusal
    return wrapper, None


def _learnt(records: Any, pages: "list[Page]", options: dict[str, Any]) -> "Wrapper":
    from studio.learn import learn, on_their_pages
    from studio.model import name_after

    wrapper = learn(on_their_pages(records, pages), options["many"], name_after(options["output"] or ""))
    for written in options["types"]:
        wrapper = _retyped(wrapper, pages, written, options["date_order"])
    return wrapper


def _retyped(wrapper: "Wrapper", pages: "list[Page]", written: str, order: Any) -> "Wrapper":
    from studio.learn import retyped

    name, _, kind = written.rpartition("=")
    if kind.lower() not in _TYPES:
        raise StudioError(f"write --type as NAME=TYPE, with one of {', '.join(_TYPES)}; not {written!r}")
    return retyped(wrapper, pages, name, kind.lower(), order and order.upper())  # type: ignore[arg-type]


def _say_doubts(wrapper: "Wrapper", pages: "list[Page]") -> None:
    from studio.learn import doubts_about
    from studio.model import redacted

    for doubt in doubts_about(wrapper, pages):
        say(redacted(f"Unsure: {doubt.warning}"))


def _print_records(wrapper: "Wrapper", pages: "list[Page]") -> int:
    from studio.extract import extract
    from studio.model import redacted

    results = [extract(wrapper, page) for page in pages]
    print_records((one for result in results for one in result.records), wrapper.buckets[0])
    for page, result in zip(pages, results, strict=True):
        if result.status != "ok":
            say(redacted(f"{page.name}: {result.status}"))
        for problem in result.problems[:_SHOWN]:
            say(redacted(str(problem)))
    return sum(len(result.records) for result in results)
