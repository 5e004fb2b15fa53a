"""studio deploy"""

import sys
from functools import partial
from pathlib import Path

import click

from studio.errors import StudioError

server_option = click.option("--server", metavar="URL", help="Default: STUDIO_SERVER, or the last `studio login`.")


@click.command("deploy")
@click.argument("path", metavar="WRAPPER")
@click.option("-m", "--note", default="", help="What is new in this version.")
@click.option("--share/--private", default=None, help="Whether every account can use it. A new wrapper is private.")
@click.option(
    "-y", "--yes", is_flag=True, help="Replace an unrelated wrapper, or pause others' schedules, without asking."
)
@server_option
def command(path: str, note: str, share: bool | None, yes: bool, server: str | None) -> None:
    """Put a wrapper, and those that it links to, on a server.

    If you have one of that name there, this becomes its next version.

    \b
    Example:
      studio deploy books.wrapper.json -m "Add the price"
    """
    from studio import storage
    from studio.repository.client import Client
    from studio.repository.errors import Unconfirmed

    wrapper, client = storage.read(path), Client.remembered(server)
    deploy = partial(client.deploy, wrapper, note, share, Path(path).parent)
    try:
        entry = deploy(confirmed=yes)
    except Unconfirmed as harm:
        if not (sys.stdin.isatty() and click.confirm(f"Take care: {harm}. Go ahead?", err=True)):
            raise StudioError(f"{harm}. To go ahead, add --yes") from None
        entry = deploy(confirmed=True)
    click.echo(f"{entry['name']} is at version {entry['version']}: {client.page_of(entry)}")
