"""`studio export`."""

from pathlib import Path

import click

from studio.cli.terminal import say


@click.command("export")
@click.argument("wrapper", type=click.Path(path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--as",
    "kind",
    type=click.Choice(["rules", "script", "scrapy"]),
    default="rules",
    show_default=True,
    help="XSLT rule files with schemas, a Python script that needs no studio, or a Scrapy spider.",
)
def command(wrapper: Path, folder: Path, kind: str) -> None:
    """Write a wrapper as rule files, a script or a spider.

    What the export cannot say is listed by name on standard error.

    \b
    Example:
      studio export books.wrapper.json rules
      studio export books.wrapper.json code --as script
    """
    from studio.api.wrapper import load
    from studio.exchange.export import export

    paths, omitted = export(load(wrapper), folder, kind)
    for path in paths:
        click.echo(path)
    for omission in omitted:
        say(f"Left out: {omission}")
