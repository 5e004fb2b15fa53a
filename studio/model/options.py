"""What a wrapper asks of its runs."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """Each can be overruled for one run."""

    where: str | None = None
