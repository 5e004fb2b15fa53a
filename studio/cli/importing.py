"""`studio import`."""

from pathlib import Path

import click

from studio.errors import StudioError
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
    from studio.exchange.importing import import_file
    from studio.model import save, walk

    wrapper, format_name, omitted = import_file(file)
    if output.exists() and output.samefile(file):
        raise StudioError(f"{output}: is the file being imported; choose another name for the wrapper")
    save(wrapper, output)
    for omission in omitted:
        click.echo(f"Note: {omission}", err=True)
    count = sum(not prop.children for _, prop in walk(wrapper.buckets))
    click.echo(f"Wrote {output}: {counted(count, 'value')} from {format_name}.", err=True)
