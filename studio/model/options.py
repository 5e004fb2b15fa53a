"""What a wrapper asks of its runs."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """Each can be overruled for one run. None leaves the choice to the wrapper, or to the default."""

    bucket: str | None = None
    where: str | None = None
    unique: tuple[str, ...] | None = None  # Records that agree in these properties are duplicates; "*" is all.
    identity: tuple[str, ...] | None = None  # The properties that identify a record from run to run.
    only_new: bool | None = None
    quick: bool | None = None  # Only new and changed rows have their detail pages fetched.
    cache: bool | None = None  # Unless False, pages that the site says are unchanged are not sent again.
    source: bool | None = None  # Each record carries its address, time and keywords.
    download: tuple[str, ...] | None = None  # The properties whose links are saved as files.
    max_pages: int | None = None  # List pages in the whole run.
    pages_each: int | None = None  # List pages from each start address or search.
    accept_first: int | None = None  # The site shows only so many rows of a list, whatever total it states.
    delay: float | None = None
    concurrency: int | None = None
    timeout: float | None = None
    retries: int | None = None
    robots: bool | None = None

    def over(self, base: "RunOptions | None") -> "RunOptions":
        """These options, with those of `base` where none is given."""
        return replace(base or self, **{name: value for name, value in vars(self).items() if value is not None})
