"""`studio check`: the verdict on a wrapper, its history and its settings."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import click

from studio.cli.terminal import say
from studio.fetch import front_of
from studio.wording import local_time

if TYPE_CHECKING:
    from studio.model import Wrapper
    from studio.verify import Score, Store

EXIT = {"healthy": 0, "changed": 1, "unreachable": 1, "unknown": 3}


@click.command("check")
@click.argument("path", metavar="[WRAPPER]", required=False)
@click.argument("sources", metavar="[URL | FILE | FOLDER]...", nargs=-1)
@click.option("--run", "fresh", is_flag=True, help="Run the wrapper first, on the first pages of its own site.")
@click.option("--history", is_flag=True, help="List the stored runs with their scores.")
@click.option("--records", is_flag=True, help="Print the stored runs with their records, as JSON Lines.")
@click.option("--accept", is_flag=True, help="The change is harmless: make the latest run the baseline.")
@click.option("--clear", is_flag=True, help="Delete the stored runs.")
@click.option("--settings", "show", is_flag=True, help="Show the settings.")
@click.option("--configure", metavar="NAME=VALUE", multiple=True, help="Keep a setting; an empty value resets it.")
def command(path: str | None, sources: tuple[str, ...], configure: tuple[str, ...], **flags: bool) -> None:
    """Say whether a wrapper's site has changed, and why. Without a wrapper, this covers all that have run.

    The verdict rests on the stored runs. Pages that you name are run first.
    Exit status: 0 healthy, 1 changed or unreachable, 2 wrong call, 3 no verdict yet.

    \b
    Example:
      studio check books.wrapper.json --run
      studio check books.wrapper.json --configure email=me@example.com
    """
    from studio.api.wrapper import load
    from studio.verify import ALL, Store, key_of

    asked = {f"--{name}": flags[name] for name in ("history", "records", "accept", "clear")}
    asked["--configure" if configure else "--settings"] = bool(configure) or flags["show"]
    if len(chosen := [option for option, given in asked.items() if given]) > 1:
        raise click.UsageError(f"{' and '.join(chosen)} cannot be given together")
    wrapper, store = load(path) if path else None, Store()
    if not wrapper and (flags["fresh"] or flags["accept"]):
        raise click.UsageError("name the wrapper")
    if wrapper and (sources or flags["fresh"]):
        from studio.api.checking import check

        check(path or "", sources)
    store.purge()
    key = key_of(wrapper) if wrapper else None
    if configure or flags["show"]:
        _settings(store, key or ALL, configure)
    elif flags["clear"]:
        runs, _ = store.size(key)
        store.clear(key)
        click.echo(f"Stored runs deleted: {runs}.")
    elif flags["history"] or flags["records"]:
        (_history if flags["history"] else _records)(store, key)
    else:
        raise SystemExit(_verdicts(store, wrapper, path, flags["accept"]))


def _verdicts(store: "Store", wrapper: "Wrapper | None", path: str | None, accept: bool) -> int:
    from studio.notices import local_settings, tell_of_site_change
    from studio.verify import accept_as_normal, key_of, verdict_of, version_of

    keys, states = [key_of(wrapper)] if wrapper else store.keys(), set()
    for key in keys:
        if accept:
            accept_as_normal(store, key)
        verdict = verdict_of(store, key, version_of(wrapper) if wrapper else None)
        states.add(verdict.state)
        say(f"{key}: {verdict}", err=False)
        if verdict.run and verdict.run.scores:
            say(f"  Run of {local_time(verdict.run.time)}: {_scores(verdict.run.scores)}", err=False)
        if path and verdict.state in ("changed", "unknown"):
            click.echo(f"  Next: studio repair {path}" if verdict.alarming else f"  Next: studio check {path} --run")
        for delivery in tell_of_site_change(store, key, verdict, local_settings(key).channels):
            say(f"  {delivery}", err=bool(delivery.fault))
    if not keys:
        click.echo("No wrapper has run yet.")
    return min((EXIT[state] for state in states if EXIT[state]), default=0 if keys else EXIT["unknown"])


def _settings(store: "Store", key: str, changes: tuple[str, ...]) -> None:
    from studio.verify import ALL, DEFAULTS, HELP, rule_sentences

    for change in changes:
        if "=" not in change:
            raise click.UsageError(f"--configure takes NAME=VALUE, not {change!r}")
    pairs = (change.split("=", 1) for change in changes)
    store.configure(key, {name.strip().lower().replace("-", "_"): value for name, value in pairs})
    click.echo("Settings for all wrappers:" if key == ALL else f"Settings for {key}:")
    for name, value in (DEFAULTS | store.configured(ALL) | store.configured(key)).items():
        shown = f"{front_of(value)}/…" if name == "webhook" and value else value
        comments = [HELP[name], *(f"  {rule}" for rule in rule_sentences(value))] if name == "rules" else [HELP[name]]
        click.echo("\n" + "".join(f"# {comment}\n" for comment in comments) + f"{name}={shown}")


def _history(store: "Store", key: str | None) -> None:
    from studio.verify import HISTORY_RUNS

    for one in [key] if key else store.keys():
        say(one, err=False)
        for run in reversed(store.runs(one, HISTORY_RUNS, records=False)):
            size = f"{sum(run.pages.values()):5} pages {run.count:7} records"
            say(f"  {local_time(run.time)} {size}  {_scores(run.scores) or 'no page arrived'}", err=False)
    runs, size_in_bytes = store.size(key)
    click.echo(f"Stored runs: {runs}, {size_in_bytes / 1024:.0f} kB, in {store.place}")


def _records(store: "Store", key: str | None) -> None:
    import json

    from studio.verify import HISTORY_RUNS

    for one in [key] if key else store.keys():
        for run in reversed(store.runs(one, HISTORY_RUNS)):
            times = {"time": local_time(run.time), "expires": local_time(run.expires)}
            click.echo(json.dumps({"wrapper": one, **times, "query": run.query, "records": run.records}))


def _scores(scores: "Mapping[str, Score]") -> str:
    return ", ".join(f"{test} {score.value}" for test, score in scores.items())
