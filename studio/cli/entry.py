"""Finds the command that was called, imports only that, and turns expected failures into messages."""

import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from studio.cli.terminal import drop_output, say, system_fault
from studio.errors import StudioError

# Each is the `command` of the module of that name in this package.
COMMANDS = {
    "open": "window",
    "run": "run",
    "changes": "changes",
    "notify": "notify",
    "learn": "learn",
    "markup": "markup",
    "discover": "discover",
    "export": "export",
    "import": "importing",
    "check": "check",
    "repair": "repair",
    "serve": "serve",
    "account": "account",
    "login": "login",
    "deploy": "deploy",
    "pull": "pull",
    "worker": "worker",
    "mcp": "mcp",
    "doctor": "doctor",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"studio.cli.{COMMANDS[cmd_name]}").command
        for param in command.params:
            if isinstance(param, click.Argument) and param.type is click.STRING:
                param.type = click.Path(readable=False)  # So that the shell completes file names.
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        opens = not args or (args[0] not in COMMANDS and _names_a_page(args[0]))
        return super().parse_args(ctx, ["open", *args] if opens and not ctx.resilient_parsing else args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except StudioError as error:
            say(f"Error: {error}")
        except BrokenPipeError:  # Click ends quietly.
            raise
        except OSError as error:
            say(f"Error: {system_fault(error)}")
        ctx.exit(2)


def _names_a_page(argument: str) -> bool:
    """Anything else is taken for a mistyped command."""
    return not argument.startswith("-") and (any(mark in argument for mark in "./\\:") or Path(argument).exists())


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="wrapper-studio", prog_name="Wrapper Studio")
def studio() -> None:
    """Turn a site's pages into records. With no command, or with a wrapper, address or file, the window opens.

    \b
    Example:
      studio run books.wrapper.json -o books.xlsx
    """


def main() -> None:
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115 (it was closed, or there is no console)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        studio(prog_name="studio", windows_expand_args=False)
    finally:
        try:
            sys.stdout.flush()
        except OSError:  # Reported by now.
            drop_output()
