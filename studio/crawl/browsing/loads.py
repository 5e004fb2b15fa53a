"""Whether a list that gives no more records has ended, or its request for more has failed.

A page makes many requests, and a tracker's failure says nothing of the list. So each answer is searched for the values
of the rows that then appeared: an endpoint that delivered some is a *source*. The list has broken off if

- a request to a source failed, and the same request never succeeded later; or
- the last, fruitless try made a request fail that had not been failing all along, and no source answered well.

Some sites answer 404 or `{"success": false}` past their last page. That is an end if the last batch was a short one.
"""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from studio.crawl.browsing.rows import LiveRow
from studio.extract import find_obstacle
from studio.fetch import DataRequest, FetchError
from studio.page import Page
from studio.wording import shortened

_SAMPLE_ROWS = 3
_QUOTED_CHARACTERS = 100
_NOTICE_CHARACTERS = 200_000  # A longer answer is no error page.
_PATH_NUMBER = re.compile(r"(?<=/)\d+(?=/|\.\w+$|$)")
_OPERATION = re.compile(r"\b(?:operationName|action)\"?[=:] ?\"?(\w+)")  # GraphQL and WordPress have one address.
_TIMESTAMP = re.compile(r"\b1\d{12}\b|\b0\.\d{8,}")
_NO_MORE = re.compile(r"(?i)\bno.?more|no (?:results|posts|items|records)|end of (?:the )?\w+\W*$|invalid.page")
_PAST_THE_END = (400, 404, 410, 416, 422)  # Statuses that a site may give for a page after its last.


class _Failure(NamedTuple):
    endpoint: str
    error: FetchError
    is_refusal: bool  # The site answered, as it might for a page past the last.


class Loads:
    """The requests for data of one list."""

    def __init__(self) -> None:
        self._sources: set[str] = set()
        self._noise: set[str] = set()  # Endpoints that failed while the list went on.
        self._failures: dict[str, _Failure] = {}  # By request.
        self._sizes: list[int] = []  # Of the batches so far.
        self._last_try: list[_Failure] = []

    def note(self, requests: Sequence[DataRequest], added: Sequence[LiveRow]) -> None:
        """Take in the requests of one try for more records, and the rows that it gave."""
        words = _words_of(added)
        failures, has_answered = [], False
        for request in requests:
            endpoint, answer = endpoint_of(request), request.answer or ""
            has_rows = request.error is None and any(word in answer for word in words)
            if has_rows:
                self._sources.add(endpoint)
            failure = None if has_rows else self._failure_of(request, is_last_try=not added)
            if failure is None:
                if request.is_answered:
                    self._failures.pop(_identity(request), None)
                    has_answered |= endpoint in self._sources
            else:
                failures.append(failure)
                if self._sizes:  # Else it came before the list.
                    self._failures[_identity(request)] = failure
        self._last_try = [] if added or has_answered else failures
        if added:
            self._sizes.append(len(added))
            self._noise.update(failure.endpoint for failure in failures)

    def error(self, has_ended: bool) -> FetchError | None:
        """Why records are missing, if any are. `has_ended` is False where the user's own limit stopped the list."""
        failures = [failure for failure in self._failures.values() if failure.endpoint in self._sources]
        failures += [failure for failure in self._last_try if self._may_be_the_lists(failure)]
        is_short = has_ended and len(self._sizes) > 1 and self._sizes[-1] < min(self._sizes[:-1])
        if is_short:
            failures = [failure for failure in failures if not (failure.is_refusal and failure in self._last_try)]
        return failures[0].error if failures else None

    def _may_be_the_lists(self, failure: _Failure) -> bool:
        """A cursor in the path makes each request another endpoint, on the same host."""
        hosts = {_host(source) for source in self._sources}
        return failure.endpoint not in self._noise and (not hosts or _host(failure.endpoint) in hosts)

    def _failure_of(self, request: DataRequest, is_last_try: bool) -> _Failure | None:
        endpoint = endpoint_of(request)
        if request.error:
            is_refusal = request.error.status in _PAST_THE_END
            if is_refusal and _NO_MORE.search(request.answer or ""):
                return None
            return _Failure(endpoint, request.error, is_refusal)
        if not request.is_answered:
            if is_last_try and endpoint in self._sources:
                return _Failure(endpoint, FetchError("the site did not answer", retryable=True), False)
            return None
        error = error_in(request.answer or "")
        return _Failure(endpoint, error, True) if error else None


def first_error(requests: Sequence[DataRequest], page_url: str) -> FetchError | None:
    """Why a list is empty from the start, if all the requests to its page's own host failed."""
    own = [request for request in requests if _host(request.url) == _host(page_url)]
    errors = [request.error or error_in(request.answer or "") for request in own]
    return errors[0] if errors and all(errors) else None


def endpoint_of(request: DataRequest) -> str:
    """What requests for the batches of one list have in common."""
    operation = _OPERATION.search(f"{request.url} {request.sent.decode(errors='replace')}")
    address = _PATH_NUMBER.sub("", request.url.partition("?")[0])
    return f"{address} {operation[1]}" if operation else address


def error_in(answer: str) -> FetchError | None:
    """The error that an answer with status 200 reports.

    {"error": "slow down"}      {"success": false}      {"items": [{"na      <h1>Sign in</h1>
    """
    answer = answer.strip()
    if not answer or len(answer) > _NOTICE_CHARACTERS:
        return None
    cause = _error_in_json(answer) if answer.startswith(("{", "[")) else _error_in_page(answer)
    return FetchError(f"the site answered with an error: {cause}", retryable=True) if cause else None


def _error_in_json(answer: str) -> str | None:
    try:
        data, _ = json.JSONDecoder().raw_decode(answer)
    except (ValueError, RecursionError):
        return "its data is cut short" if re.match(r'[\[{\s]+"', answer) else None
    if not isinstance(data, dict) or not _reports_failure({name.lower(): value for name, value in data.items()}):
        return None
    return None if _NO_MORE.search(answer) else shortened(" ".join(answer.split()), _QUOTED_CHARACTERS)


def _reports_failure(data: dict[str, Any]) -> bool:
    if any(data.get(name) not in (None, False, "", "0", [], {}) for name in ("error", "errors", "exception")):
        return True
    if data.get("success") is False or data.get("ok") is False:
        return True
    states = [str(data.get(name)).lower() for name in ("status", "statuscode", "status_code", "code", "result")]
    return any(re.fullmatch(r"[45]\d\d|error|fail(?:ed|ure)?", state) for state in states)


def _error_in_page(answer: str) -> str | None:
    obstacle = find_obstacle(Page(answer))
    return obstacle.sentence if obstacle else None


def _words_of(rows: Sequence[LiveRow]) -> list[str]:
    """Pieces of the rows' values that read the same in HTML and in JSON."""
    texts = (value for row in rows[:_SAMPLE_ROWS] for value in row.record.values() if isinstance(value, str))
    pieces = (max(re.split(r"[^\w ]", text), key=len).strip() for text in texts)
    return [spelling for piece in pieces if len(piece) > 3 for spelling in (piece, json.dumps(piece)[1:-1])]


def _identity(request: DataRequest) -> str:
    """What a request and its repetition have in common."""
    return _TIMESTAMP.sub("", f"{request.url} {request.sent!r}")


def _host(endpoint: str) -> str:
    return endpoint.split("/")[2] if "://" in endpoint else ""
