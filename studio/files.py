"""Reading and writing the user's files, so that a failure is named and destroys nothing."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from studio.errors import StudioError
from studio.limits import MEGABYTE

PathLike = str | os.PathLike[str]
_FENCE = re.compile(r"^```\w*(?=[ \r]*$)", re.MULTILINE)
MOVE_HOME = "set STUDIO_HOME to a folder that you can write to"


def read_bytes(path: PathLike, limit: int) -> bytes:
    """Return the content of a file of at most `limit` bytes."""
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
    """Return the text without the Markdown fence of a chat or a web page. Lines keep their numbers."""
    return _FENCE.sub("", text)


@contextmanager
def naming_write_errors(path: PathLike) -> Iterator[None]:
    """Turn an OSError into a StudioError that says that this file cannot be written."""
    try:
        yield
    except OSError as error:
        raise StudioError(f"{path}: cannot be written: {error.strerror or error}") from error


def check_regular_file(path: PathLike) -> None:
    """Refuse to write in the place of a folder, a device or a pipe."""
    target = Path(path)
    if target.exists() and not target.is_file():
        kind = "a folder" if target.is_dir() else "a device or a pipe"
        raise StudioError(f"{path}: cannot be written: it is {kind}")


class Draft:
    """A hidden, empty file beside `target`, with its permissions. Closing deletes it unless it was renamed."""

    def __init__(self, target: PathLike) -> None:
        with naming_write_errors(target):
            check_regular_file(target)
            real = Path(target).resolve()
            self.path = real.with_name(f".{real.stem[:80]}.{os.urandom(4).hex()}.draft{real.suffix}")
            self.path.touch()
            if real.is_file():
                self.path.chmod(real.stat().st_mode)

    def rename_to(self, target: PathLike) -> None:
        """Put the draft in the place of `target`, atomically."""
        with naming_write_errors(target):
            check_regular_file(target)
            with self.path.open("r+b") as file:
                os.fsync(file.fileno())
            self.path.replace(Path(target).resolve())

    def close(self) -> None:
        self.path.unlink(missing_ok=True)


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a draft to write, which takes the place of `path` only if the block ends well."""
    with closing(Draft(path)) as draft, naming_write_errors(path):
        yield draft.path
        draft.rename_to(path)


def discard_drafts(path: PathLike) -> None:
    """Delete the drafts of this file that killed processes left behind."""
    target = Path(path).resolve()
    name = re.compile(rf"\.{re.escape(target.stem[:80])}\.[0-9a-f]{{8}}\.draft{re.escape(target.suffix)}")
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
    """Return the private folder of runs, history and autosaves, or a folder in it. `STUDIO_HOME` moves it."""
    import platformdirs

    home = Path(os.environ.get("STUDIO_HOME") or platformdirs.user_data_dir("wrapper-studio", appauthor=False))
    try:
        for folder in (home, home / part):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StudioError(f"{error.filename}: cannot be made a folder: {error.strerror}; {MOVE_HOME}") from error
    return folder
