"""The rating that a picture of stars shows.

<span aria-label="Rated 4 out of 5"></span>      <p class="stars four"></p>       <p>★★★★☆</p>
<p class="stars"><b style="width: 80%"></b></p>  <i class="star"></i> … <i class="star-empty"></i>
"""

from collections.abc import Iterator, Sequence

from studio.extract.widgets.icons import SPOKEN_ATTRIBUTES, file_stem, icon_words
from studio.lazy import lazy_regex
from studio.page import Element
from studio.values import OUT_OF

_STARS = 5  # Of a full width.
_MOST_STARS = 10
_RATING_WORDS = frozenset({"star", "stars", "rating", "rated", "allstar", "sterne", "etoiles", "estrellas"})
_NUMBER_WORDS = {"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_EMPTY_WORDS = frozenset("empty o far regular outline off gray grey muted inactive border unfilled blank".split())  # noqa: SIM905
_FULL_WORDS = frozenset({"checked", "active", "filled", "fill", "full", "on", "selected"})
_VALUE_ATTRIBUTES = ("data-rating", "data-score", "data-stars", "data-value", "aria-valuenow", *SPOKEN_ATTRIBUTES)
_GLYPHS = {"★": 1.0, "⭐": 1.0, "½": 0.5, "⯨": 0.5, "⯪": 0.5, "☆": 0.0, "✩": 0.0}

_SCORE = r"(?<![\d.,/])(\d\d?(?:[.,]\d\d?)?)"
_PHRASE = lazy_regex(rf"(?i){_SCORE}(?: ?{OUT_OF} ?(?:5|10)(?![\d/])|[ -](?:stars?|sterne?n?|étoiles?|estrellas?)\b)")
_BARE_SCORE = lazy_regex(rf"(?:[^\W\d]+:? )?{_SCORE}")
_WIDTH = lazy_regex(r"(?:(?<![\w-])width|--[\w-]+): *(\d{1,3}(?:\.\d+)?)%")
_VARIABLE = lazy_regex(r"--(?:rating|score|stars|value): *(\d(?:\.\d+)?) *(?:;|$)")
_NUMBERED_NAME = lazy_regex(
    r"(?i)(?:stars?|rating|rated)(?:[-_]+(?:small|mini|medium|large))?[-_]*(\d)(?:[-_]?([05]))?(?![\w-])"
    r"|(?<![\w-])(\d)(?:[-_]?([05]))?[-_]?stars?\b"
)


def rating_of(element: Element) -> str | None:
    """The rating as a figure, by the most exact source that the element has. None if it shows no one rating."""
    parts = [element, *element.select("*")]
    is_marked = any(map(_is_star, parts)) or not _GLYPHS.keys().isdisjoint(element.text)
    sources = (_spoken, _stated, _styled, _named, _glyphs, _icons) if is_marked else (_spoken,)
    for source in sources:
        # Stars that each have their own number are an input, or are told apart by a later source.
        if len(scores := set(source(parts))) == 1:
            return f"{round(scores.pop(), 2):g}"
    return None


def _is_star(element: Element) -> bool:
    return not _RATING_WORDS.isdisjoint(icon_words(element))


def _spoken(parts: Sequence[Element]) -> Iterator[float]:
    texts = [part.attr(name) or "" for part in parts for name in SPOKEN_ATTRIBUTES]
    for text in (*texts, parts[0].text):
        found = _PHRASE.search(text)
        if found and not text.lower().startswith(("slide", "page", "image", "photo", "step")):
            yield float(found[1].replace(",", "."))


def _stated(parts: Sequence[Element]) -> Iterator[float]:
    for text in (part.attr(name) or "" for part in parts for name in _VALUE_ATTRIBUTES):
        if (found := _BARE_SCORE.fullmatch(text)) and (score := float(found[1].replace(",", "."))) <= _MOST_STARS:
            yield score


def _styled(parts: Sequence[Element]) -> Iterator[float]:
    styles = [part.attr("style") or "" for part in parts]
    yield from (float(score) for style in styles for score in _VARIABLE.findall(style))
    widths = [float(width) for style in styles for width in _WIDTH.findall(style)]
    if len(widths) == _STARS:  # Each star is filled by itself.
        yield sum(widths) / 100
    elif widths:
        yield min(widths) * _STARS / 100  # A wider one is the row of empty stars behind it.


def _named(parts: Sequence[Element]) -> Iterator[float]:
    for part in filter(_is_star, parts):
        words = icon_words(part)
        half = 0.5 if "half" in words else 0.0
        yield from (_NUMBER_WORDS[word] + half for word in words & _NUMBER_WORDS.keys())
        for found in _NUMBERED_NAME.finditer(f"{part.attr('class') or ''} {file_stem(part)}"):
            yield float(f"{found[1] or found[3]}.{found[2] or found[4] or 0}")


def _glyphs(parts: Sequence[Element]) -> Iterator[float]:
    """Count the signs, unless each has an element whose class may say that it is empty."""
    glyphs = [_GLYPHS[sign] for sign in parts[0].text if sign in _GLYPHS]
    kinds = {part.attr("class") for part in parts if part.text.strip() in _GLYPHS and not part.select_one("*")}
    if 0 < len(glyphs) <= _MOST_STARS and (len(kinds) < 2 or len(set(glyphs)) > 1):
        yield sum(glyphs)


def _icons(parts: Sequence[Element]) -> Iterator[float]:
    """Count a row of icons. Where some are marked as full, the unmarked are empty; else the unmarked are full."""
    rows = ([icon for icon in part if isinstance(icon, Element)] for part in parts)
    row = max(rows, key=len)
    icons = [set().union(*map(icon_words, (icon, *icon.select("*")))) for icon in row]
    are_stars = all(words & _RATING_WORDS for words in icons)
    if not 0 < len(row) <= _MOST_STARS or not (are_stars or len(row) == _STARS):
        return
    marks_full = any(words & _FULL_WORDS and not words & _EMPTY_WORDS for words in icons) or "bi" in icons[0]
    fills = [_fill(words, marks_full) for words in icons]
    has_unknown_states = len(set(fills)) == 1 and len({frozenset(words) for words in icons}) > 1
    if not has_unknown_states:
        yield sum(fills)


def _fill(words: set[str], marks_full: bool) -> float:
    if "half" in words:
        return 0.5
    is_empty = words & _EMPTY_WORDS or (marks_full and not words & _FULL_WORDS)
    return 0.0 if is_empty else 1.0
