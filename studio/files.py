"""Reading and writing the user's files, so that a failure is named and destroys nothing."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from studio.errors import StudioError
from studio.limits import MEGABYTE

PathLike = str | os.PathLike[str]
_FENCE = re.compile(r"^```\w*(?=[ \r]*$)", re.MULTILINE)
MOVE_HOME = "set STUDIO_HOME to a folder that you can write to"


def read_bytes(path: PathLike, limit: int) -> bytes:
    """The content of a file of at most `limit` bytes."""
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            content = b"" if size > limit else file.read(size or limit + 1)  # A pipe has no size.
    except OSError as error:
        raise StudioError(f"{path}: cannot be read: {error.strerror}") from error
    if max(size, len(content)) > limit:
        raise StudioError(f"{path}: is larger than the limit of {limit / MEGABYTE:g} MB")
    return content


def unfenced(text: str) -> str:
    """Without the Markdown fence that comes along from a chat or a web page. Lines keep their numbers."""
    return _FENCE.sub("", text)


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Give a draft to write, which takes the place of `path` only if the block ends well."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.stem[:80]}.{os.urandom(4).hex()}.draft{target.suffix}")
    try:
        if target.exists() and not target.is_file():  # Renaming would put a file in the place of a device.
            kind = "a folder" if target.is_dir() else "a device or a pipe"
            raise StudioError(f"{path}: cannot be written: it is {kind}")
        draft.touch()
        if target.is_file():
            draft.chmod(target.stat().st_mode)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise StudioError(f"{path}: cannot be written: {error.strerror or error}") from error
    finally:
        if draft.exists():
            draft.unlink()


def discard_drafts(path: PathLike) -> None:
    """Delete the drafts of this file that killed processes left behind."""
    target = Path(path).resolve()
    name = re.compile(rf"\.{re.escape(target.stem[:80])}\.[0-9a-f]{{8}}\.draft{re.escape(target.suffix)}(-journal)?")
    with suppress(OSError):
        for draft in target.parent.glob(".*.draft*"):
            if name.fullmatch(draft.name):
                draft.unlink()


def write_bytes(path: PathLike, content: bytes) -> None:
    """Write a file atomically."""
    with replacing(path) as draft:
        draft.write_bytes(content)


def spare_inputs(output: PathLike | None, *inputs: PathLike | None) -> None:
    """Refuse an output that would take the place of a file that the same command reads."""
    for given in filter(None, inputs):
        with suppress(OSError, ValueError):  # An address, or a file that is not there yet.
            if output and Path(output).samefile(given):
                raise StudioError(f"{output}: is read by this command and would be lost; write to another file")


def data_folder(part: str = "") -> Path:
    """Where runs, history and autosaves live, or a folder in it. Only its user can read it; `STUDIO_HOME` moves it."""
    import platformdirs

    home = Path(os.environ.get("STUDIO_HOME") or platformdirs.user_data_dir("wrapper-studio", appauthor=False))
    try:
        for folder in (home, home / part):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StudioError(f"{error.filename}: cannot be made a folder: {error.strerror}; {MOVE_HOME}") from error
    return folder
