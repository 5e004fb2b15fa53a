"""From keywords to the request for the first page of results."""

import re
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import quote, urlencode

import webencodings  # It comes with html5lib.

from studio.exchange.standalone.pages import Element, Page, select, visible_text
from studio.page.links import resolve

PLACE = re.compile(r"\{([^{}\"':/?&=]+)\}")  # Where a keyword goes in an address.


class Failure(Exception):
    """An expected failure, with a message that is fit to show."""


class Request(NamedTuple):
    url: str
    body: bytes | None = None  # Of a POST.
    content_type: str = "application/x-www-form-urlencoded"


@dataclass
class Search:
    """The page that holds a form, or an address with `{name}` where each keyword goes."""

    url: str
    form: str | None = None
    button: str | None = None
    encoding: str = "utf-8"
    fields: Mapping[str, str] = field(default_factory=dict)  # The form's name for each keyword.
    defaults: Mapping[str, str] = field(default_factory=dict)

    @property
    def needs_form(self) -> bool:
        return bool(self.form) or not PLACE.search(self.url)

    def address(self, keywords: Mapping[str, str]) -> str:
        known = {*self.fields, *PLACE.findall(self.url)}
        for name in keywords.keys() - known if known else ():
            raise Failure(f"there is no keyword {name!r}; the wrapper has {', '.join(sorted(known))}")
        for name in set(PLACE.findall(self.url)) - keywords.keys():
            raise Failure(f"the keyword {name!r} has no value")
        return PLACE.sub(
            lambda place: quote(keywords[place[1]], "", codec(self.encoding), "xmlcharrefreplace"), self.url
        )

    def submission(self, page: Page, keywords: Mapping[str, str]) -> Request:
        """The form as a browser sends it, with its hidden fields and fresh tokens."""
        placed = set(PLACE.findall(self.url)) - self.fields.keys()
        wishes = {self.fields.get(name, name): value for name, value in keywords.items() if name not in placed}
        forms = [
            *(select(f"({self.form})[1]/ancestor-or-self::form[1]", page.root) if self.form else ()),
            *page.root.iter("form"),
        ]
        form = next((one for one in forms if wishes.keys() <= {control.get("name") for control in controls(one)}), None)
        if form is None:
            raise Failure(f"it has no form with the fields {', '.join(wishes)}")
        buttons = [*(select(self.button, form) if self.button else ()), *filter(is_submit, controls(form))]
        pairs = [pair for control in controls(form) for pair in entries(control, wishes, control in buttons[:1])]
        settings = {
            **form.attrib,
            **{name[4:]: value for one in buttons[:1] for name, value in one.items() if name[:4] == "form"},
        }
        encoding = codec(next(iter(settings.get("accept-charset", "").replace(",", " ").split()), page.encoding))
        action = (
            resolve(page.base, settings["action"].strip()) if settings.get("action", "").strip() else page.url
        ) or ""
        if settings.get("method", "").lower() != "post":
            return Request(
                re.split("[?#]", action)[0] + "?" + urlencode(pairs, encoding=encoding, errors="xmlcharrefreplace")
            )
        if settings.get("enctype", "").lower() == "multipart/form-data":
            return multipart(action, pairs, encoding)
        return Request(action, urlencode(pairs, encoding=encoding, errors="xmlcharrefreplace").encode())


def codec(label: str) -> str:
    """Python's name for an encoding of the web. Forms are never sent in UTF-16."""
    known = webencodings.lookup(label)
    return "utf-8" if known is None or known.name.startswith("utf-") else str(known.codec_info.name)


def controls(form: Element) -> list[Element]:
    """A form that is opened straight inside a table is empty in the tree, so that table's controls count."""
    kinds = "*[self::input or self::select or self::textarea or self::button][not(@disabled)]"
    inside = select(f".//{kinds}[not(@form)]", form) or select(
        f"self::*[../self::table or ../self::tbody or ../self::tr]/..//{kinds}", form
    )
    return inside + [one for one in select(f"//{kinds}[@form]", form) if one.get("form") == form.get("id")]


def is_submit(control: Element) -> bool:
    return control.get("type", "submit" if control.tag == "button" else "").lower() in ("submit", "image")


def entries(control: Element, wishes: Mapping[str, str], pressed: bool) -> list[tuple[str, str]]:
    """What one control sends. A wish may be an option's value or its label."""
    name, kind, value = control.get("name", ""), control.get("type", "").lower(), control.get("value")
    wish = wishes.get(name)
    if pressed and kind == "image":
        return [(f"{name}.{axis}".lstrip("."), "0") for axis in "xy"]
    if not name or (
        not pressed and (control.tag == "button" or kind in ("submit", "image", "reset", "button", "file"))
    ):
        return []
    if kind in ("radio", "checkbox"):
        value = "on" if value is None else value
        yes = (value.casefold(), *(("1", "yes", "true") if kind == "checkbox" else ()))
        return [(name, value)] if ("checked" in control.attrib if wish is None else wish.casefold() in yes) else []
    if control.tag == "select":
        return [(name, one) for one in chosen(control, wish)]
    written = (control.text if control.tag == "textarea" else value) if wish is None else wish
    return [(name, re.sub(r"\r\n|\r|\n", "\r\n", written or ""))]


def chosen(menu: Element, wish: str | None) -> list[str]:
    options = {
        option: option.get("value", visible_text(option)) for option in select(".//option[not(@disabled)]", menu)
    }
    if wish is None:
        selected = [value for option, value in options.items() if "selected" in option.attrib]
        return selected if "multiple" in menu.attrib else selected[-1:] or list(options.values())[:1]
    loose = (
        value
        for option, value in options.items()
        if wish.strip().casefold() in (value.casefold(), visible_text(option).casefold())
    )
    found = [wish] if wish in options.values() else list(loose)[:1]
    if not found:
        raise Failure(f"the form's {menu.get('name')} offers no {wish!r}")
    return found


def multipart(action: str, pairs: list[tuple[str, str]], encoding: str) -> Request:
    boundary = uuid.uuid4().hex
    start = f"--{boundary}\r\nContent-Disposition: form-data; name="
    body = (
        "".join(f'{start}"{name.replace(chr(34), "%22")}"\r\n\r\n{value}\r\n' for name, value in pairs)
        + f"--{boundary}--\r\n"
    )
    return Request(action, body.encode(encoding, "xmlcharrefreplace"), f"multipart/form-data; boundary={boundary}")
