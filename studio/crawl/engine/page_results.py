"""Extracts one page into a `PageResult`, for runs over the web and over saved pages alike."""

import time
from collections.abc import Callable
from functools import partial

from studio.crawl.frontier.tasks import PageResult
from studio.crawl.plan.job import Job
from studio.errors import StudioError
from studio.extract import Result, extract
from studio.page import Page

ReadPage = Callable[[Page], Result]


def page_reader(job: Job, wrapper: str = "") -> ReadPage:
    if job.stylesheet:
        from studio.stylesheet import IsolatedStylesheet, Stylesheet

        return IsolatedStylesheet(Stylesheet.read(job.stylesheet)).extract
    return partial(extract, job.wrappers[wrapper], raw=job.raw, defer=True)


def page_result(result: Result, address: str) -> PageResult:
    problems = [f"record {problem.record}, {problem.property}: {problem.cause}" for problem in result.problems]
    page = PageResult(address, result.status, result.records, result.reason, problems, result.dropped, time=time.time())
    page.too_deep, page.formats = result.too_deep, list(result.formats)
    page.blank = result.blank
    return page


def cause_of(error: Exception, address: str) -> str:
    """Return the error's message, less the address with which it may start."""
    if not isinstance(error, StudioError):
        return f"could not be read ({type(error).__name__}: {error})"
    return str(error).removeprefix(address).removeprefix(":").removeprefix(",").strip()
