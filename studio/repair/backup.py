"""The old version of a wrapper outlives its repair."""

from itertools import count
from pathlib import Path

from studio.files import PathLike, read_bytes, write_bytes
from studio.limits import WRAPPER_BYTES


def keep_old_version(path: PathLike) -> Path | None:
    """Copy the file, if there is one, to a free name beside it, such as `books.wrapper.old1.json`."""
    own = Path(path)
    if not own.is_file():
        return None
    content = read_bytes(own, WRAPPER_BYTES)
    names = (own.with_name(f"{own.stem}.old{number}{own.suffix}") for number in count(1))
    kept = next(name for name in names if not name.exists() or read_bytes(name, WRAPPER_BYTES) == content)
    write_bytes(kept, content)
    return kept
