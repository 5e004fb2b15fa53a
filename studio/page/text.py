"""Text as it reads on screen."""

from turbohtml import Element, Node, Text

BLOCKS = frozenset(
    "address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset figcaption "  # noqa: SIM905
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav ol optgroup option p "
    "plaintext pre search section summary table tbody td tfoot th thead tr ul xmp".split()
)
UNSEEN = frozenset({"script", "style", "template", "noscript", "noembed", "noframes", "iframe", "head", "title"})
_PREFORMATTED = "pre, textarea, listing, plaintext, xmp"
_SPECIAL = BLOCKS | UNSEEN


def tidy(text: str, lines: bool = False) -> str:
    """Trim, and make every stretch of white space one space; with `lines`, within each line that is not blank."""
    if lines:
        return "\n".join(filter(None, map(tidy, text.split("\n"))))
    return " ".join(text.split())


def visible_text(node: Node, lines: bool = False) -> str:
    """No script or style, white space tidied, and one space (or a new line) at each break or block boundary."""
    if not lines and not _holds_special(node):
        return " ".join(node.text.split())
    return tidy(spaced_text(node, lines), lines)


def _holds_special(node: Node) -> bool:
    for element in node.iter_elements():  # noqa: SIM110 (any() costs more than the test, on this hot path)
        if element.tag in _SPECIAL:
            return True
    return False


def spaced_text(node: Node, lines: bool = False) -> str:
    """The visible text before tidying. With `lines`, a new line stands only where the screen shows one."""
    pieces: list[str] = []
    holder = node if isinstance(node, Element) else node.parent
    keep = not lines or bool(isinstance(holder, Element) and holder.closest(_PREFORMATTED))
    pending: list[tuple[Node | None, bool]] = [(node, keep)]  # No recursion: trees may be very deep.
    while pending:
        current, keep = pending.pop()
        if current is None:
            pieces.append("\n")
        elif isinstance(current, Text):
            pieces.append(current.data if keep else current.data.replace("\n", " "))
        elif current is node or not isinstance(current, Element) or current.tag not in UNSEEN:
            if isinstance(current, Element) and current.tag in BLOCKS:
                pieces.append("\n")
                pending.append((None, keep))
                keep = keep or current.matches(_PREFORMATTED)
            pending.extend([(child, keep) for child in current][::-1])
    return "".join(pieces)
