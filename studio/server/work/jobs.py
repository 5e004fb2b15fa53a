"""From what a user asks of a registered wrapper to a job that is safe to run."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from studio import model
from studio.crawl import Job, plan_job
from studio.errors import StudioError
from studio.fetch import AddressPolicy, GivenSecrets, secret_names
from studio.model import MissingKeyword, RunOptions, encode, secret_places
from studio.repository.policy import Policy
from studio.repository.repository import Repository
from studio.repository.runs import Ask
from studio.repository.tables import Entry, Run, User


@dataclass(frozen=True)
class Order:
    """Who runs which version of a wrapper, and for what."""

    user: User
    entry: Entry
    version: int
    ask: Ask

    @staticmethod
    def of(run: Run) -> "Order":
        return Order(run.user, run.entry, run.version, Ask.of(run))


def job_for(repository: Repository, order: Order, policy: Policy) -> Job:
    wrapper, ask = repository.versions.wrapper(order.entry.id, order.version), order.ask
    own = wrapper.options or RunOptions()
    options = RunOptions(
        where=ask.where,
        max_pages=min(ask.max_pages or own.max_pages or policy.run_pages, policy.run_pages),
        concurrency=min(own.concurrency or policy.host_concurrency, policy.host_concurrency),
        delay=max(own.delay or 0, policy.host_delay),
    )
    keywords, find = [ask.keywords] if ask.keywords else [], partial(_linked, repository, order)
    secrets = GivenSecrets(repository.secrets.values(order.user.id, order.entry.id) if secret_places(wrapper) else {})
    try:
        return plan_job(
            wrapper, ask.urls, keywords=keywords, options=options, trusted=False, find_wrapper=find, secrets=secrets
        )
    except MissingKeyword as error:
        raise StudioError(error.fault) from None


def fields_of(job: Job) -> dict[str, Any]:
    """The names and types in the job's records, as JSON. They are kept with a run, to show and write its records."""

    def bare(prop: model.Property) -> model.Property:
        children = tuple(map(bare, prop.children))
        return model.Property(name=prop.name, type=prop.value_type, many=prop.is_list, children=children)

    return dict(encode(bare(job.bucket)))


def addresses_of(policy: Policy) -> AddressPolicy:
    return AddressPolicy(public_only=True, allowed=policy.allow)


def is_verified(order: Order, wrapper: model.Wrapper) -> bool:
    """Other addresses say nothing of the wrapper's site, and what is behind a user's login is not for the owner."""
    return not order.ask.urls and (order.user.id == order.entry.owner_id or not secret_names(wrapper))


def _linked(repository: Repository, order: Order, name: str) -> model.Wrapper:
    """A clue names another wrapper of the same owner."""
    entry = repository.wrappers.linked(order.user, order.entry.owner_id, name)
    if entry is None:
        raise StudioError(f"a clue leads to the wrapper {name!r}, which its owner has not deployed or not shared")
    wrapper = repository.versions.wrapper(entry.id, entry.version)
    if secret_names(wrapper) and entry.id != order.entry.id:
        raise StudioError(f"a clue leads to the wrapper {name!r}, which uses secrets; only the one that is run may")
    return wrapper
