"""`studio notify`: what to be told of a wrapper's runs, and where."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from studio.cli.terminal import say
from studio.errors import StudioError

if TYPE_CHECKING:
    from studio.notices import NoticeSettings


@click.command()
@click.argument("path", metavar="WRAPPER")
@click.option("--email", metavar="ADDRESS", multiple=True, help="Send e-mail, through the server in STUDIO_SMTP.")
@click.option("--webhook", metavar="URL", help="Post JSON to this address.")
@click.option("--service", "services", metavar="URL", multiple=True, help="An Apprise address; - asks for it unseen.")
@click.option("--changes/--no-changes", "on_change", default=None, help="Tell when rows are added, changed or removed.")
@click.option("--where", "condition", metavar="CONDITION", help="Tell only of such changes: price fell by 10%.")
@click.option("--incomplete/--no-incomplete", "on_incomplete", default=None, help="Tell when a run is incomplete.")
@click.option("--test", is_flag=True, help="Send a test notice. Exit 1 if it does not reach everyone.")
def command(path: str, test: bool, **asked: Any) -> None:
    """Set and show the notices that follow a wrapper's runs on this computer. A change of the site is always told.

    Each option replaces its earlier value, and an empty one ("") removes it.

    \b
    Example:
      studio notify books.wrapper.json --email me@example.com --changes --incomplete --test
      studio notify books.wrapper.json --service - --where "price fell by 10%"
    """
    from studio.crawl import open_wrapper, parse_change_condition
    from studio.model import RunOptions, result_bucket
    from studio.notices import faults_of, local_settings, save_local_settings, send, trial_notice

    wrapper = open_wrapper(path).wrapper
    settings = local_settings(wrapper)
    if given := _given(asked):
        if given.get("condition"):
            parse_change_condition(given["condition"], result_bucket([wrapper], wrapper.options or RunOptions(), ()))
        settings = replace(settings, **given)
        save_local_settings(wrapper, settings)
    _show(settings)
    if test:
        if not settings.channels:
            raise StudioError("there is nobody to tell; give --email, --webhook or --service")
        deliveries = send(trial_notice(wrapper.name), settings.channels)
        for delivery in deliveries:
            say(str(delivery), err=False)
        raise SystemExit(1 if faults_of(deliveries) else 0)


def _given(asked: dict[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in asked.items() if value not in (None, ())}
    if "email" in given:
        given["email"] = tuple(",".join(given["email"]).replace(",", " ").split())
    if "services" in given:
        typed = (click.prompt("Address", hide_input=True) if one == "-" else one for one in given["services"])
        given["services"] = tuple(filter(None, typed))
    if given.get("on_change") is False:
        given.setdefault("condition", "")
    return given


def _show(settings: "NoticeSettings") -> None:
    events = ["the site has changed"]
    if settings.tells_of_changes:
        events.append(f"rows change where {settings.condition}" if settings.condition else "rows change")
    if settings.on_incomplete:
        events.append("a run is incomplete")
    say(f"When: {'; '.join(events)}", err=False)
    say(f"To: {'; '.join(map(str, settings.channels)) or 'nobody'}", err=False)
