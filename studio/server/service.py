"""What the API and the pages can do, where that takes more than the repository."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from time import time
from typing import Any, NamedTuple

from starlette.responses import Response

from studio import model
from studio.crawl import has_paging
from studio.demo.site import SampleSite
from studio.errors import StudioError
from studio.extract import Record
from studio.fetch import secret_names
from studio.model import RunOptions, decode, is_required, keywords_of, result_bucket
from studio.repository.diff import diff
from studio.repository.errors import Conflict
from studio.repository.limits import REVIEW_SECONDS
from studio.repository.runs import OPEN, Ask
from studio.repository.tables import Entry, Repair, Run, Schedule, User
from studio.server import downloads
from studio.server.limits import CHECK_PAGES, CHOICES_SECONDS, FORM_SECONDS
from studio.server.querying import Queries
from studio.server.sample_shop import open_sample_shop, sample_wrapper
from studio.server.settings import Settings
from studio.server.work.context import WorkerContext
from studio.server.work.dispatcher import Dispatcher
from studio.server.work.jobs import Order, fields_of, job_for
from studio.server.work.looking import Choices, choices_at, discover_at
from studio.server.work.reviewing import fits_today
from studio.verify import Run as ScoredRun
from studio.verify import Verdict, accept_as_normal, verdict_of

CHARTED_RUNS = 40


class Inputs(NamedTuple):
    keywords: dict[str, str | None]  # With their defaults.
    required: list[str]
    secrets: list[str]
    has_start: bool


class Service:
    def __init__(self, settings: Settings) -> None:
        # A cluster's workers could not reach the shop.
        self.sample_shop: SampleSite | None
        self.sample_shop, port = (None, None) if settings.clustered else open_sample_shop(settings.data)
        self.settings = replace(settings, sample_port=port)
        self._context = WorkerContext(self.settings)
        self._context.prepare()
        self.repository, self.history = self._context.repository, self._context.history
        self.datasets = self._context.datasets
        self.dispatcher = Dispatcher(self._context)
        self.queries = Queries(self.repository, self.dispatcher)
        self.setup_code = secrets.token_urlsafe(24)

    def close(self) -> None:
        self.dispatcher.close()
        self.queries.close()
        self._context.close()
        if self.sample_shop:
            self.sample_shop.close()

    def wrapper(self, user: User, wrapper_id: int, version: int) -> model.Wrapper:
        """One version, under the name that the wrapper has now."""
        entry = self.repository.wrappers.visible(user, wrapper_id)
        return replace(self.repository.versions.wrapper(entry.id, version), name=entry.name)

    def add_sample(self, user: User) -> Run:
        """Register the sample shop's wrapper for the user, and run it."""
        if self.sample_shop is None:
            raise Conflict("a server with workers has no sample shop")
        entry = self.repository.wrappers.register(user, sample_wrapper(self.sample_shop), "The sample shop")
        return self.start(user, entry, Ask(), "page")

    def discover(self, user: User, address: str) -> tuple[model.Wrapper, list[Record]]:
        """A wrapper for the main list at an address, which is not saved, and the records of its first page."""
        seconds = self.repository.policies.current().query_seconds
        return self.dispatcher.pools["query"].call(discover_at, user.id, address, doing="Discovery", seconds=seconds)

    def choices_of(self, user: User, entry: Entry) -> Choices:
        """What the site's form offers for each keyword. A site that does not answer leaves what is known."""
        search = self.repository.versions.wrapper(entry.id, entry.version).search
        known = entry.choices or {"time": 0, "keywords": {}}
        if search and search.form and known["time"] < time() - CHOICES_SECONDS:
            with suppress(StudioError):
                pool = self.dispatcher.pools["query"]
                known["keywords"] = pool.call(choices_at, user.id, search, doing="A form", seconds=FORM_SECONDS)
            self.repository.wrappers.note_choices(entry.id, known | {"time": time()})
        return dict(known["keywords"])

    def diff(self, user: User, wrapper_id: int, old: int, new: int) -> list[str]:
        entry = self.repository.wrappers.visible(user, wrapper_id)
        before, after = (self.repository.versions.content(entry.id, number) for number in (old, new))
        return diff(before, after, f"version {old}", f"version {new}")

    def delete(self, user: User, wrapper_id: int, confirmed: bool = False) -> None:
        self.repository.wrappers.delete(user, wrapper_id, confirmed)
        self._forget(wrapper_id)
        self.datasets.sweep()

    def delete_user(self, user_id: int, confirmed: bool) -> None:
        for wrapper_id in self.repository.accounts.delete(user_id, confirmed):
            self._forget(wrapper_id)
        self.datasets.sweep()

    def _forget(self, wrapper_id: int) -> None:
        self.history.clear(str(wrapper_id))
        self.history.configure(str(wrapper_id), dict.fromkeys(self.history.configured(str(wrapper_id)), ""))

    def bucket_of(self, subject: Entry | Run) -> model.Property:
        """What the records hold. Before a run, the fields that other wrappers add are not known."""
        if isinstance(subject, Run) and subject.fields:
            return decode(model.Property, subject.fields, "fields")
        wrapper_id = subject.wrapper_id if isinstance(subject, Run) else subject.id
        wrapper = self.repository.versions.wrapper(wrapper_id, subject.version)
        chosen = [one for one in wrapper.buckets if wrapper.options and one.name == wrapper.options.bucket]
        return result_bucket([model.Wrapper(buckets=(*chosen, *wrapper.buckets))], RunOptions(), ())

    def inputs_of(self, entry: Entry) -> Inputs:
        """Of a form's fields, which may all stay empty, the first is taken for the one to search by."""
        wrapper = self.repository.versions.wrapper(entry.id, entry.version)
        keywords = keywords_of(wrapper)
        unfilled = [keyword for keyword in keywords if keyword.default is None and not keyword.each]
        required = [keyword.name for keyword in unfilled if keyword is keywords[0] or is_required(keyword, wrapper)]
        defaults = {keyword.name: keyword.default for keyword in keywords}
        return Inputs(defaults, required, secret_names(wrapper), bool(wrapper.start or wrapper.search))

    def store_secret(self, user: User, wrapper_id: int, name: str, value: str) -> None:
        names = self.inputs_of(self.repository.wrappers.visible(user, wrapper_id)).secrets
        if name not in names:
            raise StudioError(f"this wrapper has no secret {name[:80]!r}; it has {', '.join(names) or 'none'}")
        self.repository.secrets.put(user.id, wrapper_id, name, value)

    def start(self, user: User, entry: Entry, ask: Ask, origin: str) -> Run:
        job = job_for(self.repository, Order(user, entry, entry.version, ask), self.repository.policies.current())
        run = self.repository.runs.create(user, entry, ask, origin, browser=job.uses_browser, fields=fields_of(job))
        self.dispatcher.wake()
        return run

    def schedule(self, user: User, wrapper_id: int, cron: str, zone: str, ask: Ask) -> Schedule:
        entry = self.repository.wrappers.visible(user, wrapper_id)
        job_for(self.repository, Order(user, entry, entry.version, ask), self.repository.policies.current())
        return self.repository.schedules.create(user, wrapper_id, cron, zone, ask)

    def reschedule(self, user: User, schedule_id: int, **columns: Any) -> Schedule:
        """Change a schedule, if what it would then ask for can be run."""
        schedule = self.repository.schedules.get(user, schedule_id)
        ask = replace(Ask.of(schedule), **{name: columns[name] for name in vars(Ask()) if name in columns})
        if ask != Ask.of(schedule):
            order = Order(schedule.user, schedule.entry, schedule.entry.version, ask)
            job_for(self.repository, order, self.repository.policies.current())
        return self.repository.schedules.change(user, schedule_id, **columns)

    def run_again(self, user: User, run_id: int) -> Run:
        """A new run of the current version, with what the earlier one was asked for."""
        run = self.repository.runs.get(user, run_id)
        return self.start(user, self.repository.wrappers.visible(user, run.wrapper_id), Ask.of(run), "page")

    def retry(self, user: User, run_id: int) -> Run:
        run = self.repository.runs.retry(user, run_id)
        self.dispatcher.wake()
        return run

    def download(self, run: Run, format: str, narrow: Callable[[Record], Record | None] | None = None) -> Response:
        if run.state in OPEN:
            raise Conflict("the run has not ended yet")
        records = self.repository.runs.records(run.id)
        kept = filter(None, map(narrow, records)) if narrow else records
        return downloads.records_file(kept, self.bucket_of(run), format, f"{run.entry.name}-{run.id}")

    def progress(self, run: Run) -> float | None:
        """The share of a run that is done, or None while nothing tells how many pages it will have."""
        known = run.pages + run.pending
        if earlier := self.repository.runs.last_like(run):
            return run.pages / max(earlier.pages, known, 1)
        wrapper = self.repository.versions.wrapper(run.wrapper_id, run.version)
        leads_on = has_paging(wrapper) or wrapper.clues or any(prop.follow for _, prop in model.walk(wrapper.buckets))
        return None if leads_on or not run.pages else run.pages / known

    def health(self, entry: Entry) -> tuple[Verdict, list[ScoredRun]]:
        """A version that has not run has no verdict, though the charts go on across versions."""
        key, unknown = str(entry.id), Verdict("unknown", (f"version {entry.version} has not been scored",))
        verdict = unknown if entry.health == "unknown" else verdict_of(self.history, key)
        return verdict, self.history.runs(key, CHARTED_RUNS, records=False)

    def check(self, user: User, wrapper_id: int) -> Run:
        """A few pages of what the user last asked for."""
        entry = self.repository.wrappers.editable(user, wrapper_id)
        try:
            return self.start(user, entry, self._check_of(user, entry), "check")
        except StudioError as error:
            raise type(error)(f"{error}; search with this wrapper once, and a check repeats that") from None

    def _check_of(self, user: User, entry: Entry) -> Ask:
        """The user's last keywords, with pages enough to reach the trouble that the verdict is about."""
        own = self.repository.runs.of(user, wrapper_id=entry.id, user_id=user.id)
        keywords = next((run.keywords for run in own if run.records and not run.urls), {})
        return Ask(keywords, max_pages=max(CHECK_PAGES, verdict_of(self.history, str(entry.id)).pages_to_check))

    def accept_repair(self, user: User, repair_id: int) -> Repair:
        """Make a proposal the next version, if it still fits the live site. If not, a check looks for another."""
        repairs, policy = self.repository.repairs, self.repository.policies.current()
        waiting = repairs.waiting(user, repair_id)
        order = Order(user, waiting.entry, waiting.version, self._check_of(user, waiting.entry))
        pool = self.dispatcher.pools.get("verify" if job_for(self.repository, order, policy).uses_browser else "query")
        if pool is None:  # A cluster's browsers are on its workers, which try the new version at once.
            accepted = repairs.accept(user, repair_id)
            self.check(user, accepted.wrapper_id)
            return accepted
        try:
            fits = pool.call(fits_today, user, repair_id, order.ask, doing="Trying a repair", seconds=REVIEW_SECONDS)
        except StudioError as error:
            raise Conflict(f"the repair could not be tried on the site, so nothing has changed: {error}") from None
        if not fits:
            repairs.outdate(user, repair_id)
            self.check(user, waiting.wrapper_id)
            raise Conflict("the site has changed again, and this repair no longer fits; a check is looking for another")
        return repairs.accept(user, repair_id)

    def accept_as_normal(self, user: User, wrapper_id: int) -> None:
        entry = self.repository.wrappers.editable(user, wrapper_id)
        accept_as_normal(self.history, str(entry.id))
        self.repository.wrappers.set_health(entry.id, entry.version, "healthy")
