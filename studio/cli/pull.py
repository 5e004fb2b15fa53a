"""studio pull"""

import click

from studio.cli.deploy import server_option
from studio.wording import printable


@click.command("pull")
@click.argument("name", required=False)
@click.option("-o", "--output", metavar="FILE", help="Where to save it. Default: standard output.")
@click.option("--version", type=click.IntRange(1), metavar="N", help="An earlier version.")
@click.option("--search", default="", metavar="WORDS", help="List only those with these in a name, site or property.")
@server_option
def command(name: str | None, output: str | None, version: int | None, search: str, server: str | None) -> None:
    """Open a wrapper from a server, by NAME or OWNER/NAME. With no name, list the wrappers there.

    \b
    Example:
      studio pull books -o books.wrapper.json
    """
    from studio import model, storage
    from studio.repository.client import Client, full_name

    client = Client.remembered(server)
    if name is None:
        for entry in client.wrappers(search):
            cells = (full_name(entry), f"version {entry['version']}", " ".join(entry["sites"]))
            click.echo("\t".join(map(printable, cells)))
        return
    wrapper = client.pull(client.find(name), version)
    if output:
        storage.save(wrapper, output)
    else:
        click.echo(model.dumps(wrapper), nl=False)
