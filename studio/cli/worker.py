"""studio worker"""

from typing import Any

import click

from studio.cli.serve import setting, size, storage_options
from studio.errors import StudioError


@click.command("worker")
@click.option(
    "--queue", "queues", multiple=True, type=click.Choice(["pages", "browser", "verify"]), help="Default: all of them."
)
@storage_options
@setting("redis", "The server's Redis.", default="", metavar="URL")
@size("processes", "Processes for the pages queue; one for each core is best.", 2)
@size("concurrency", "Pages at once in each of them.", 8)
@size("browsers", "Processes for the browser queue, each with a browser.", 2)
def command(queues: tuple[str, ...], **choices: Any) -> None:
    """Do a server's runs on this machine. Give it the server's PostgreSQL, Redis and STUDIO_KEY.

    \b
    Example:
      studio worker --queue pages --database postgresql://studio@db/studio --redis redis://queue
    """
    from studio.extras import is_installed, require

    require("cluster")
    if "browser" in queues:
        require("browser")
    if not choices["redis"]:
        raise StudioError("a worker needs the server's --database and --redis; without them, the server works alone")
    from studio.server.settings import QUEUES, settings_for
    from studio.server.work.worker import work

    chosen = queues or tuple(queue for queue in QUEUES if queue != "browser" or is_installed("browser"))
    work(settings_for(**choices), tuple(dict.fromkeys(chosen)), lambda line: click.echo(line, err=True))
