"""Replays a candidate over plain HTTP, in a fresh session, and compares its records with those on screen."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from http.cookiejar import Cookie

from studio.crawl import Visitor, plan_job, start_tasks
from studio.extract import Record, decided
from studio.fetch import ANYWHERE, Access, AddressPolicy, GivenSecrets
from studio.model import RunOptions, Wrapper, is_only_in_response, validate
from studio.scripted.errors import NeedsBrowser
from studio.values import Formats


def check_replay(
    wrapper: Wrapper,
    shown: Sequence[Record],
    has_ended: bool,
    secrets: Mapping[str, str],
    sign_in: Sequence[Cookie] = (),
    policy: AddressPolicy = ANYWHERE,
) -> None:
    """Raise NeedsBrowser unless a run starts with the rows shown, and ends with them if the list did.

    Their order is not compared, since a grid that recycles its rows keeps them in any.
    """
    names = [child.name for child in wrapper.buckets[0].children if not is_only_in_response(child)]
    records: list[Record] = []
    for page in replayed_pages(wrapper, secrets, sign_in, policy):
        records += page
        if len(records) > len(shown) or (len(records) == len(shown) and not has_ended):
            break
    compared = records if has_ended else records[: len(shown)]
    if _counted(compared, names) != _counted(shown, names):
        raise NeedsBrowser("without a browser, its request gives other rows than those on screen")


def replayed_pages(
    wrapper: Wrapper, secrets: Mapping[str, str], sign_in: Sequence[Cookie], policy: AddressPolicy
) -> Iterator[list[Record]]:
    """Yield the records of each page of the list, and raise NeedsBrowser at one that fails."""
    validate(wrapper)
    own = wrapper.options or RunOptions()
    options = RunOptions(delay=own.delay, timeout=own.timeout, robots=own.robots, retries=0)
    job = plan_job(replace(wrapper, browsing=None, options=options, clues=()))
    task, formats, before = next(start_tasks(job), None), Formats(), None
    access = Access(jar=tuple(sign_in))
    with closing(Visitor(job, access=access, policy=policy, secrets=GivenSecrets(secrets))) as visitor:
        while task:
            outcome = visitor.visit(task)
            if outcome.failed or not outcome.pages:
                cause = outcome.pages[0].reason if outcome.pages else "it gave no page"
                raise NeedsBrowser(f"its request fails without one: {cause}")
            if outcome.pages[0].records == before:
                return
            before, task = outcome.pages[0].records, outcome.next_page
            yield decided(before, lambda column, text: formats.decide(column, text).value)


def _counted(records: Sequence[Record], names: list[str]) -> Counter[str]:
    return Counter(repr([_plain(record.get(name)) for name in names]) for record in records)


def _plain(value: object) -> object:
    return float(value) if isinstance(value, int) else value
