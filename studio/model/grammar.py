"""A marked-up sample, which stands in a bucket for its rules."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Grammar:
    """One record of the source with its marks, and how other records are matched to it."""

    sample: str
    plain: bool = False  # The source is plain text, in which < and & mean themselves.
    start_tags: int = 2
    end_tags: int = 1
    expand_hrefs: bool = False
    outside: str | None = None  # A pattern for the text between records; its groups become fields.
