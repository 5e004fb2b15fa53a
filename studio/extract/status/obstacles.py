"""Pages that stand in for the one that was asked for: login, consent, challenge, not found, error.

A page is judged by four clues: its title or main heading, the control that such a page has (a password field, an
accept button, a captcha), a sentence on a page that says little else, and its address. One clue alone may be innocent,
so the answer has a `Strength`, which recognition.py weighs against how well the wrapper fits.

    <h1>Sign in</h1><form><input type=password></form>          CERTAIN: two clues
    <h1>Page not found</h1><p>Try the search.</p>               STRONG: nothing else is called so
    <h1>Access Denied</h1><p>A new thriller.</p>                WEAK: it may be a book
"""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from studio.extract.status import phrases
from studio.extract.status.own_text import ASIDE, SIDE_FORMS, SITE_HEADER, is_own, lines_if_short
from studio.extract.status.result import Obstacle
from studio.page import Element, Page, is_shown, visible_text

_HEADING_CHARACTERS = 90
_HEADINGS = 4  # Of one level, among which the main one is looked for.
_SENTENCE_CHARACTERS = 240
_THIN_CHARACTERS = 500  # A page with no more text of its own says little.
_BARE_CHARACTERS = 80  # A page with no more text beside a form is only that form.
_NOT_PROSE = f"{ASIDE}, {SITE_HEADER}, {SIDE_FORMS}, a, button, label, select, form:has(input[type=password])"
_TITLE_SEPARATOR = r" [-|–—·•»/] | ?(?:\||::) ?"
_CAPTCHAS = (
    "#challenge-form, #challenge-running, #px-captcha, .cf-turnstile, .g-recaptcha, .h-captcha, "
    "form[action*=captcha i], iframe[src*=captcha i], img[src*=captcha i], input[name*=captcha i]"
)


class Strength(IntEnum):
    """How much speaks for an obstacle, or for the wrapper's fit."""

    NONE = 0
    WEAK = 1
    STRONG = 2
    CERTAIN = 3


class _Clues(NamedTuple):
    """By what one kind of obstacle is known. The texts are regular expressions."""

    obstacle: Obstacle
    heading: str
    hint: str  # A heading that a book or an article might have too.
    sentence: str = ""
    address: str = ""
    has_control: Callable[[Page], bool] | None = None


def find_obstacle(page: Page, above: Strength = Strength.NONE, values: Iterable[str] = ()) -> Obstacle | None:
    """The obstacle that the page is, if the evidence is stronger than `above`.

    `values` are the texts of the page's only record: where one says "Sign in", it counts like a heading.
    """
    reading = _Reading(page, values)
    if above >= Strength.WEAK and not reading.has_a_strong_clue():
        return None
    strengths = {clues.obstacle: reading.strength(clues, above) for clues in _KINDS}
    strongest = max(strengths, key=strengths.__getitem__)
    return strongest if strengths[strongest] > above else None


def obstacle_in_sentence(text: str) -> Obstacle | None:
    """The obstacle that a short message reports, such as "Your session has expired"."""
    if len(text) > _SENTENCE_CHARACTERS:
        return None
    text = re.sub(phrases.ECHOED_QUERY, "", text.lower())
    return next((clues.obstacle for clues in _KINDS if clues.sentence and re.search(clues.sentence, text)), None)


def sounds_like_obstacle(text: str) -> bool:
    """Whether a value reads as the heading or the message of such a page."""
    return _any_is(_ANY_HEADING, [_bare(text)]) or obstacle_in_sentence(text) is not None


def has_captcha(page: Page) -> bool:
    """Whether the page asks for proof that a person is there, other than to protect a comment or contact form."""
    return any(_guards_the_page(captcha) for captcha in page.document.select(_CAPTCHAS))


def _guards_the_page(captcha: Element) -> bool:
    form = captcha.closest("form")
    if form and form.select_one("textarea:not([name*=captcha]), [type=email], [name*=mail i]"):
        return False
    return not captcha.closest(".grecaptcha-badge, [data-size=invisible], [type=hidden], footer")


class _Reading:
    """The clues on one page. Each is read only when it can still change the answer."""

    def __init__(self, page: Page, values: Iterable[str]) -> None:
        self.page = page
        self.address = (page.url or "").partition("?")[0].lower()
        self.values = [_bare(value) for value in values if len(value) <= _HEADING_CHARACTERS]
        self.headings = [part for text in _headings(page) for part in _parts(text)]

    def has_a_strong_clue(self) -> bool:
        """A quick test for all kinds at once, which most pages fail."""
        if _any_is(_ANY_HEADING, self.headings) or re.search(_ANY_ADDRESS, self.address):
            return True
        return _has_password_field(self.page)

    def strength(self, clues: _Clues, above: Strength) -> Strength:
        """The evidence for one kind of obstacle. That which cannot be stronger than `above` is not looked for."""
        is_named = _any_is(clues.heading, self.headings)
        if is_named or _any_is(clues.hint, self.headings):
            if self._has_control(clues) or self._has_sentence(clues):
                return Strength.CERTAIN if is_named or self.prose is not None else Strength.WEAK
            return Strength.STRONG if is_named else Strength.WEAK
        if self._has_address(clues) and self._has_control(clues):
            return Strength.CERTAIN if self.prose is not None else Strength.STRONG
        if clues.obstacle is Obstacle.LOGIN and self._is_only_a_login_form():
            return Strength.CERTAIN if _any_is(clues.heading, self.values) else Strength.STRONG
        if above is Strength.NONE and (self._has_sentence(clues) or self._is_only_the_control(clues)):
            return Strength.WEAK
        return Strength.NONE

    @cached_property
    def prose(self) -> list[str] | None:
        """The page's own lines, or None where it says more than an obstacle would."""
        return lines_if_short(self.page.document, _THIN_CHARACTERS, _NOT_PROSE)

    def _has_control(self, clues: _Clues) -> bool:
        return clues.has_control is not None and clues.has_control(self.page)

    def _has_address(self, clues: _Clues) -> bool:
        return bool(clues.address and re.search(clues.address, self.address))

    def _has_sentence(self, clues: _Clues) -> bool:
        """Whether a line other than the headings reports an obstacle. Error pages mix their kinds."""
        lines = (line for line in self.prose or () if _bare(line) not in self.headings)
        reported = set(map(obstacle_in_sentence, lines))
        return clues.obstacle in reported or (Obstacle.ERROR in reported and _any_is(clues.hint, self.headings))

    def _is_only_a_login_form(self) -> bool:
        if not _has_password_field(self.page) or not self._says_at_most(_BARE_CHARACTERS):
            return False
        return all(item.closest("form") or not is_own(item) for item in self.page.document.select("td, li"))

    def _is_only_the_control(self, clues: _Clues) -> bool:
        """Whether the page is only a cookie banner or a captcha. A banner over a mere heading is not the page."""
        if clues.obstacle is Obstacle.CONSENT:
            return self.prose == [] and self._has_control(clues) and "cookie" in self.page.text.lower()
        if clues.obstacle is not Obstacle.CHALLENGE:
            return False
        return self._has_control(clues) and self._says_at_most(_SENTENCE_CHARACTERS)

    def _says_at_most(self, characters: int) -> bool:
        return self.prose is not None and sum(map(len, self.prose)) <= characters


def says_much(page: Page) -> bool:
    """Whether the page has more text of its own than an obstacle would."""
    return lines_if_short(page.document, _THIN_CHARACTERS, _NOT_PROSE) is None


def _headings(page: Page) -> list[str]:
    """The title, and the main heading if it is a clue. Of several on one level, none speaks for the whole page."""
    texts = [page.title]
    for level in ("h1", "h2", "h3"):
        found = page.document.select(level)
        if len(found) > 1:
            found = [heading for heading in found[:_HEADINGS] if is_own(heading)]
        # Its place in the page is asked for last, since that is the slowest test.
        text = visible_text(found[0]) if len(found) == 1 else ""
        if _any_is(_ANY_HEADING, _parts(text)) and _may_be_main(found[0]):
            texts.append(text)
        if found:
            break
    return [text for text in texts if 0 < len(text) <= _HEADING_CHARACTERS]


def _may_be_main(heading: Element) -> bool:
    """Whether a lone heading names the page, and not a box in its margin."""
    if heading.tag == "h1":  # It may stand in a header.
        return not heading.closest(ASIDE) and is_shown(heading)
    return is_own(heading)


def _parts(heading: str) -> list[str]:
    """The bare parts of a heading such as "Sign in | Shop"."""
    return [_bare(part) for part in re.split(_TITLE_SEPARATOR, heading[: 2 * _HEADING_CHARACTERS])]


def _bare(heading: str) -> str:
    return heading.lower().strip(" .!?…:¡¿。！")


def _any_is(pattern: str, headings: list[str]) -> bool:
    return any(re.fullmatch(pattern, heading) for heading in headings)


def _has_password_field(page: Page) -> bool:
    return any(map(is_own, page.document.select("input[type=password]")))


def _has_accept_button(page: Page) -> bool:
    buttons = page.document.select("button, input[type=submit], [role=button], a[href*=accept i], a[href*=consent i]")
    labels = (visible_text(button) or button.attr("value") or "" for button in buttons)
    return any(re.search(phrases.ACCEPT_BUTTON, label.lower()) for label in labels)


_KINDS = (
    _Clues(
        Obstacle.LOGIN,
        phrases.LOGIN_HEADING,
        phrases.LOGIN_HINT,
        phrases.LOGIN_SENTENCE,
        phrases.LOGIN_ADDRESS,
        _has_password_field,
    ),
    _Clues(
        Obstacle.CHALLENGE,
        phrases.CHALLENGE_HEADING,
        phrases.CHALLENGE_HINT,
        phrases.CHALLENGE_SENTENCE,
        phrases.CHALLENGE_ADDRESS,
        has_captcha,
    ),
    _Clues(
        Obstacle.CONSENT,
        phrases.CONSENT_HEADING,
        phrases.CONSENT_HINT,
        address=phrases.CONSENT_ADDRESS,
        has_control=_has_accept_button,
    ),
    _Clues(Obstacle.NOT_FOUND, phrases.NOT_FOUND_HEADING, phrases.NOT_FOUND_HINT, phrases.NOT_FOUND_SENTENCE),
    _Clues(Obstacle.ERROR, phrases.ERROR_HEADING, phrases.ERROR_HINT, phrases.ERROR_SENTENCE),
)
_ANY_HEADING = "|".join(f"{clues.heading}|{clues.hint}" for clues in _KINDS)
_ANY_ADDRESS = "|".join(clues.address for clues in _KINDS if clues.address)
