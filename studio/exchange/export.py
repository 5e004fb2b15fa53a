"""A wrapper as a folder of rule files, as a script or as a Scrapy spider."""

import re
from pathlib import Path
from typing import NamedTuple

from studio.errors import StudioError
from studio.exchange.code.programs import script, spider
from studio.exchange.omissions import Files, Omission
from studio.exchange.rule_files.folder import rule_files
from studio.extract import check
from studio.files import PathLike, write_bytes
from studio.model import Wrapper
from studio.storage import public_copy, shareable

_MAKERS = {"rules": rule_files, "script": script, "scrapy": spider}
KINDS = tuple(_MAKERS)
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")  # Windows keeps these names for itself.
_LONGEST_NAME = 50  # In characters, each of which may take four of a file name's 255 bytes.


class Exported(NamedTuple):
    paths: list[Path]
    omitted: list[Omission]


def exported_files(wrapper: Wrapper, kind: str = "rules") -> Files:
    if kind not in _MAKERS:
        raise StudioError(f"cannot export as {kind!r}; choose one of {', '.join(KINDS)}")
    check(wrapper)
    if not wrapper.buckets:
        raise StudioError("the wrapper has no bucket, so there is nothing to export")
    return _MAKERS[kind](public_copy(wrapper), file_stem(wrapper.name))


def export(wrapper: Wrapper, folder: PathLike, kind: str = "rules") -> Exported:
    """Files of the same names are replaced, each atomically; all others stay."""
    contents, omitted = exported_files(shareable(wrapper), kind)
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StudioError(f"{folder}: cannot be made a folder: {error.strerror}") from error
    for name, content in contents.items():
        write_bytes(Path(folder, name), content)
    return Exported([Path(folder, name) for name in contents], omitted)


def file_stem(name: str) -> str:
    """A wrapper's name as the start of a file name that is valid on every system and stays in its folder."""
    stem = re.sub(r"[^\w.-]+", "_", name)[:_LONGEST_NAME].strip("._-") or "wrapper"
    return f"_{stem}" if _DEVICE.match(stem) else stem
