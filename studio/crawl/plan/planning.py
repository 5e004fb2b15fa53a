"""From what the user asked to a job, with every mistake in the asking found before any page is read."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from studio.crawl.limits import START_ADDRESSES, UNTRUSTED_PAGES
from studio.crawl.plan.job import Job
from studio.crawl.plan.linked_wrappers import FindWrapper, linked_wrappers
from studio.crawl.plan.options import checked, with_property_names
from studio.errors import StudioError
from studio.fetch import GivenSecrets, LocalSecrets, Secrets, check_secrets, is_web, local_path, without_login
from studio.files import PathLike
from studio.lazy import lazy_regex
from studio.model import RunOptions, Wrapper, count_addresses, keyword_rows, on_route
from studio.storage import with_secrets

_HOST = lazy_regex(r"www\.|localhost:|(?:[\w-]+\.)+(?:[A-Za-z]{2,}/|\w+:\d|(?:com|org|net)$)")


def plan_job(
    wrapper: Wrapper,
    sources: Iterable[PathLike] = (),
    *,
    keywords: Iterable[Mapping[str, object]] = (),
    options: RunOptions | None = None,
    raw: bool = False,
    trusted: bool = True,
    folder: PathLike | None = None,
    downloads: PathLike | None = None,
    stylesheet: PathLike | None = None,
    find_wrapper: FindWrapper | None = None,
    secrets: Secrets | None = None,
) -> Job:
    """Check what the user asked for, and return it as a job.

    `folder` is the wrapper's own, for the files that it names. A job that is not `trusted` touches no file.
    """
    secrets = secrets or (LocalSecrets() if trusted else GivenSecrets())
    wrapper = with_secrets(wrapper, secrets)
    options = checked((options or RunOptions()).over(wrapper.options), trusted)
    given = [_absolute(os.fspath(source), Path(), trusted) for source in sources]
    wrapper = on_route(wrapper, given)
    wrappers = linked_wrappers(wrapper, options.bucket, find_wrapper, Path(folder or ".") if trusted else None)
    rows = keyword_rows(wrapper, keywords, given)
    starts = given or [_absolute(source, Path(folder or "."), trusted) for source in _own_sources(wrapper, bool(rows))]
    if any(map(is_web, starts)):
        check_secrets([*starts, *_opened_by_steps(wrapper)], secrets)
    _check_count(starts, len(rows), START_ADDRESSES if trusted else UNTRUSTED_PAGES)
    job = Job(
        wrappers=wrappers,
        sources=tuple(dict.fromkeys(map(without_login, starts))),
        keywords=tuple(rows),
        options=with_property_names(options, wrappers.values()),
        raw=raw,
        trusted=trusted,
        downloads=str(Path(downloads or "downloads").resolve()) if options.download else None,
        stylesheet=str(Path(stylesheet).resolve()) if stylesheet and trusted else None,
        logins=tuple(source for source in starts if source != without_login(source)),
    )
    _check_fields(job)
    return job


def _own_sources(wrapper: Wrapper, searching: bool) -> tuple[str, ...]:
    sources = (wrapper.search.url,) if wrapper.search and searching else wrapper.start
    if not sources:
        raise StudioError("there is nothing to read: give addresses, files or folders, or give the wrapper a start")
    return sources


def _opened_by_steps(wrapper: Wrapper) -> list[str]:
    steps = (*(wrapper.browsing.login if wrapper.browsing else ()), *wrapper.sequence)
    return [step.text for step in steps if step.do == "go" and step.text]


def _absolute(source: str, folder: Path, trusted: bool) -> str:
    """Return the source as a web address or an absolute path, so that a run can be resumed from anywhere."""
    if is_web(address := source.strip()):
        return address
    path = local_path(source)
    if path is None or not trusted or not address or "\0" in path:
        wanted = "a web address (http or https) or a file" if trusted else "a web address (http or https)"
        raise StudioError(f"{source[:200]!r} is not {wanted}")
    if _HOST.match(path) and not folder.joinpath(path.partition("/")[0]).exists():
        raise StudioError(f"there is no file {source[:200]!r}; if it is an address, put https:// before it")
    return str(folder.joinpath(path).absolute())


def _check_count(sources: list[str], rows: int, most: int) -> None:
    count = sum(count_addresses(source) if is_web(source) else 1 for source in sources) * (rows or 1)
    if count > most:
        raise StudioError(f"that makes more start addresses than the limit of {most:,}")


def _check_fields(job: Job) -> None:
    if not job.bucket.children:
        raise StudioError("the wrapper has no properties yet, so a run would give nothing")
    if job.options.where:
        from studio.crawl.conditions.parsing import parse_condition

        parse_condition(job.options.where, job.bucket)
