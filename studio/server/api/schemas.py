"""The bodies that several parts of the API share."""

from datetime import UTC, datetime
from typing import Annotated, Any

from fastapi import Query
from pydantic import AliasPath, BaseModel, BeforeValidator, ConfigDict, Field

from studio import output
from studio.crawl import Cause
from studio.repository.limits import LARGEST_ID
from studio.repository.runs import Ask
from studio.server.limits import KEYWORD_LENGTH

Text = Annotated[str, Field(max_length=KEYWORD_LENGTH)]
Count = Annotated[int, Field(ge=1, le=LARGEST_ID)]
Time = Annotated[datetime, BeforeValidator(lambda at: datetime.fromtimestamp(at, UTC) if isinstance(at, float) else at)]
UserName = Annotated[str, Field(validation_alias=AliasPath("user", "name"))]
Confirmed = Annotated[bool, Query(description="Go ahead where the answer was 409 with `unconfirmed`.")]
Records = list[dict[str, Any]]
TEXT_FORMATS: dict[int | str, dict[str, Any]] = {
    200: {"content": {"application/xml": {}, "text/csv": {}, "application/x-ndjson": {}}}
}
FILE_FORMATS: dict[int | str, dict[str, Any]] = {
    200: {"content": {kind.partition(";")[0]: {} for kind in output.MEDIA_TYPES.values()}}
}


class Given(BaseModel):
    """A mistyped field is refused, not ignored."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Shown(BaseModel):
    model_config = ConfigDict(from_attributes=True, validate_by_name=True)


class Reason(Shown):
    cause: Cause
    message: str


class Outcome(Shown):
    complete: bool = Field(description="Every list reached its true end or your own limit, and every page was read.")
    reasons: list[Reason] = Field(description="Why it is not complete. Decide by `cause`; `message` is for people.")
    notes: list[str]


class Refusal(BaseModel):
    error: str
    unconfirmed: bool = Field(False, description="The same call with `confirmed=true` goes ahead.")


class Asking(Given):
    keywords: dict[Text, Text] = Field({}, description="A value for each of the wrapper's keywords.")
    where: Text | None = Field(None, description="Keep only the records that meet this, such as `price < 10`.")
    max_pages: Count | None = None
    urls: list[Text] = Field([], description="Addresses to read in the place of the wrapper's own.")

    def ask(self) -> Ask:
        return Ask(self.keywords, self.where, self.max_pages, self.urls)


class Asked(Shown):
    wrapper_id: int
    user: UserName
    keywords: dict[str, str]
    where: str | None
    max_pages: int | None
    urls: list[str]
