"""What the commands print: records on standard output, and all else on standard error."""

import errno
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from studio.extract import Record
    from studio.model import Property


def say(text: str, *, err: bool = True) -> None:
    """Pages and other people's wrappers choose some of these words, so none may steer the terminal."""
    click.echo("".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text), err=err)


def print_records(records: "Iterable[Record]", bucket: "Property") -> None:
    from studio.output import write_stream

    try:
        write_stream(records, bucket, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        drop_output()


def system_fault(error: OSError) -> str:
    """The rooms name the files that they fail on, so an error without a name is the output's."""
    if error.filename is None and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF):
        return f"the output cannot be written: {error.strerror}"
    return f"{error.filename}: {error.strerror}" if error.filename else str(error)


def drop_output() -> None:
    """Nothing more can be written, as when `head` has had enough. Python would try once more on leaving."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
