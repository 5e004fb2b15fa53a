"""`studio mcp`."""

from pathlib import Path

import click

from studio.extras import require
from studio.files import naming_write_errors

_OWN_FOLDER = "Wrapper Studio"


@click.command("mcp")
@click.option("--allow", multiple=True, metavar="RANGE", help="Private addresses that may be read, as 10.1.0.0/16.")
@click.option(
    "--folder", type=click.Path(path_type=Path, file_okay=False), help="Holds all wrappers and results [this one]."
)
def command(allow: tuple[str, ...], folder: Path | None) -> None:
    """Serve an AI assistant by the Model Context Protocol, on standard input and output.

    \b
    Example:
      studio mcp --folder ~/scraping
    """
    require("mcp")
    from studio.api.scope import Scope
    from studio.assistants import make_server

    folder = (folder or _default_folder()).expanduser()
    scope = Scope(folder, allow)
    with naming_write_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
    make_server(scope).run()


def _default_folder() -> Path:
    """Return the current folder, unless it holds all of the user's files, as where desktop assistants start."""
    home = Path.home().resolve()
    return home / _OWN_FOLDER if home.is_relative_to(Path.cwd()) else Path.cwd()
