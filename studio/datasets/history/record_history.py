"""One record through all the versions of its dataset."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

import orjson

from studio.datasets.change import Record
from studio.datasets.history.database import DatasetConnection
from studio.datasets.history.reading import identity_of, latest_of
from studio.datasets.history.version import Version
from studio.datasets.layout import Alignment
from studio.errors import StudioError


def record_history(
    database: DatasetConnection, version: Version, record: Record, chosen: Sequence[str] | None
) -> list[tuple[Version, Record | None]]:
    """Find the record among the latest, and follow it back through each version's differences."""
    identity, noise = identity_of(database, version, chosen), latest_of(database, version).noise
    if not identity.exists:
        raise StudioError("nothing identifies a record, so none has a history; choose the columns that do")
    key = identity.key(noise.removed_from(record))
    needle = max(re.findall(rb"(?<![\\\w])[A-Za-z0-9]+", (key or b"").replace(b"null", b" ")), key=len, default=b"")

    def found_in(blocks: Iterable[bytes], of: Version) -> Record | None:
        aligned = Alignment(of.layout, version.layout)
        lines = (line for block in blocks if needle in block for line in block.splitlines() if needle in line)
        records = (aligned.as_new(orjson.loads(line)) for line in lines)
        return next((one for one in records if key and identity.key(noise.removed_from(one)) == key), None)

    versions = database.versions(version.owner, version.dataset)
    states = [found_in(database.blocks(version, "records"), versions[0])]
    for later, earlier in pairwise(versions):
        gone = found_in(database.blocks(version, "gone", later.number, later.number), earlier)
        has_come = not gone and found_in(database.blocks(version, "come", later.number, later.number), later)
        states.append(None if has_come else gone or states[-1])
    return list(zip(versions, states, strict=True))[::-1]
