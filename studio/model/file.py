"""The wrapper file: JSON that diffs well. Only `studio.storage` writes one, since it leaves out what is private."""

import json
from pathlib import Path
from typing import Any

from studio.errors import WrapperError, faults_of
from studio.files import PathLike, read_bytes
from studio.limits import MEGABYTE, WRAPPER_BYTES
from studio.model.codec import decode, encode
from studio.model.formats import FORMATS, NEWEST_FORMAT, lowest_format
from studio.model.json_text import parsed, text_of
from studio.model.validation import validate
from studio.model.wrapper import Wrapper

SUFFIX = ".wrapper.json"  # By which the wrapper is found in an exported folder.


def name_after(path: PathLike, fallback: str = "wrapper") -> str:
    """The name for a wrapper that is made from this file, or saved in it: `books` for `books.wrapper.json`."""
    return Path(path).name.partition(".")[0] or fallback


def to_json(wrapper: Wrapper) -> dict[str, Any]:
    encoded = encode(wrapper)
    return {"format": lowest_format(wrapper, encoded), "name": wrapper.name, **encoded}


def from_json(data: Any, place: str = "wrapper") -> Wrapper:
    if not isinstance(data, dict) or "format" not in data:
        raise WrapperError(f'{place}: is not a wrapper, which is a JSON object with "format": 1 or {NEWEST_FORMAT}')
    version = data["format"]
    if type(version) is int and version > NEWEST_FORMAT:
        raise WrapperError(
            f"{place}: has the newer format {version}; update Wrapper Studio, which reads up to {NEWEST_FORMAT}"
        )
    if version not in FORMATS:
        raise WrapperError(f"{place}: format must be 1 or {NEWEST_FORMAT}, not {repr(version)[:60]}")
    wrapper = decode(Wrapper, {name: data[name] for name in data if name not in ("format", "$schema")}, place)
    with faults_of(place):
        validate(wrapper)
    return wrapper


def dumps(wrapper: Wrapper) -> bytes:
    return (json.dumps(to_json(wrapper), indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def loads(content: bytes | str, place: str = "wrapper") -> Wrapper:
    if len(content) > WRAPPER_BYTES:
        raise WrapperError(f"{place}: is larger than the limit of {WRAPPER_BYTES // MEGABYTE} MB")
    with faults_of(place):
        data = parsed(text_of(content))
    return from_json(data, place)


def read(path: PathLike) -> Wrapper:
    """Read a wrapper file, or the one in an exported folder, as it stands. `studio.storage` adds the private parts."""
    if Path(path).is_dir():
        found = sorted(Path(path).glob(f"*{SUFFIX}"))
        if len(found) != 1:
            raise WrapperError(f"{path}: holds {len(found)} files named *{SUFFIX}; name the wrapper file itself")
        path = found[0]
    return loads(read_bytes(path, WRAPPER_BYTES), str(path))
