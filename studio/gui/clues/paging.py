"""The link to a list's next page: found without asking, or picked."""

from dataclasses import replace
from functools import partial

from studio.crawl import address_at, clue_elements, label_of, next_clue, proposed_next
from studio.errors import StudioError
from studio.gui.action_ids import ActionId
from studio.gui.parts import Studio
from studio.learn import rule_for
from studio.model import Browsing, Clue, Paging, Wrapper
from studio.page import Element
from studio.wording import shortened

_SCRIPTED = {"It turns the page": "next", "It loads more rows": "more"}


def find_next(studio: Studio) -> None:
    """When a list is first made, its paging comes with it."""

    def found(clue: Clue | None) -> None:
        wrapper = studio.document.wrapper
        if clue and wrapper.buckets and not _is_paged(wrapper):
            studio.document.amend(replace(wrapper, next=clue))
            _tell(studio)

    if (page := studio.pages.page) and not studio.pages.context:
        studio.work.run("next page", partial(proposed_next, page), found)


def choose_next(studio: Studio) -> None:
    studio.pages.require()
    studio.pages.leave()
    if _is_paged(studio.document.wrapper):
        _tell(studio)
    else:
        pick_next(studio)


def pick_next(studio: Studio) -> None:
    studio.shell.dismiss("next")
    scroll = ("Rows load as I scroll", studio.shell.actions_by_id[ActionId.SCROLL].trigger)
    studio.picker.ask("Click the link or button that leads to the next page.", partial(use_next, studio), scroll)


def use_next(studio: Studio, node: Element) -> None:
    page, wrapper = studio.pages.require(), _unpaged(studio.document.wrapper)
    if address_at(node, page) or not page.base:
        wrapper = replace(wrapper, next=next_clue(node, page))
    elif paging := _scripted(studio, node):
        wrapper = replace(wrapper, browser=True, browsing=replace(wrapper.browsing or Browsing(), paging=paging))
    else:
        return
    studio.document.edit("Set the next page", wrapper)
    _tell(studio)


def _scripted(studio: Studio, node: Element) -> Paging | None:
    button = node.closest("a, button, input, [onclick], [role=button], [role=link]")
    question = "This has no address, so runs will click it in a browser. What does it do?"
    if not (answer := studio.shell.ask("Next page", question, *_SCRIPTED)):
        return None
    if (shown := studio.pages.convert(button or node, studio.pages.rendered)) is None:
        raise StudioError("the page has changed; pick the button again")
    rule = rule_for(shown)
    return Paging(do="more" if _SCRIPTED[answer] == "more" else "next", css=rule.css, xpath=rule.xpath)


def _tell(studio: Studio) -> None:
    wrapper, page = studio.document.wrapper, studio.pages.page
    links = clue_elements(wrapper.next, page) if wrapper.next and page else []
    by = f", by the link “{shortened(text, 30)}”" if links and (text := label_of(links[0])) else ""
    text = f"Runs go on to the next pages{by}." if wrapper.next else "Runs go on to the next pages in a browser."
    choices = (("Pick another link", partial(pick_next, studio)), ("Only this page", partial(_clear, studio)))
    studio.shell.banner("next", text, *choices, tone="good")


def _clear(studio: Studio) -> None:
    studio.document.edit("Clear the next page", _unpaged(studio.document.wrapper))


def _is_paged(wrapper: Wrapper) -> bool:
    return wrapper != _unpaged(wrapper)


def _unpaged(wrapper: Wrapper) -> Wrapper:
    return replace(wrapper, next=None, browsing=wrapper.browsing and replace(wrapper.browsing, paging=None))
