"""The tools. Their signatures and docstrings are what an assistant reads."""

import re
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import studio
from studio.api.drafts import Draft
from studio.assistants.answers import answer
from studio.assistants.limits import SHOWN_ROWS
from studio.crawl import has_paging
from studio.discover import DiscoverySettings
from studio.model import SUFFIX, host_of, name_after
from studio.repair import keep_old_version

ColumnType = Literal["text", "integer", "number", "money", "date", "boolean"]


class Tools:
    def __init__(self, scope: studio.Scope) -> None:
        self._scope = scope

    def outline(self, url: str) -> str:
        """Outline a page without reading it all: each kind of text with its count and an example, and the next link."""
        found = studio.outline(self._scope.page(url))
        parts = [f"{part.place} ×{part.texts}: {part.example}" for part in found.parts]
        return answer({}, **found._asdict() | {"parts": parts})

    def discover(self, url: str, wrapper: str = "", number: int = 1, more: bool = False, details: bool = False) -> str:
        """Find a page's list of records with no example, and save a wrapper that `run` takes over all its pages.

        `wrapper` names the file. `number` picks another of the lists found, `more` takes every column, and `details`
        adds the facts on each row's own page. Start here; use `learn` if the columns are not those wanted.
        """
        notes: list[str] = []
        settings = DiscoverySettings(number=number, more=more)
        draft, found = studio.discover_site(url, settings, scope=self._scope, note=notes.append)
        if draft is None:
            return answer({"records": 0, "advice": "No list was found. Try outline, then learn."}, notes=notes)
        lists = [f"{place}. {proposal.summary}" for place, proposal in enumerate(found, 1)]
        return self._saved(draft, self._new_file(wrapper, url), details, lists=lists, notes=notes)

    def learn(
        self,
        url: str,
        examples: list[dict[str, Any]],
        wrapper: str = "",
        many: bool | None = None,
        types: dict[str, ColumnType] | None = None,
    ) -> str:
        """Learn and save a wrapper from one or two of a page's records, such as [{"title": "Dune", "price": 9.99}].

        Give the values as the page shows them. `wrapper` names the file; `many` says whether the page is a list.
        """
        notes: list[str] = []
        file = self._new_file(wrapper, url)
        draft = studio.learn_site(
            url, examples, many=many, name=name_after(file), types=types, scope=self._scope, note=notes.append
        )
        return self._saved(draft, file, False, doubts=draft.doubts, notes=notes)

    def run(
        self,
        wrapper: str,
        urls: list[str] | None = None,
        output: str = "",
        max_pages: int | None = None,
        where: str | None = None,
        keywords: dict[str, str] | None = None,
        resume: bool = False,
    ) -> str:
        """Run a saved wrapper over its whole site, or over `urls`, and write all records to a file.

        `output` ends in .jsonl, .json, .csv, .xlsx, .xml, .parquet or .sqlite. `where` is a condition such as
        "price < 20". `keywords` fill the wrapper's search. Try a large site with `max_pages` first.
        """
        file = self._file(wrapper)
        run = studio.run(
            file,
            urls or (),
            keywords=keywords or (),
            resume=resume,
            max_pages=max_pages,
            where=where,
            scope=self._scope,
        )
        count = run.save(output or file.with_name(f"{name_after(file)}.jsonl"))
        facts = {"complete": run.outcome.complete, "records": count, "pages": run.tally.pages, "file": run.place}
        return answer(
            facts | {"problems": len(run.problems)},
            outcome=str(run.outcome),
            problems=list(map(str, run.problems[:SHOWN_ROWS])),
            rows=run.first[:SHOWN_ROWS],
        )

    def changes(self, wrapper: str, output: str = "", since: int | None = None, where: str | None = None) -> str:
        """Count the records added, changed and removed between the wrapper's last two complete runs, and write them.

        It fetches nothing, so call `run` first. `since` is the number of an earlier run to compare with.
        """
        file = self._file(wrapper)
        changes = studio.changes(file, since=since, where=where)
        place = output or file.with_name(f"{name_after(file)}.changes.jsonl")
        changes.save(place, self._scope)
        runs = {"run": changes.version.number, "since": changes.since and changes.since.number}
        facts = changes.counts._asdict() | runs | {"file": str(self._scope.file(place))}
        return answer(facts, rows=list(islice(changes, SHOWN_ROWS)))

    def check(self, wrapper: str) -> str:
        """Try a wrapper on its site's first pages: healthy, changed (then call `repair`), unreachable or unknown."""
        verdict = studio.check(self._file(wrapper), scope=self._scope)
        return answer({"state": verdict.state}, reasons=verdict.reasons)

    def repair(self, wrapper: str, url: str | None = None, accept: bool = False) -> str:
        """Propose new rules for a wrapper whose site has changed. `accept` saves them, and keeps the old file."""
        file = self._file(wrapper)
        proposal = studio.repair_site(file, url, scope=self._scope)
        is_saved = accept and proposal.changed
        if is_saved:
            keep_old_version(self._scope.output(file))
            proposal.wrapper.save(file)
        return answer(
            {"complete": proposal.complete, "summary": proposal.summary, "saved": is_saved},
            properties={change.name: f"{change.result} {change.note}".strip() for change in proposal.changes},
            rows=proposal.records[:SHOWN_ROWS],
        )

    def _file(self, wrapper: str) -> Path:
        return self._scope.file(wrapper if wrapper.endswith(".json") else wrapper + SUFFIX)

    def _new_file(self, wrapper: str, url: str) -> Path:
        """Return the file of this name, or else one that is named after the site and replaces none."""
        if wrapper:
            return self._file(wrapper)
        site = re.sub(r"\W+", "-", host_of(url)).strip("-") or "page"
        file, number = self._file(site), 1
        while file.exists():
            number += 1
            file = self._file(f"{site}-{number}")
        return file

    def _saved(self, draft: Draft, file: Path, details: bool, **scraped: Any) -> str:
        keep_old_version(self._scope.output(file))
        wrapper, records = draft.save(file, details), draft.records
        facts = {"wrapper": str(file), "records": len(records), "paging": has_paging(wrapper)}
        return answer(facts | {"browser": wrapper.browser}, rows=records[:SHOWN_ROWS], **scraped)
