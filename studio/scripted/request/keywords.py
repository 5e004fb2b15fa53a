"""The filters and search words that reach a request, as keywords of the wrapper."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

from studio.crawl import search_from_address
from studio.crawl.replay import Message, fields_of, name_of
from studio.extract import finder
from studio.model import PLACE, Action, Keyword, Wrapper, keyword_names, unique_name
from studio.page import Element, Page, tidy
from studio.scripted.errors import NeedsBrowser
from studio.scripted.recording import Recording


def with_keywords(
    wrapper: Wrapper, message: Message, taken: Collection[str], recording: Recording
) -> tuple[Wrapper, tuple[Keyword, ...]]:
    """The wrapper, and a keyword for each of its steps' texts and its address's parameters that the request carries.

    Raises NeedsBrowser if a keyword that the wrapper already has does not reach the request.
    """
    fields = {text: name for name, text in reversed(fields_of(message).items()) if _is_free(name, taken)}
    keywords: list[Keyword] = []
    sequence = []
    for action in wrapper.sequence:
        text = next((text for text in _texts_of(action, recording.views[0]) if text in fields), None)
        if text:
            name = action.keyword or unique_name(name_of(fields[text]), [one.name for one in keywords])
            keywords.append(Keyword(name=name, field=fields[text], default=text))
        sequence.append(replace(action, keyword=keywords[-1].name) if text else action)
    typed = {name: text for name, text in _address_words(wrapper, recording.address) if text in fields}
    keywords += [Keyword(name=name, field=fields[text], default=text) for name, text in typed.items()]
    for name in set(keyword_names(wrapper)) - {keyword.name for keyword in keywords}:
        raise NeedsBrowser(f"the keyword {name!r} is not in its request")
    wrapper = replace(wrapper, sequence=tuple(sequence))
    if typed and not (wrapper.search or any(map(PLACE.search, wrapper.start))):
        search = search_from_address(recording.address, typed)
        with_defaults = tuple(Keyword(name=name, default=text) for name, text in typed.items())
        wrapper = replace(wrapper, search=replace(search, keywords=with_defaults))
    return wrapper, tuple(keywords)


def _is_free(field: str, taken: Collection[str]) -> bool:
    is_piece = field.rpartition("/")[2].isdecimal() and not field.startswith("path/")
    return not (is_piece or field.startswith("header/") or field in taken)


def _texts_of(action: Action, page: Page) -> Iterator[str]:
    """What a step may send: its own text, or the value of the option that it chooses."""
    if action.do not in ("type", "choose") or action.secret or not action.text:
        return
    control = finder(action).first(page.document)
    for option in control.select("option[value]") if isinstance(control, Element) else ():
        if tidy(option.text) == action.text:
            yield option.attr("value") or ""
    yield action.text


def _address_words(wrapper: Wrapper, address: str) -> list[tuple[str, str]]:
    """The parameters of the page's address, under the names of the wrapper's keywords if it has a template."""
    given = dict(parse_qsl(urlsplit(address).query))
    template = wrapper.search.url if wrapper.search else next(filter(PLACE.search, wrapper.start), None)
    if template is None:
        return [(unique_name(name), text) for name, text in given.items() if not text.isdecimal()]
    places = ((PLACE.fullmatch(text), name) for name, text in parse_qsl(urlsplit(template).query))
    return [(place[1], given[name]) for place, name in places if place and name in given]
