"""One complete run of a dataset, as the history describes it."""

import json
from dataclasses import dataclass, field
from typing import Any

from studio.datasets.change import Counts
from studio.datasets.identity import Identity
from studio.datasets.layout import Layout
from studio.datasets.noise import Noise
from studio.model import Property, Wrapper, redacted


def owner_of(wrapper: Wrapper) -> str:
    """Return the name of a wrapper's datasets on this computer. Editing or repairing its rules does not change it."""
    starts = (*wrapper.start, wrapper.search.url if wrapper.search else "")
    return f"{wrapper.name} {redacted(starts[0])[:500]}".strip()


@dataclass(frozen=True, kw_only=True)
class Version:
    owner: str  # Stands for the wrapper.
    dataset: str  # A digest of the query.
    number: int = 0  # From 1, through all the datasets of the owner.
    time: float
    query: dict[str, Any]  # The sources, keywords, condition and limits, in brief.
    run: str = ""  # The caller's name for the run.
    records: int = 0
    digest: str = ""  # Of the records, in their order.
    counts: Counts | None = None  # Against the version before; None if there was none.
    layout: Layout
    noise: Noise = field(default_factory=Noise)  # All that this version and the earlier ones have shown.
    identity: Identity | None = None  # None until one was needed: see `DatasetStore.identity`.
    is_quick: bool = False  # The details of unchanged rows are those of the version before.
    downloads: str | None = None  # The folder of the files that its records name.

    @property
    def bucket(self) -> Property:
        """The names and types of its records' properties."""
        return self.layout.bucket

    def dumps(self) -> str:
        return json.dumps(vars(self) | {"layout": self.layout.to_json(), "noise": self.noise.to_json()})

    @classmethod
    def loads(cls, text: str) -> "Version":
        data = json.loads(text)
        data["layout"], data["noise"] = Layout.from_json(data["layout"]), Noise.from_json(data["noise"])
        if data["counts"]:
            data["counts"] = Counts(*data["counts"])
        if data["identity"]:
            columns, *rest = data["identity"]
            data["identity"] = Identity(tuple(columns), *rest)
        return cls(**data)
