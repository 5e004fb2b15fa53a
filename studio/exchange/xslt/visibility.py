"""The tables of what is hidden, as the XPath tests of the library's `visibility` template."""

from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase

from studio.page import controls, visibility


def visibility_tests() -> dict[str, str]:
    """The text for each placeholder. `$style` has a semicolon before each declaration, and `$class` spaces around."""
    hiding_classes = visibility.HIDING_CLASSES | visibility.SMALL_SCREEN_CLASSES
    return {
        "CAPITALS": ascii_uppercase,
        "SMALL": ascii_lowercase,
        "HIDINGSTYLE": _holds_any("$style", (f";{style}" for style in visibility.HIDING_STYLES)),
        "READERSTYLE": _holds_any("$style", (f";{style}" for style in visibility.SCREEN_READER_STYLES)),
        "HIDINGCLASS": _holds_any("$class", (f" {name} " for name in hiding_classes)),
        "SHOWINGCLASS": _holds_any("$class", (f" {name} " for name in visibility.WIDE_SCREEN_CLASSES)),
        "BUTTONCLASS": _holds_any("@class", controls.BUTTON_CLASSES),
        "CAPTIONS": "|".join(sorted(controls.BUTTON_CAPTIONS)),
        "CAPTIONSIGNS": controls.CAPTION_SIGNS,
        "ELLIPSIS": _is_any(controls.ELLIPSES),
        "LEASTEXCERPT": str(controls.LEAST_EXCERPT),
        "PERMALINK": _is_any(controls.PERMALINK_SIGNS),
        "READERCLASS": _holds_any("$class", visibility.SCREEN_READER_CLASSES),
    }


def _is_any(texts: Iterable[str]) -> str:
    return " or ".join(f"normalize-space() = '{text}'" for text in texts)


def _holds_any(variable: str, parts: Iterable[str]) -> str:
    return " or ".join(f"contains({variable}, '{part}')" for part in sorted(parts))
