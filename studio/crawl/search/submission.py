"""Turns a filled form into the request that a browser would send."""

import re
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from urllib.parse import quote_plus

import turbohtml

from studio.crawl.links.clues import web_link
from studio.crawl.search.forms import chosen, controls_of, fields_of, type_of
from studio.errors import PageError
from studio.fetch import Request
from studio.page import Element, Page, encoded

Entries = list[tuple[str, str]]
_BREAK = re.compile(r"\r\n|\r|\n")


def submission(
    form: Element,
    page: Page,
    values: Mapping[str, str],
    request: Request,
    button: Element | None = None,
    by_script: Mapping[str, str] | None = None,
) -> Request:
    """Return the request that sends the form with `values` by field name, by `button` or else by Enter.

    `by_script` are the fields that the button's script sets before it sends the form itself.
    """
    controls = controls_of(form, page)
    button = button or next((control for control in controls if type_of(control) in ("submit", "image")), None)

    def setting(name: str) -> str:
        return ((button and button.attr(f"form{name}")) or form.attr(name) or "").strip()

    action = web_link(page, setting("action") or page.url or "")
    if action is None:
        raise PageError("its form is sent by a script; record the search as a sequence for the browser")
    encoding = _encoding(form, page)
    entries = _filled(_entries(controls, None if by_script else button, encoding), fields_of(controls), values, page)
    if by_script:
        entries = [*by_script.items(), *(entry for entry in entries if entry[0] not in by_script)]
    pairs = [(encoded(name, encoding), encoded(_BREAK.sub("\r\n", value), encoding)) for name, value in entries]
    request = replace(request, url=action.partition("#")[0], referer=page.url)
    if setting("method").lower() != "post":
        return replace(request, url=f"{request.url.partition('?')[0]}?{_urlencoded(pairs)}")
    body, content_type = _body(pairs, setting("enctype").lower())
    return replace(request, body=body, content_type=content_type)


def _encoding(form: Element, page: Page) -> str:
    import webencodings

    known = filter(None, map(webencodings.lookup, (form.attr("accept-charset") or "").replace(",", " ").split()))
    name = next((encoding.name for encoding in known), None) or page.query_encoding
    return "utf-8" if name.startswith("utf-") else name


def _entries(controls: list[Element], button: Element | None, encoding: str) -> Entries:
    """Return the names and values that the controls send, as the parser gives them for one form of them all."""
    sent = _without_overruled_radios(controls)
    markup = "".join(_as_sent(control, control == button, encoding) for control in sent)
    form = turbohtml.parse(f"<form>{markup}</form>").select_one("form")
    return list(form.form_data()) if form else []


def _without_overruled_radios(controls: list[Element]) -> list[Element]:
    """Return the controls without any radio button but the last checked one of each name, as in a browser."""
    radios = [control for control in controls if type_of(control) == "radio"]
    last_checked = {radio.attr("name"): radio for radio in radios if radio.attr("checked") is not None}
    overruled = set(radios) - set(last_checked.values())
    return [control for control in controls if control not in overruled]


def _as_sent(control: Element, pressed: bool, encoding: str) -> str:
    name, kind = control.attr("name") or "", type_of(control)
    if pressed and kind == "image":
        return "".join(_hidden(f"{name}.{axis}" if name else axis, "0") for axis in "xy")
    if pressed:
        value = control.attr("value")
        return _hidden(name, "Submit" if value is None and control.tag == "input" else value or "")
    if kind == "file":
        return _hidden(name, "")
    if kind == "hidden" and name.lower() == "_charset_":
        return _hidden(name, encoding.upper() if encoding == "utf-8" else encoding)
    return control.html


def _hidden(name: str, value: str) -> str:
    return f'<input type="hidden" name="{escape(name)}" value="{escape(value)}">'


def _filled(entries: Entries, fields: dict[str, list[Element]], values: Mapping[str, str], page: Page) -> Entries:
    for name, wanted in values.items():
        if name not in fields:
            raise PageError(f"its form has no field {name!r}, but: " + ", ".join(fields))
        value = chosen(fields[name], wanted, page)
        at = next((at for at, entry in enumerate(entries) if entry[0] == name), len(entries))
        entries = [entry for entry in entries if entry[0] != name]
        entries[at:at] = [] if value is None else [(name, value)]
    return entries


def _urlencoded(pairs: list[tuple[bytes, bytes]]) -> str:
    return "&".join("=".join(quote_plus(side, safe="*").replace("~", "%7E") for side in pair) for pair in pairs)


def _body(pairs: list[tuple[bytes, bytes]], enctype: str) -> tuple[bytes, str]:
    if enctype == "text/plain":
        return b"".join(b"%s=%s\r\n" % pair for pair in pairs), enctype
    if enctype != "multipart/form-data":
        return _urlencoded(pairs).encode(), "application/x-www-form-urlencoded"
    return _multipart(pairs)


def _multipart(pairs: list[tuple[bytes, bytes]]) -> tuple[bytes, str]:
    """Return the body and its content type, with the names still in the form's own encoding.

    urllib3 writes names as UTF-8, so each byte passes through it as the Latin-1 character of that number.
    """
    from urllib3 import encode_multipart_formdata

    body, content_type = encode_multipart_formdata(
        [(name.decode("latin-1"), value.decode("latin-1")) for name, value in pairs]
    )
    return body.decode().encode("latin-1"), content_type
