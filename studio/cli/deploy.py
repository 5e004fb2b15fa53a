"""studio deploy"""

import click

server_option = click.option("--server", metavar="URL", help="Default: STUDIO_SERVER, or the last `studio login`.")


@click.command("deploy")
@click.argument("path", metavar="WRAPPER")
@click.option("-m", "--note", default="", help="What is new in this version.")
@click.option("--share/--private", default=None, help="Whether every account can use it. A new wrapper is private.")
@server_option
def command(path: str, note: str, share: bool | None, server: str | None) -> None:
    """Put a wrapper on a server. If you have one of that name there, this becomes its next version.

    \b
    Example:
      studio deploy books.wrapper.json -m "Add the price"
    """
    from studio import storage
    from studio.repository.client import Client

    wrapper, client = storage.read(path), Client.remembered(server)
    entry = client.deploy(wrapper, note, share)
    click.echo(f"{entry['name']} is at version {entry['version']}: {client.page_of(entry)}")
