"""Which classes and ids say what an element is, and which say something else.

    <span class="price  text-sm  is-active  css-1x9f3kq  Card_title__a8Xk2">
                 ^ semantic      ^ state    ^ generated  ^ CSS module: a written stem and a hash
                        ^ utility

A generated name changes with the next release, a state class from record to record, and a utility class stands on
elements of every kind.
"""

import re
from functools import lru_cache

from studio.page import Element

_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_A-Za-z]+")
_GENERATED = re.compile(
    r"^(?:css|sc|jsx|jss|svelte|astro|emotion|styled|ng-tns|makeStyles|tss|data-v|ember|yui|ext-gen|radix|mui)(?:[-_]|\d)"
    r"|\d{3}|^:|^[a-z][a-z\d]{1,2}_[a-z][a-z\d]{1,2}$|^_[^\W_]{5,}$|^_\w*[A-Z0-9]\w*$|^[a-z]{1,2}-[a-z0-9]*\d[a-z]+\d"
)
_DIGITS_AMONG_LETTERS = re.compile(r"^[a-gi-z]\d[a-z0-9]{4}|\d[A-Za-z]+\d|[A-Za-z]\d+[A-Za-z]{1,2}$|^\d+[A-Za-z]")
_MODULE = re.compile(r"(.{3,}?(?:__|--|_))(?=[\w-]*[\dA-Z])[\w-]{5,8}")
_FILE_MODULE = re.compile(r"([A-Z][A-Za-z]+_[A-Za-z-]+__)[\w-]{5}")  # `File_name__hash`, whatever the hash looks like.
_STATE = re.compile(
    r"(?:^|[-_])(?:odd|even|alt|alternate|first|last|active|selected|current|open|hover|focus|loaded|lazyloaded|visible"
    r"|highlight(?:ed)?|featured|checked|instock)(?:$|[-_])|^(?:is|has|ng|category|tag|status)-|^(?:odd|even|alt)-?row",
    re.IGNORECASE,
)
# Of Tailwind, Bootstrap, Bulma, Foundation and their like: the starts of classes that take a value, and whole classes.
_UTILITY_STARTS = """
    [mp][trblxyse]? [whzdu] gap cols? span grid flex order bg border rounded shadow font leading tracking items justify
    align self space max min overflow float pull offset small medium large xs sm md lg xl fs fw lh tw cursor whitespace
    pointer-events line-clamp opacity transition ease object inset shrink grow basis aspect break decoration
    ring outline touch divide fill stroke position translate rotate snap underline hover has-text
"""
_UTILITY_NAMES = """
    col grid flex border rounded shadow row container clearfix clear block inline.* relative absolute hidden left right
    center bold btn button uppercase lowercase capitalize truncate wrapper wrap nowrap inner cf italic underline
    no-underline line-through columns? sticky fixed grow shrink transition transform antialiased prose peer
    stretched-link tabular-nums list-(?:none|disc|unstyled|inline)
    (?:top|bottom|left|right|size|duration|delay|scale)-[\\d.]+ select-(?:none|all)
    (?:place-)?content-(?:center|start|end|between)
"""
_UTILITY = re.compile(
    rf"[:\[/!]|^text-|^-?(?:{'|'.join(_UTILITY_STARTS.split())})(?:-|\d)|^(?:{'|'.join(_UTILITY_NAMES.split())})$"
)
_NUMBERING = re.compile(r"\d+(?:[-_]\d+)*")  # Also of `stars-4-5`.
_SHORTEST_HASH, _LONGEST_HASH = 5, 12
_HASH_PIECE_LENGTH = 2.6  # The mean length of the pieces of `aXbQcd` is below this, and that of `isOnSale` above.


def split_words(name: str) -> list[str]:
    """The words of a name, in lower case: "product" and "title" for both `productTitle` and `product-title`."""
    return list(map(str.lower, _WORDS.findall(name)))


@lru_cache(maxsize=8192)
def is_generated(name: str) -> bool:
    """Whether a build tool or a database made this id or class, so that the next page or release has another."""
    if _GENERATED.search(name) or _FILE_MODULE.fullmatch(name):
        return True
    return any(map(_is_hash, re.split(r"[-_]+", name)))


def is_state(name: str) -> bool:
    """Whether the class tells one record from its fellows: `odd`, `active`, `is-new`."""
    return bool(_STATE.search(name))


@lru_cache(maxsize=8192)
def is_utility(name: str) -> bool:
    """Whether the class only lays out or styles, as those of Tailwind and Bootstrap do: `mt-2`, `col-md-4`."""
    return bool(_UTILITY.search(name))


def module_stem(name: str) -> str | None:
    """What a person wrote of a CSS module's class: `Card_title__` for `Card_title__a8Xk2`."""
    found = _FILE_MODULE.fullmatch(name) or _MODULE.fullmatch(name)
    return found[1] if found and not is_generated(found[1]) and len(found[1].strip("_-")) > 3 else None


def stable_classes(element: Element) -> list[str]:
    """The element's classes that are not generated, as they are written."""
    return [name for name in (element.attr("class") or "").split() if not is_generated(name)]


def stable_id(element: Element) -> str | None:
    """The element's id, unless it is generated or holds white space."""
    name = element.attr("id")
    return name if name and not is_generated(name) and not re.search(r"\s", name) else None


def class_stems(element: Element) -> frozenset[str]:
    """The classes that elements of one kind share: without hashes, digits and state classes."""
    return _class_stems(element.attr("class") or "")


def semantic_classes(element: Element) -> frozenset[str]:
    """The element's `class_stems`, less the utility classes."""
    return _semantic_classes(element.attr("class") or "")


@lru_cache(maxsize=8192)
def _semantic_classes(classes: str) -> frozenset[str]:
    return frozenset(name for name in _class_stems(classes) if not is_utility(name))


@lru_cache(maxsize=8192)
def classes_on_page(classes: str) -> tuple[str, ...]:
    """The classes by which elements of one page are compared, in their order.

    As `class_stems`, but a generated class stays, since on one page it tells kinds apart. So does a state class that
    stands alone, which may be a field: `current`, `last-name`.
    """
    names = [(is_generated(name) and module_stem(name)) or name for name in classes.split()]
    return tuple(_NUMBERING.sub("", name) for name in [name for name in names if not is_state(name)] or names)


@lru_cache(maxsize=8192)
def _class_stems(classes: str) -> frozenset[str]:
    names = (module_stem(name) if is_generated(name) else name for name in classes.split())
    return frozenset(_NUMBERING.sub("", name) for name in names if name and not is_state(name))


def _is_hash(word: str) -> bool:
    """Whether the letters and digits look drawn at random: `bdVaJa` and `x1y2z`, but not `navBar` or `item2`."""
    if len(word) < _SHORTEST_HASH or not word.isascii():
        return False
    if len(word) > _SHORTEST_HASH and not re.search(r"[aeiouy\d]", word.lower()):
        return True
    if len(word) <= _LONGEST_HASH and _DIGITS_AMONG_LETTERS.search(word):
        return True
    pieces = _WORDS.findall(word)
    lengths = list(map(len, pieces))
    if len(pieces) >= 2 and re.search(r"\d[A-Za-z]", word):
        return max(lengths) < 4
    if len(pieces) >= 3 and len(word) <= 10:
        return sum(lengths) / len(lengths) < _HASH_PIECE_LENGTH and max(lengths) < 5
    has_mixed_case = word not in (word.lower(), word.upper(), word.title())
    return len(word) <= 8 and has_mixed_case and not _is_pronounceable([piece.lower() for piece in pieces])


def _is_pronounceable(pieces: list[str]) -> bool:
    has_syllable = any(len(piece) > 2 and re.search("[aeiouy]", piece) for piece in pieces)
    return has_syllable and not any(re.search("[^aeiouy]{5}|q[^u]", piece) for piece in pieces)
