"""Repairs the way to a wrapper's records: its search form, and its login and sequence, which are played to do so."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from studio.crawl.browsing import Player, StepError
from studio.errors import StudioError
from studio.extract import finder
from studio.fetch import AddressPolicy, LocalSecrets
from studio.model import PLACE, Action, Wrapper
from studio.page import Element, Page
from studio.repair import LIKELY, Change, repair_search, repaired_step
from studio.scripted.tabs import opened_tab


def repair_navigation(
    wrapper: Wrapper, fetch: Callable[[str], Page], policy: AddressPolicy
) -> tuple[Wrapper, list[Change]]:
    """Return the wrapper with its login, sequence and search form repaired, and what has changed in them.

    A page that cannot be opened is only noted, since the records may be repaired on another.
    """
    changes: list[Change] = []
    try:
        wrapper, changes = _repair_steps(wrapper, policy)
        if any(change.outcome == "lost" for change in changes):
            return wrapper, changes
        wrapper, of_form = _repair_form(wrapper, fetch, policy)
    except StudioError as error:
        of_form = [Change(("form and steps",), "unchecked", 0, "", "", note=str(error))]
    return wrapper, changes + of_form


def _repair_form(wrapper: Wrapper, fetch: Callable[[str], Page], policy: AddressPolicy) -> tuple[Wrapper, list[Change]]:
    search, browsing = wrapper.search, wrapper.browsing
    if not (search and search.form) or PLACE.search(search.url):
        return wrapper, []
    if wrapper.browser or (browsing and (browsing.login or browsing.cookies)):
        with opened_tab(search.url, wrapper, policy) as (tab, _):
            return repair_search(wrapper, tab.look().page)
    return repair_search(wrapper, fetch(search.url))


def _repair_steps(wrapper: Wrapper, policy: AddressPolicy) -> tuple[Wrapper, list[Change]]:
    browsing, changes = wrapper.browsing, list[Change]()
    address = wrapper.search.url if wrapper.search else next(iter(wrapper.start), "")
    if not (wrapper.sequence or (browsing and browsing.login)) or not address or PLACE.search(address):
        return wrapper, []
    signed_out = replace(wrapper, browsing=browsing and replace(browsing, login=()))
    with opened_tab(address, signed_out, policy) as (tab, _):
        player = Player(tab, LocalSecrets(), {}, keeps_screenshots=False)
        if browsing and browsing.login:
            login = _played(player, browsing.login, "login step", changes)
            wrapper = replace(wrapper, browsing=replace(browsing, login=login))
            if any(change.outcome == "lost" for change in changes):
                return wrapper, changes
            player.play([Action(do="go", text=address)])
        return replace(wrapper, sequence=_played(player, wrapper.sequence, "step", changes)), changes


def _played(player: Player, actions: Sequence[Action], noun: str, changes: list[Change]) -> tuple[Action, ...]:
    """Play the steps, and return them with new targets where they need them. It ends at one that cannot be done."""
    steps = list(actions)
    for at, action in enumerate(actions):
        name = f"{noun} {at + 1}"
        try:
            steps[at] = _done(player, action, steps[at - 1] if at else None, name)
        except StepError as error:
            changes.append(Change((name,), "lost", 0, action.expression, "", (action.summary,), note=str(error)))
            break
        if steps[at] != action:
            changes.append(
                Change((name,), "repaired", LIKELY, action.expression, steps[at].expression, (action.summary,))
            )
    return tuple(steps)


def _done(player: Player, action: Action, before: Action | None, name: str) -> Action:
    """Play the step or, if its target does not appear, a repaired one. Return the one that was played."""
    try:
        player.step(action, name)
    except StepError:
        page = player.tab.look().page
        field = finder(before).first(page.document) if before and before.do == "type" else None
        new = repaired_step(action, page, field if isinstance(field, Element) else None) if action.expression else None
        if new is None or new == action:
            raise
        player.step(new, name)
        return new
    return action
