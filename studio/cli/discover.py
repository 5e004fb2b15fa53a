"""`studio discover`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from studio.cli.terminal import print_records, say
from studio.discover import (
    HEURISTIC_NAMES,
    TYPES,
    ColumnEdit,
    DiscoverySettings,
    read_record_numbers,
    read_tag_separators,
    read_text_separators,
)
from studio.errors import StudioError
from studio.files import spare_inputs

if TYPE_CHECKING:
    from studio.api.drafts import Draft
    from studio.discover import TableProposal
    from studio.page import Page

_FILE = click.Path(path_type=Path, dir_okay=False)


@click.command("discover")
@click.argument("sources", nargs=-1, required=True, metavar="URL|FILE|FOLDER...")
@click.option("-o", "--output", type=_FILE, metavar="WRAPPER", help="Save the wrapper here.")
@click.option("--list", "lists", is_flag=True, help="Describe every proposal, in place of printing one's records.")
@click.option("-n", "--number", default=1, type=click.IntRange(1), metavar="N", help="The proposal to take [1].")
@click.option("--more", is_flag=True, help="Take every column, and not only those that matter most.")
@click.option("--heuristic", multiple=True, type=click.Choice(HEURISTIC_NAMES), help="Use only these [all].")
@click.option("--keywords", default="", metavar="WORDS", help="What was searched for [read from the page].")
@click.option("--text-separators", metavar="TEXTS", help="""Split texts at these, as in '" - ", "|"'.""")
@click.option("--tag-separators", metavar="TAGS", help="Part values at these tags only, as in 'br, td'.")
@click.option("--representatives", default="", metavar="NUMBERS", help="Align against these records, as in '1, 4'.")
@click.option("--hint", default="", metavar="TEXT", help="Values that hold this text are one column.")
@click.option("--split", multiple=True, metavar="COLUMN=TEXT", help="Split a column at this text.")
@click.option("--merge", multiple=True, metavar="COLUMN=OTHER", help="Merge another column into this one.")
@click.option("--drop", multiple=True, metavar="COLUMN", help="Leave a column out.")
@click.option("--type", multiple=True, metavar="COLUMN=TYPE", help=f"One of {', '.join(TYPES)}.")
@click.option("--rename", multiple=True, metavar="COLUMN=NAME", help="Rename a column, after the other changes.")
@click.option("--details", is_flag=True, help="Let the saved wrapper read the facts of each row's own page too.")
@click.option("--structure", is_flag=True, help="Show the structure over tags, and the separators in use.")
@click.option("--pattern", type=_FILE, metavar="FILE", help="Save the structure as a pattern with named groups.")
def command(sources: tuple[str, ...], output: Path | None, lists: bool, **options: Any) -> None:
    """Find the records on a page with no example, and print them. Further pages are further samples.

    \b
    Example:
      studio discover https://shop.example/books -o books.wrapper.json
    """
    from studio.api.drafts import discover_site
    from studio.discover import MOST_PROPOSALS

    spare_inputs(output, *sources)
    spare_inputs(options["pattern"], *sources)
    if options["details"] and not output:
        raise StudioError("--details changes the saved wrapper; name its file with -o")
    settings = _settings(options)
    limit = MOST_PROPOSALS if lists else settings.number
    draft, found = discover_site(sources, settings, limit=limit, note=say)
    if draft is None:
        is_one_page = len(sources) == 1 and not os.path.isdir(sources[0])  # noqa: PTH112 (an address may be too long for a path)
        advice = " For detail pages, give two or more of one site." if is_one_page else ""
        say(f"No records found in {', '.join(sources)}.{advice}")
        sys.exit(1)
    chosen = found[settings.number - 1]
    _save(chosen, draft, output, options)
    if lists:
        for number, proposal in enumerate(found, 1):
            click.echo(f"{number}. {proposal.summary}")
    else:
        _print_records(chosen, draft.pages)
    if options["structure"]:
        _print_structure(chosen)


def _settings(options: dict[str, Any]) -> DiscoverySettings:
    texts, tags = options["text_separators"], options["tag_separators"]
    kinds = ("split", "merge", "drop", "type", "rename")
    return DiscoverySettings(
        heuristics=options["heuristic"] or HEURISTIC_NAMES,
        keywords=tuple(options["keywords"].split()),
        more=options["more"],
        number=options["number"],
        text_separators=None if texts is None else read_text_separators(texts),
        tag_separators=None if tags is None else read_tag_separators(tags),
        representatives=read_record_numbers(options["representatives"]),
        hint=options["hint"],
        changes=tuple(_change(do, written) for do in kinds for written in options[do]),
    )


def _change(do: Any, written: str) -> ColumnEdit:
    column, _, to = written.partition("=")
    if do != "drop" and not to:
        raise StudioError(f"write --{do} as COLUMN=VALUE, not {written!r}")
    return ColumnEdit(do, column, to)


def _save(proposal: "TableProposal", draft: "Draft", output: Path | None, options: dict[str, Any]) -> None:
    from studio.files import write_bytes

    if output:
        has_link = draft.save(output, options["details"]).next and not draft.built
        say(f"Saved {output}, with the link to the next page." if has_link else f"Saved {output}.")
    if pattern := options["pattern"]:
        write_bytes(pattern, proposal.structure.pattern.encode())
        say(f"Saved {pattern}.")


def _print_records(proposal: "TableProposal", pages: "list[Page]") -> None:
    from studio.extract import extract

    records = (record for page in pages for record in extract(proposal.wrapper, page).records)
    print_records(records, proposal.wrapper.buckets[0])
    say(proposal.summary)
    if proposal.table.left_out:
        say(f"--more adds {', '.join(proposal.table.left_out)}.")


def _print_structure(proposal: "TableProposal") -> None:
    from studio.discover import write_text_separators

    say(f"Structure: {proposal.structure.readable}")
    say(f"Text separators: {write_text_separators(proposal.table.text_separators) or 'none'}")
    say(f"Tag separators: {', '.join(proposal.table.tag_separators)}")
