"""`studio import`."""

from pathlib import Path

import click

from studio.cli.terminal import say
from studio.files import spare_inputs
from studio.wording import counted


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The wrapper file to write.")
def command(file: Path, output: Path) -> None:
    """Make a wrapper of another tool's rules.

    FILE is a Web Scraper sitemap, a Crawl4AI schema or a selectorlib template. What cannot be carried over is listed
    by name on standard error.

    \b
    Example:
      studio import sitemap.json -o shop.wrapper.json
    """
    from studio.exchange.importers.importing import import_file
    from studio.model import walk
    from studio.storage import save

    spare_inputs(output, file)
    wrapper, format_name, omitted = import_file(file)
    save(wrapper, output)
    for omission in omitted:
        say(f"Note: {omission}")
    count = sum(not prop.children for _, prop in walk(wrapper.buckets))
    click.echo(f"Wrote {output}: {counted(count, 'value')} from {format_name}.", err=True)
