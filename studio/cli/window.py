"""`studio open`, which is also what `studio` alone does."""

import click


@click.command("open")
@click.argument("target", metavar="[WRAPPER | URL | FILE]", required=False)
def command(target: str | None) -> None:
    """Open the window, on a wrapper, an address or a saved page.

    \b
    Example:
      studio open https://shop.example/books
    """
    import os
    import sys

    from studio.errors import StudioError
    from studio.extras import require

    require("gui")
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise StudioError("there is no display to open the window on; `studio --help` lists what works without one")
    try:
        from studio.gui.app import main
    except ImportError as error:
        raise StudioError(f"the window cannot start: {error}. `studio doctor` says what is missing") from None
    raise SystemExit(main(target))
