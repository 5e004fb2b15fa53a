"""The parts of a wrapper that lead through a site, as exported code takes them."""

from dataclasses import fields

from studio.errors import StudioError
from studio.exchange.code.rules import Call, Rules, call, short
from studio.exchange.omissions import Omission, Unsayable, refuse_unknown
from studio.exchange.xpaths import from_root, xpath_of
from studio.model import Clue, Rule, Wrapper, file_name
from studio.model.options import RunOptions
from studio.model.search import Search

_CARRIED = frozenset({"name", "start", "samples", "search", "next", "clues", "no_results", "buckets", "options"})
_BROWSER = frozenset({"browser", "browsing", "sequence"})
# What stands in for the studio's own search for the next link.
_LIKELY_NEXT = (
    "//*[self::a or self::link][@href][contains(concat(' ', @rel, ' ', @class, ' '), ' next ')"
    " or starts-with(translate(normalize-space(), 'NEXT', 'next'), 'next') and string-length(normalize-space()) < 12]"
)


def site_call(wrapper: Wrapper) -> tuple[Call, list[Omission]]:
    rules, options = Rules(), wrapper.options or RunOptions()
    omitted = rules.omitted
    bucket = next((one for one in wrapper.buckets if one.name == options.bucket), wrapper.buckets[0])
    made = rules.properties((bucket,), (), top=True)
    if not made:
        raise StudioError(f"the wrapper cannot be exported as code: {omitted[0]}")
    omitted += [Omission(one.name, "only one bucket is exported") for one in wrapper.buckets if one is not bucket]
    omitted += _settings_left_out(wrapper, options)
    clues = {"next": wrapper.next, **{f"clue {number}": clue for number, clue in enumerate(wrapper.clues, 1)}}
    site = call(
        "sites.Site",
        made[0],
        start=list(wrapper.start),
        search=wrapper.search and _search(wrapper.search, omitted),
        clues=[found for name, clue in clues.items() if clue and (found := _clue(name, clue, omitted))],
        no_results=list(wrapper.no_results),
        delay=options.delay,
        max_pages=options.max_pages,
    )
    return site, omitted


def _settings_left_out(wrapper: Wrapper, options: RunOptions) -> list[Omission]:
    used = [field.name for field in fields(wrapper) if getattr(wrapper, field.name) != field.default]
    used += [f"options/{name}" for name, value in vars(options).items() if value is not None]
    carried = _CARRIED | {"options/bucket", "options/delay", "options/max_pages"}
    causes = {
        True: "exported code uses no browser, and reads each page as it is served",
        False: "only the studio has it",
    }
    return [Omission(name, causes[name in _BROWSER]) for name in used if name not in carried]


def _clue(name: str, clue: Clue, omitted: list[Omission]) -> Call | None:
    try:
        refuse_unknown(clue, {"css", "xpath", "kind", "text", "prefix", "property"})
        xpath = _on_page(clue) if clue.expression else None
    except Unsayable as error:
        omitted.append(Omission(name, f"it leads to the wrapper {clue.wrapper!r}" if clue.wrapper else f"it {error}"))
        return None
    if clue.kind == "auto":
        omitted.append(Omission(name, "it has no rule, so the code takes a link marked or labelled 'next'"))
        return call("sites.Clue", _LIKELY_NEXT)
    given: dict[str, dict[str, str | None]] = {
        "marker": {"text": clue.text},
        "pattern": {"prefix": clue.prefix},
        "info": {"property": file_name(clue.property or "")},
    }
    return call("sites.Clue", xpath=xpath, **given.get(clue.kind, {}))


def _search(search: Search, omitted: list[Omission]) -> Call | None:
    for keyword in search.keywords:
        if keyword.each:
            omitted.append(
                Omission(f"keyword {keyword.name}", "the code searches for one option, not for each in turn")
            )
    try:
        refuse_unknown(search, {"url", "keywords", "form", "button", "encoding"})
        form = search.form and (_on_page(search.form) if search.form.expression else "//form[false()]")
        button = search.button and xpath_of(search.button)
    except Unsayable as error:
        omitted.append(Omission("search", f"it {error}"))
        return None
    return call(
        "searching.Search",
        search.url,
        form=form,
        button=button,
        encoding=search.encoding,
        fields={keyword.name: keyword.field or keyword.name for keyword in search.keywords},
        defaults={keyword.name: keyword.default for keyword in search.keywords if keyword.default is not None},
    )


def _on_page(rule: Rule) -> str:
    return short(from_root(xpath_of(rule, top=True)))
