"""`studio changes`: what is added, changed or removed since an earlier run."""

import json
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from studio.cli.run import all_of, format_for, names_in
from studio.cli.terminal import say
from studio.errors import StudioError
from studio.files import spare_inputs
from studio.wording import counted, local_time

if TYPE_CHECKING:
    from studio.api.changes import RunChanges


@click.command()
@click.argument("wrapper")
@click.option("-o", "--output", metavar="FILE", help="A result file in any format, or a database's address.")
@click.option("--format", type=click.Choice(["jsonl", "json", "xml", "csv"]), help="Of standard output.")
@click.option("--from", "since", type=int, metavar="RUN", help="The earlier run.  [default: the one before]")
@click.option("--to", type=int, metavar="RUN", help="The later run.  [default: the last]")
@click.option("--where", metavar="CONDITION", multiple=True, help="Such as: price fell by 10% and old.price > 20.")
@click.option("--identity", metavar="NAMES", multiple=True, help="Match records by these properties.")
@click.option("--save-identity", is_flag=True, help="Write the identity, found or given, into the wrapper.")
@click.option("--list", "lists", is_flag=True, help="Show the runs that are kept, with their numbers.")
@click.option("--keep", type=int, metavar="DAYS", help="Set how long this wrapper's runs are kept; 0 keeps none.")
@click.option("--clear", is_flag=True, help="Delete all that is kept of this wrapper's runs.")
def command(wrapper: str, output: str | None, format: str | None, **asked: Any) -> None:
    """Give the records that were added, changed or removed between two complete runs of a wrapper.

    \b
    Example:
      studio changes books.wrapper.json
      studio changes books.wrapper.json --from 3 --where "price fell by 10%" -o cheaper.xlsx
    """
    from studio.api.changes import changes

    if asked["lists"] or asked["clear"] or asked["keep"] is not None:
        _manage(wrapper, asked["keep"], asked["clear"], asked["lists"])
        return
    target = None if output == "-" else output
    chosen = format_for(target, format)
    spare_inputs(target, wrapper)
    where, identity = all_of(asked["where"]), names_in(asked["identity"])
    found = changes(wrapper, since=asked["since"], to=asked["to"], where=where, identity=identity)
    if target:
        found.save(target)
    else:
        _print(found, chosen)
    say(f"{_summary(found)} {found.identity}")
    if asked["save_identity"]:
        _save_identity(wrapper, found.identity.columns)


def _print(found: "RunChanges", format: str) -> None:
    from studio.datasets import change_records
    from studio.output import write_stream

    records, bucket = change_records(found.each(), found.version.bucket, format)
    write_stream(records, bucket, sys.stdout.buffer, format)
    sys.stdout.buffer.flush()


def _summary(found: "RunChanges") -> str:
    later = f"{found.version.number} ({local_time(found.version.time)})"
    if found.since is None:
        return f"Run {later} is the first that is kept of its sources, keywords and limits, so nothing is compared."
    return f"From run {found.since.number} ({local_time(found.since.time)}) to {later}: {found.counts}."


def _save_identity(path: str, columns: tuple[str, ...]) -> None:
    from pathlib import Path

    from studio import storage
    from studio.model import RunOptions

    if not columns or not Path(path).is_file():
        raise StudioError("--save-identity needs a wrapper file, and columns that identify a record: see --identity")
    wrapper = storage.read(path)
    storage.save(replace(wrapper, options=replace(wrapper.options or RunOptions(), identity=columns)), path)
    say(f"The identity is saved in {path}.")


def _manage(wrapper: str, keep: int | None, clear: bool, lists: bool) -> None:
    from studio.crawl import open_wrapper
    from studio.datasets import DatasetStore, owner_of

    store, owner = DatasetStore(), owner_of(open_wrapper(wrapper).wrapper)
    if keep is not None:
        store.set_keep_days(owner, keep)
    if clear:
        say(f"Deleted {counted(store.clear(owner), 'run')}.")
    if lists:
        for one in reversed(store.versions(owner)):
            facts = (local_time(one.time), counted(one.records, "record"), one.counts or "first", json.dumps(one.query))
            say("  ".join(map(str, (f"{one.number:>4}", *facts))), err=False)
    say(f"Runs are kept for {counted(store.keep_days(owner), 'day')}.")
