"""A run at the terminal: records to their place; progress and problems to standard error."""

import sys
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain
from typing import Any, NamedTuple

from studio.cli.run_progress import progress_bar
from studio.cli.terminal import drop_output, say, system_fault
from studio.crawl import Cause, Job, PageReport, Run, RunOutcome, is_saved_run, kept_run
from studio.errors import StudioError
from studio.extract import Record
from studio.files import discard_drafts
from studio.model import Property
from studio.output import json_lines, write_stream

_INTERRUPTED = 130
_WARNINGS = 50  # Shown; a wrong type would otherwise give a line for every record.
_RESUME = "Nothing is lost: run the same command with --resume."


class Destination(NamedTuple):
    place: str | None  # A file or a database's address; None for standard output.
    format: str
    update: bool = False


def deliver(job: Job, destination: Destination, resume: bool, quiet: bool, settings: dict[str, Any]) -> int:
    """Make the run, and give the exit status."""
    hint = "" if is_saved_run(job) else f" {_RESUME}"
    try:
        with kept_run(job, resume, may_spawn=True, **settings) as run:
            if resume and hint:
                say(_resuming(run.resumed))
            if resume and destination.place:
                discard_drafts(destination.place)
            _write(run, destination, quiet, hint)
    except KeyboardInterrupt:
        say(f"Stopped.{hint}")
        return _INTERRUPTED
    except BrokenPipeError:  # The reader has had enough, as `head` does.
        drop_output()
        return 0
    if not (quiet and run.outcome.complete):
        say(" ".join([str(run.tally), *run.outcome.notes]))
    if not quiet and (changes := _changes(run)):
        say(changes)
    if run.versioning.fault:
        say(run.versioning.fault)
    if not run.outcome.complete:
        say(" ".join(["Incomplete.", run.outcome.missing, *_advice(run.outcome, can_resume=bool(hint))]))
    if run.verification.warning:
        say(run.verification.warning)
    for fault in run.notice_faults:
        say(fault)
    if run.written and run.written.diverted:
        say(run.written.notice)
    return 0 if run.outcome.complete else 1


def _changes(run: Run) -> str:
    if run.update and run.written and not run.written.diverted:
        return f"Updated {run.written.place}: {run.update.counts}. {run.update.identity}"
    if run.version and run.version.counts and any(run.version.counts):
        return f"Since the last run: {run.version.counts}. See studio changes."
    return ""


def _advice(outcome: RunOutcome, can_resume: bool) -> Iterator[str]:
    """Yield what the user can do about an incomplete run."""
    if can_resume and outcome.may_mend:
        yield "To try those pages again, add --resume."
    if rows := outcome.first_rows:
        yield f'If the site shows only its first {rows:,}, put "accept_first": {rows} into the wrapper\'s "options".'
    if Cause.SITE_CHANGED in outcome.causes:
        yield "See studio check and studio repair."


def _resuming(started: float | None) -> str:
    if started is None:
        return "There is no earlier run of this call, so it starts from the beginning."
    return time.strftime("Resuming the run that began on %Y-%m-%d at %H:%M.", time.localtime(started))


def _write(run: Run, destination: Destination, quiet: bool, hint: str) -> None:
    output, format, update = destination
    shows_bar = not quiet and sys.stderr.isatty() and bool(output or not sys.stdout.isatty())
    try:
        with closing(_reports(run, format == "jsonl", shows_bar)) as reports:
            if not output:
                _print(reports, run.job, format)
            elif format == "jsonl":
                run.save_lines(_lines(reports, run.job.bucket), output)
            else:
                run.save(_records(reports), output, update)
    except BrokenPipeError:
        raise
    except (StudioError, OSError) as error:
        cause = error if isinstance(error, StudioError) else system_fault(error)
        raise StudioError(f"{cause}.{hint}" if hint and run.tally.pages else str(cause)) from error


def _print(reports: Iterator[PageReport], job: Job, format: str) -> None:
    """Write to standard output. JSON Lines go page by page, so that a reader gets each as it comes."""
    stream = sys.stdout.buffer
    if format == "jsonl":
        for chunk in _lines(reports, job.bucket):
            stream.write(chunk)
            stream.flush()
    else:
        write_stream(_records(reports), job.bucket, stream, format, raw=job.raw)
        stream.flush()


def _lines(reports: Iterator[PageReport], bucket: Property) -> Iterator[bytes]:
    return (json_lines(report.records, bucket) if report.lines is None else report.lines for report in reports)


def _records(reports: Iterator[PageReport]) -> Iterator[Record]:
    return chain.from_iterable(report.records for report in reports)


def _reports(run: Run, as_lines: bool, shows_bar: bool) -> Generator[PageReport, None, None]:
    warnings = 0
    with closing(run.pages(as_lines)) as reports, progress_bar(run, shows_bar):
        for report in reports:
            for problem in report.problems:
                warnings += problem.status == "warning"
                if problem.status != "warning" or warnings <= _WARNINGS:
                    say(str(problem))
            yield report
    if warnings > _WARNINGS:
        say(f"{warnings - _WARNINGS:,} more such problems are not shown.")
