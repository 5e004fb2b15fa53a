"""`studio markup`."""

from pathlib import Path
from typing import Any

import click

from studio.cli.terminal import print_records, say
from studio.files import spare_inputs
from studio.wording import counted


@click.command("markup")
@click.argument("source", metavar="FILE|URL")
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="WRAPPER", help="Save the wrapper here.")
@click.option("--start-tags", default=2, type=click.IntRange(0), help="Tags that must match at a record's start [2].")
@click.option("--end-tags", default=1, type=click.IntRange(0), help="Tags that must match at a record's end [1].")
@click.option("--expand-hrefs", is_flag=True, help="Bring link and image addresses into the text.")
@click.option("--outside", metavar="PATTERN", help="Capture text between records into fields of the records after it.")
@click.option("--debug", is_flag=True, help="Show how each record lines up with the marked one, on standard error.")
def command(source: str, output: Path | None, debug: bool, **options: Any) -> None:
    """Make a wrapper from a file with one record marked up, and print the file's records.

    \b
    Example:
      <li>(((BEGIN)))<b>(((title)))Moss</b> {{{costs}}} (((price)))$4<br>(((END)))
      studio markup marked.html -o plants.wrapper.json
    """
    from studio.errors import faults_of
    from studio.extract import extract
    from studio.extract.markup import explain
    from studio.fetch import fetch_page
    from studio.learn import from_markup
    from studio.model import name_after
    from studio.storage import save

    spare_inputs(output, source)
    page = fetch_page(source)
    with faults_of(source):
        wrapper = from_markup(page, name=name_after(output or source), **options)
    bucket = wrapper.buckets[0]
    if debug and bucket.grammar:
        say(explain(bucket.grammar, page))
    if output:
        save(wrapper, output)
    print_records(records := extract(wrapper, page).records, bucket)
    say(f"{counted(len(records), 'record')}." + (f" Saved {output}." if output else ""))
