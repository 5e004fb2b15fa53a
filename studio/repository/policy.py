"""What an administrator decides for the whole server."""

from ipaddress import ip_network
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, field_validator

from studio.crawl.limits import CONCURRENCY, DELAY_SECONDS, UNTRUSTED_PAGES
from studio.repository.database import Database
from studio.repository.tables import Setting


class Policy(BaseModel):
    """The titles and descriptions are the labels of the settings page."""

    model_config = ConfigDict(frozen=True)

    sign_up: bool = Field(False, title="Anyone can sign up", description="Otherwise administrators make the accounts.")
    allow: tuple[str, ...] = Field(
        (),
        title="Allowed private ranges",
        description="Loopback, private and link-local addresses are refused unless listed, as in 10.1.0.0/16.",
    )
    host_concurrency: Annotated[int, Field(ge=1, le=64)] = Field(
        CONCURRENCY, title="Requests at once to one host", description="Across all runs and workers."
    )
    host_delay: Annotated[float, Field(ge=0, le=60)] = Field(
        DELAY_SECONDS,
        title="Seconds between requests to one host",
        description="A wrapper or robots.txt can ask for more.",
    )
    run_pages: Annotated[int, Field(ge=1, le=UNTRUSTED_PAGES)] = Field(
        UNTRUSTED_PAGES, title="List pages in one run", description="A run stops there, and says so."
    )
    run_minutes: Annotated[float, Field(gt=0, le=100_000)] = Field(
        360, title="Minutes for one run", description="A run that takes longer fails, and keeps its records."
    )
    page_seconds: Annotated[float, Field(ge=1, le=3600)] = Field(
        30,
        title="Seconds for one rule",
        description="A worker that is stuck for longer is replaced, and the run fails.",
    )
    query_seconds: Annotated[float, Field(ge=1, le=3600)] = Field(
        60, title="Seconds for one API query", description="Longer work must be started as a run."
    )
    keep_days: Annotated[float, Field(gt=0, le=100_000)] = Field(
        30, title="Days to keep results", description="Finished runs and their records are then deleted."
    )

    @field_validator("allow", mode="before")
    @classmethod
    def _ranges(cls, ranges: str | list[str]) -> list[str]:
        texts = ranges.replace(",", " ").split() if isinstance(ranges, str) else ranges
        return list(dict.fromkeys(str(ip_network(text, strict=False)) for text in texts))


class Policies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def current(self) -> Policy:
        with self._database.begin() as session:
            stored = session.get(Setting, "policy")
            return Policy.model_validate(stored.value if stored else {})

    def change(self, **changes: object) -> None:
        """Raises pydantic's ValidationError for a wrong value."""
        policy = Policy.model_validate(self.current().model_dump() | changes)
        with self._database.begin() as session:
            session.merge(Setting(name="policy", value=policy.model_dump(mode="json", exclude_defaults=True)))
