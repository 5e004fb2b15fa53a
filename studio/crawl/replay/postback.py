"""The next page of an ASP.NET list, which is asked for by posting the page's own form."""

import re
from dataclasses import replace

from studio.crawl.replay.fields import Message
from studio.crawl.search.forms import type_of
from studio.crawl.search.submission import submission
from studio.extract import finder, needs_script
from studio.fetch import Request
from studio.model import Rule
from studio.page import Element, Page

_CALL = re.compile(r"""(?:__doPostBack|WebForm_PostBackOptions)\(\s*(['"])(.*?)\1\s*,\s*(['"])(.*?)\3""")
_EVENT_FIELDS = ("__EVENTTARGET", "__EVENTARGUMENT")
_CALLERS = "[href*=PostBack], [onclick*=PostBack]"


def postback_message(rule: Rule, page: Page, number: int) -> Message | None:
    """The request for the page after this one, whose `number` counts from 1; None on the last."""
    control = postback_control(rule, page, number)
    form = control and (control.closest("form") or page.document.select_one("form"))
    if control is None or form is None:
        return None
    call = _call_of(control)
    event = dict(zip(_EVENT_FIELDS, call, strict=True)) if call else {}
    request = submission(form, page, {}, Request(""), control, by_script=event)
    message = Message(request.url, headers=(("Content-Type", request.content_type or ""),))
    return replace(message, body=None if request.body is None else request.body.decode(errors="surrogateescape"))


def postback_control(rule: Rule, page: Page, number: int) -> Element | None:
    """The enabled control that posts the form for the next page.

    <a href="javascript:__doPostBack('grid','Page$11')">...</a>     on page 10, by its argument
    <a href="javascript:__doPostBack('pager$next','')">Next</a>     by its text
    <input type=submit name=next value=Next>                        in a form with a view state
    """
    from studio.discover import scripted_next

    if rule.expression:
        found = [finder(rule).first(page.document)]
    else:
        wanted = (f"Page${number + 1}", "Page$Next")
        numbered = [one for one in page.document.select(_CALLERS) if (call := _call_of(one)) and call[1] in wanted]
        found = [*numbered] or [scripted_next(page)]
    return next((one for one in found if isinstance(one, Element) and _posts_back(one) and needs_script(one)), None)


def _posts_back(control: Element) -> bool:
    form = control.closest("form")
    has_state = form is not None and form.select_one("input[name=__VIEWSTATE]") is not None
    return _call_of(control) is not None or (has_state and type_of(control) in ("submit", "image"))


def _call_of(control: Element) -> tuple[str, str] | None:
    """The target and the argument that the control's script posts."""
    found = _CALL.search(f"{control.attr('href')} {control.attr('onclick')}".replace("\\'", "'"))
    return (found[2], found[4]) if found else None
