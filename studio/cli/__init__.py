"""The `studio` command: arguments in, calls out."""

from studio.cli.entry import main

__all__ = ["main"]
