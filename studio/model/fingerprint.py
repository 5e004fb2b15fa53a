"""How a property looked on its sample pages, by which it is known again after a redesign."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Fingerprint:
    """The `traits` of a property's memory. It plays no part in extraction. In a file, the scraped texts are masks."""

    values: tuple[str, ...] = ()  # Some of its values, as the page spelt them; long ones lose their middle.
    count: int = 0  # Of a container: its records. Of any other property: its values.
    filled: float = 1.0  # The share of its container's records that held it.
    variety: float = 1.0  # The share of its values that differ from each other.
    length: int = 0  # Of its median value.
    path: str = ""  # Its element and those above it, outermost first, with their ids and classes.
    before: str = ""  # The text just before it, where most records agree on that.
    after: str = ""
    heading: str = ""  # Of its column or section.
    place: float = 0.0  # How much of its record, or of the page, came before it.
    twins: tuple[str, ...] = ()  # Where else the page stated the same value: its title, meta tags, JSON-LD.
    layout: str = ""  # Of a bucket: a sketch of each page's markup.
