"""The server's notices. They are sent by a pool's processes, and always under the address rules."""

from studio.crawl import notice_of_changes
from studio.errors import StudioError
from studio.fetch import AddressPolicy
from studio.notices import Notice, NoticeSettings, faults_of, incomplete_notice, send, tell_of_site_change, trial_notice
from studio.repository.claims import Claim
from studio.repository.tables import Entry, Run, Subscription
from studio.server.delivery.datasets import UNVERSIONED
from studio.server.limits import NOTICES_SECONDS
from studio.server.work.context import WorkerContext
from studio.server.work.jobs import addresses_of
from studio.server.work.process_pool import ProcessPool
from studio.verify import Verdict


def tell_of_run(pool: ProcessPool, context: WorkerContext, claim: Claim) -> None:
    """Tell the user of a run that has ended under this claim, and keep what went wrong for them to see."""
    run, subscriptions = context.repository.claims.run(claim.run_id), context.repository.subscriptions
    if not run or run.claims != claim.number or run.state not in ("done", "failed") or run.origin in UNVERSIONED:
        return
    if subscription := subscriptions.get(run.user_id, run.wrapper_id):
        try:
            faults = pool.call(send_for_run, run, subscription, doing="A notice", seconds=NOTICES_SECONDS)
        except StudioError as error:
            faults = [f"No notice was sent: {error}"]
        if faults is not None:
            subscriptions.remark(run.user_id, run.wrapper_id, " ".join(faults))


def send_for_run(context: WorkerContext, run: Run, subscription: Subscription) -> list[str] | None:
    """Return the faults; None if there was nothing to tell."""
    settings = context.repository.subscriptions.settings_of(subscription)
    notice = _notice_of(context, run, settings, subscription.server_url)
    return faults_of(send(notice, settings.channels, _policy(context))) if notice else None


def send_trial(context: WorkerContext, entry: Entry, settings: NoticeSettings, server_url: str) -> list[str]:
    """Send a test notice, and return the faults."""
    notice = trial_notice(entry.name, f"{server_url}/wrappers/{entry.id}/changes")
    return faults_of(send(notice, settings.channels, _policy(context)))


def tell_of_verdict(context: WorkerContext, entry: Entry, verdict: Verdict) -> list[str]:
    """Tell the Health tab's addresses and the owner's own of a change of the site, and return the faults."""
    key, subscriptions = str(entry.id), context.repository.subscriptions
    shared = context.history.settings(key)
    channels, link, faults = NoticeSettings(email=shared.email, webhook=shared.webhook).channels, "", []
    if own := subscriptions.get(entry.owner_id, entry.id):
        link = f"{own.server_url}/wrappers/{entry.id}/health"
        try:
            channels += subscriptions.settings_of(own).channels
        except StudioError as error:
            faults.append(str(error))
    policy = _policy(context)
    sent = tell_of_site_change(context.history, key, verdict, channels, name=entry.name, link=link, policy=policy)
    return faults + faults_of(sent)


def _notice_of(context: WorkerContext, run: Run, settings: NoticeSettings, server_url: str) -> Notice | None:
    if run.status == "complete":
        history = context.datasets.of(run.user_id, run.wrapper_id)
        link = f"{server_url}/wrappers/{run.wrapper_id}/changes?to={run.id}"
        return notice_of_changes(settings, run.entry.name, history.store, history.find(run.id), link)
    has_own_notice = run.status == "site_changed" and run.user_id == run.entry.owner_id
    if not settings.on_incomplete or has_own_notice:
        return None
    missing = f"The run failed: {run.message}." if run.state == "failed" else run.outcome.missing
    return incomplete_notice(run.entry.name, missing, run.records, f"{server_url}/runs/{run.id}")


def _policy(context: WorkerContext) -> AddressPolicy:
    return addresses_of(context.repository.policies.current())
