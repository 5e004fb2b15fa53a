"""A result file that is written whole as a draft, and then renamed."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Generic

from studio.files import Draft, PathLike, naming_write_errors
from studio.output.sink import Item, partial_path


class FileSink(Generic[Item]):
    """A `Sink`. `write` puts the items into a file and returns the number of records."""

    def __init__(self, path: PathLike, write: Callable[[Iterable[Item], Path], int]) -> None:
        self._path, self._write = path, write
        self._draft = Draft(path)

    def stage(self, items: Iterable[Item]) -> int:
        with naming_write_errors(self._path):
            return self._write(items, self._draft.path)

    def exists(self) -> bool:
        return Path(self._path).exists()

    def commit(self) -> str:
        self._draft.rename_to(self._path)
        return str(self._path)

    def commit_partial(self) -> str:
        partial = partial_path(self._path)
        self._draft.rename_to(partial)
        return str(partial)

    def close(self) -> None:
        self._draft.close()
