"""`studio repair`: new rules for a site that has changed."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from studio.files import spare_inputs
from studio.wording import printable, shortened

if TYPE_CHECKING:
    from rich.text import Text

    from studio.repair import Proposal

_COLOURS = {"kept": "default", "repaired": "green", "lost": "red", "unchecked": "yellow"}
_VALUES, _WIDTH = 2, 70  # Values shown of each property, and their characters.


@click.command("repair")
@click.argument("path", metavar="WRAPPER")
@click.argument("source", metavar="[URL | FILE]", required=False)
@click.option("-o", "--output", metavar="WRAPPER", help="Accept the proposal into this file.")
@click.option("-y", "--yes", is_flag=True, help="Accept the proposal into the wrapper's own file, without asking.")
@click.option("--old", metavar="FILE", help="A page from before the change, for a wrapper that remembers none.")
@click.option("--detail", metavar="URL | FILE", help="The detail page to use, in place of one that the page links to.")
@click.option("--choose", metavar="NAME=NUMBER", multiple=True, help="Give a property one of its other candidates.")
@click.option("--json", "as_json", is_flag=True, help="Print the proposal as JSON.")
def command(
    path: str,
    source: str | None,
    output: str | None,
    yes: bool,
    old: str | None,
    detail: str | None,
    choose: tuple[str, ...],
    as_json: bool,
) -> None:
    """Propose new rules for a wrapper on a changed page; by default, the page that its last run stumbled on.

    Nothing is replaced until you accept, and the old version is kept beside the file.
    Exit status: 0 every property was found, 1 some were not, 2 wrong call.

    \b
    Example:
      studio repair books.wrapper.json https://shop.example/books
    """
    from studio.api.repairing import repair_site
    from studio.repair import keep_old_version
    from studio.storage import save

    choices = list(map(_choice, choose))
    spare_inputs(output, source, old, detail)
    if Path(path).is_dir() and not output:
        raise click.UsageError("an exported folder is not repaired in place; name a wrapper file with -o")
    proposal = repair_site(path, source, old=old, detail=detail)
    for name, number in choices:
        proposal = proposal.choose(name, number)
    (_print_json if as_json else _print)(proposal)
    asks = proposal.changed and not (output or yes or as_json) and sys.stdin.isatty()
    if output or (proposal.changed and yes) or (asks and click.confirm(f"Accept, and save {path}?", err=True)):
        kept = keep_old_version(output or path)
        save(proposal.wrapper, output or path)
        click.echo(f"Saved {output or path}." + (f" The old version is {kept}." if kept else ""), err=True)
    elif proposal.changed:
        click.echo("Nothing was saved. To accept, add --yes, or -o with a new file.", err=True)
    raise SystemExit(0 if proposal.complete else 1)


def _choice(text: str) -> tuple[str, int]:
    name, _, number = text.rpartition("=")
    if not (name and number.isdecimal()):
        raise click.BadParameter(f"{text!r} is not a name and a number, such as price=1", param_hint="--choose")
    return name, int(number)


def _print(proposal: "Proposal") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    sides = (Column(side, overflow="fold") for side in ("Before", "After"))
    table = Table("Property", "Result", *sides, box=box.ROUNDED, show_lines=True)
    for change in proposal.changes:
        after = _side(change.new_rule, change.new_values)
        if change.note:
            after.append(("\n" if after else "") + printable(change.note), "yellow")
        for number, option in enumerate(change.options, 1):
            after.append(("\n" if after else "") + printable(f"or --choose {change.trail[-1]}={number}: "), "yellow")
            after.append(printable(shortened(" | ".join(option.values[:_VALUES]), _WIDTH)))
        result = Text(change.result.replace(", ", "\n"), _COLOURS[change.outcome])
        table.add_row(Text(printable(change.name)), result, _side(change.old_rule, change.old_values), after)
    Console().print(table)
    click.echo(f"{proposal.summary}.")


def _side(rule: str, values: tuple[str, ...]) -> "Text":
    from rich.text import Text

    shown = [printable(shortened(value, _WIDTH)) for value in values[:_VALUES]]
    return Text("\n").join([*([Text(printable(rule), "cyan")] if rule else []), *map(Text, shown)])


def _print_json(proposal: "Proposal") -> None:
    import json

    click.echo(json.dumps([change.to_json() for change in proposal.changes], indent=2, ensure_ascii=False))
