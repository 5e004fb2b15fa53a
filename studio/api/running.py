"""`studio.run`: a wrapper over a whole site, from Python."""

import os
import warnings
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from studio import model
from studio.api.scope import UNRESTRICTED, Scope
from studio.crawl import UNFINISHED, Job, Problem, Run, Tally, kept_run, read_keywords
from studio.errors import StudioError
from studio.extract import Record
from studio.files import PathLike, spare_inputs
from studio.model import RunOptions

Row = Mapping[str, object]
_FIRST_RECORDS = 5


class RunWarning(UserWarning):
    """A run is incomplete, or verification has something to tell."""


class Records(Generator[Record, None, None]):
    """A generator of a run's records. `problems`, `tally` and `first` fill as it goes; `outcome` is set at its end."""

    def __init__(
        self, job: Job, resume: bool, settings: dict[str, Any], inputs: Sequence[PathLike], scope: Scope
    ) -> None:
        self.problems: list[Problem] = []
        self.tally = Tally()
        self.outcome = UNFINISHED
        self.first: list[Record] = []  # A few records to show, where all go to a file.
        self.place: str | None = None  # Where `save` has put them.
        self._inputs, self._scope = inputs, scope
        self._run = partial(kept_run, job, resume, policy=scope.policy, **settings)
        self._records = self._generate()

    def save(self, path: PathLike, update: bool = False) -> int:
        """Make the run into a result file or a database, and return the number of records.

        With `update`, a database's table is kept up to date by each record's identity.
        """
        from studio.output import format_of

        format_of(path)
        path = self._scope.output(path)
        spare_inputs(path, *self._inputs)
        with self._run() as run:
            written = run.save(self._read(run), path, update)
        self.place = written.place
        if run.versioning.fault:
            _warn(run.versioning.fault)
        if written.diverted:
            _warn(written.notice)
        return written.records

    def send(self, value: None) -> Record:
        return next(self._records)

    def throw(self, *error: Any) -> Record:
        return self._records.throw(*error)

    def _generate(self) -> Generator[Record, None, None]:
        with self._run() as run:
            yield from self._read(run)
        if run.versioning.fault:
            _warn(run.versioning.fault)

    def _read(self, run: Run) -> Iterator[Record]:
        self.tally, self.problems, self.first, self.outcome = run.tally, [], [], UNFINISHED
        with closing(run.pages()) as reports:
            for report in reports:
                self.problems += report.problems
                self.first += report.records[: _FIRST_RECORDS - len(self.first)]
                yield from report.records
        self.outcome = run.outcome
        if not run.outcome.complete:
            _warn(f"{run.tally} {run.outcome}")
        if run.verification.warning:
            _warn(run.verification.warning)


def _warn(message: str) -> None:
    """Warn each time. `warnings.warn` would keep silent about a second run that went wrong in the same way."""
    warnings.warn_explicit(message, RunWarning, "studio.run", 0, module=__name__)


def run(
    wrapper: model.Wrapper | PathLike,
    sources: PathLike | Iterable[PathLike] = (),
    *more: PathLike,
    keywords: Row | Iterable[Row] | PathLike = (),
    raw: bool = False,
    resume: bool = False,
    downloads: PathLike | None = None,
    headers: Mapping[str, str] | None = None,
    cookies: Mapping[str, str] | PathLike | None = None,
    proxy: str | None = None,
    scope: Scope = UNRESTRICTED,
    **options: Any,
) -> Records:
    """The records of the addresses, files and folders given, or of the wrapper's own start, in order.

    `keywords` is one row, several, or a CSV file. `options` are those of `RunOptions`, such as `where`, `unique`,
    `max_pages` and `delay`. A mistake in the call is raised at once; pages are read as records are asked for.
    """
    from studio.fetch import Access

    opened = scope.open(wrapper)
    if isinstance(keywords, str | os.PathLike):
        keywords = scope.file(keywords)
    if isinstance(cookies, str | os.PathLike):
        cookies = scope.file(cookies)
    rows = read_keywords(keywords, opened.wrapper, _warn) if isinstance(keywords, str | os.PathLike) else keywords
    job = scope.plan(
        opened.wrapper,
        _sources(sources, more),
        keywords=_rows(rows),
        options=_options(options),
        raw=raw,
        folder=opened.folder,
        downloads=downloads,
        stylesheet=opened.stylesheet,
    )
    given, file = (cookies, None) if isinstance(cookies, Mapping) else ({}, cookies)
    access = Access(tuple((headers or {}).items()), tuple(given.items()), file, proxy)
    inputs = [scope.file(one) for one in (wrapper, keywords, cookies) if isinstance(one, str | os.PathLike)]
    return Records(job, resume, {"access": access}, inputs, scope)


def _sources(given: PathLike | Iterable[PathLike], more: Iterable[PathLike]) -> list[PathLike]:
    sources = [*(given if isinstance(given, Iterable) and not isinstance(given, str) else [given]), *more]
    for source in sources:
        if not isinstance(source, str | os.PathLike):
            kind = type(source).__name__
            raise StudioError(f"run takes addresses, files and folders, not {kind}; wrapper.extract reads a Page")
    return sources


def _rows(given: Row | Iterable[Row]) -> list[Row]:
    rows = [given] if isinstance(given, Mapping) else list(given)
    if not all(isinstance(row, Mapping) for row in rows):
        raise StudioError('each keyword needs its name, as in keywords={"words": ["sea", "night"]}')
    return rows


def _options(given: dict[str, Any]) -> RunOptions:
    if unknown := given.keys() - vars(RunOptions()).keys():
        raise StudioError(f"run has no option {min(unknown)!r}; it has " + ", ".join(vars(RunOptions())))
    for name in given.keys() & {"unique", "download", "identity"}:
        value = "*" if given[name] is True else given[name] or ()
        given[name] = (value,) if isinstance(value, str) else tuple(value)
    return RunOptions(**given)
