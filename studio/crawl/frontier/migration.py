"""Brings a run's stored state from version 1, which kept a list's end as an English sentence, to version 2."""

import json
from collections import Counter

from studio.crawl.frontier.database import Database
from studio.crawl.outcome.run_outcome import Cause, RunOutcome
from studio.model import StopReason
from studio.wording import counted

_BATCH = 500
# As version 1 spelt them. Any other sentence of its told of the limit of pages, with the number in it.
_ENDS = {
    "": None,
    "there is no next link": StopReason.NO_NEXT_LINK,
    "the last page links to itself": StopReason.LINKS_TO_ITSELF,
    "the next link leads to a page that was already read": StopReason.ALREADY_READ,
    "a page repeats the records of an earlier one": StopReason.REPEATED_RECORDS,
    "the records repeat": StopReason.REPEATED_RECORDS,
    "two pages running had no records": StopReason.EMPTY_PAGES,
    "the button is gone or disabled": StopReason.BUTTON_GONE,
    "the button gave no new records": StopReason.BUTTON_GAVE_NOTHING,
    "scrolling gave no new records": StopReason.SCROLL_GAVE_NOTHING,
    "a page failed": StopReason.PAGE_FAILED,
    "the next link has no address; it may need a browser": StopReason.SCRIPTED_LINK,
    "the list is too long": StopReason.TOO_LONG,
}


def migrate_from_version_1(database: Database) -> None:
    """Rewrite every run in the database. Call it inside a transaction."""
    for run_id, summary in database.rows("SELECT id, summary FROM ledger_runs"):
        _migrate_tasks(database, run_id)
        if summary:
            database.rows("UPDATE ledger_runs SET summary = ? WHERE id = ?", _summary(summary), run_id)
    database.rows("INSERT INTO ledger_version VALUES (2)")


def _migrate_tasks(database: Database, run_id: str) -> None:
    query = "SELECT key, task, outcome FROM ledger_tasks WHERE run = ? AND key > ? ORDER BY key LIMIT ?"
    update = "UPDATE ledger_tasks SET task = ?, outcome = ? WHERE run = ? AND key = ?"
    key = ""
    while rows := database.rows(query, run_id, key, _BATCH):
        for key, task, outcome in rows:
            database.rows(update, _task(task), outcome and _outcome(outcome), run_id, key)


def _task(text: str) -> str:
    task = json.loads(text)
    if task.pop("barren", False):
        task["previous_page_empty"] = True
    return json.dumps(task)


def _outcome(text: str) -> str:
    pages, onward, end, *rest = json.loads(text)
    return json.dumps([pages, onward, _stop_reason(end), *rest])


def _summary(text: str) -> str:
    tally = json.loads(text)
    ends: Counter[StopReason | None] = Counter()
    for end, count in tally["ends"].items():
        ends[_stop_reason(end)] += count
    outcome = RunOutcome()
    if tally["failed"]:
        outcome = outcome.with_reason(Cause.UNREAD_PAGES, f"{counted(tally['failed'], 'page')} could not be read.")
    for end in ends:
        if end and end.is_fault and end is not StopReason.PAGE_FAILED:
            outcome = outcome.with_reason(Cause.BROKEN_LIST, f"A list broke off: {end.sentence}.")
    return json.dumps({"tally": tally | {"ends": ends}, "outcome": outcome.to_json()})


def _stop_reason(sentence: str) -> StopReason | None:
    return _ENDS.get(sentence, StopReason.PAGE_LIMIT)
