"""What a learnt property keeps of its examples, to learn again and to repair."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Memory:
    """It plays no part in extraction."""

    values: tuple[str, ...] = ()  # The examples, as the page spelt them.
