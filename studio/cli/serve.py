"""studio serve"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click


def storage_options(function: Callable[..., None]) -> Callable[..., None]:
    """Shared by every command that opens a server's database."""
    data = setting("data", "The server's folder.", type=click.Path(file_okay=False, path_type=Path), metavar="FOLDER")
    database = setting("database", "PostgreSQL, in the place of SQLite in that folder.", default="", metavar="URL")
    return data(database(function))  # type: ignore[no-any-return]


def setting(name: str, about: str, **details: Any) -> Callable[..., Any]:
    variable = f"STUDIO_{name.upper().replace('-', '_')}"
    shown = bool(details.get("default"))
    return click.option(f"--{name}", envvar=variable, show_envvar=True, show_default=shown, help=about, **details)


def size(name: str, about: str, default: int) -> Callable[..., Any]:
    return setting(name, about, default=default, type=click.IntRange(1, 1000), metavar="N")


@click.command("serve")
@setting("port", "0 takes a free one.", default=8750, type=click.IntRange(0, 65535), metavar="N")
@setting("host", "The address to listen on.", default="127.0.0.1", metavar="ADDRESS")
@storage_options
@setting("redis", "Send runs to `studio worker` processes through this Redis.", default="", metavar="URL")
@click.option(
    "--allow", multiple=True, metavar="RANGE", help="Add a private range that wrappers may fetch; it is kept."
)
@size("processes", "Runs at once on this machine.", 4)
@size("query-processes", "API queries at once.", 8)
@size("browsers", "Runs at once that need a browser.", 2)
def command(port: int, host: str, allow: tuple[str, ...], **choices: Any) -> None:
    """Start the wrapper server. The first time, it prints a link on which to make the administrator.

    \b
    Example:
      studio serve --port 8750 --data ./server
    """
    from studio.extras import require

    require("server")
    if choices["redis"] or choices["database"].startswith("postgres"):
        require("cluster")
    from studio.server.serving import serve
    from studio.server.settings import settings_for

    serve(settings_for(**choices), host, port, allow, lambda line: click.echo(line, err=True))
