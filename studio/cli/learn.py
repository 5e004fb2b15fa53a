"""`studio learn`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from studio.cli.terminal import print_records, say
from studio.errors import StudioError
from studio.files import spare_inputs
from studio.wording import counted

if TYPE_CHECKING:
    from studio.model import Wrapper
    from studio.page import Page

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
    from studio.api.drafts import learn_site
    from studio.learn import from_file, from_pairs
    from studio.model import name_after, redacted

    spare_inputs(options["output"], examples, *sources)
    records = from_pairs(values) + (from_file(examples) if examples else [])
    if not records:
        raise StudioError("give an example: --value NAME=VALUE, or --examples FILE")
    output, types = options["output"], dict(map(_name_and_type, options["types"]))
    order = options["date_order"] and options["date_order"].upper()
    name = name_after(output or "")
    draft = learn_site(
        sources, records, many=options["many"], name=name, types=types, date_order=order, from_file=not values, note=say
    )
    if output:
        draft.save(output)
    count = _print_records(draft.wrapper, draft.pages)
    for doubt in draft.doubts:
        say(redacted(f"Unsure: {doubt}"))
    say(f"{counted(count, 'record')}." + (f" Saved {output}." if output else ""))


def _name_and_type(written: str) -> tuple[str, str]:
    name, _, kind = written.rpartition("=")
    if kind.lower() not in _TYPES:
        raise StudioError(f"write --type as NAME=TYPE, with one of {', '.join(_TYPES)}; not {written!r}")
    return name, kind.lower()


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
