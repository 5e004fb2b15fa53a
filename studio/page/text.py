"""Text as it reads on screen."""

from collections.abc import Sequence
from itertools import compress, count, repeat
from operator import attrgetter

from turbohtml import Element, Node, Text

from studio.page.visibility import UNSEEN

BLOCKS = frozenset(
    "address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset figcaption "  # noqa: SIM905
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav ol optgroup option p "
    "plaintext pre search section summary table tbody td tfoot th thead tr ul xmp".split()
)
_PREFORMATTED = "pre, textarea, listing, plaintext, xmp"
# The common inline tags are ruled out first only because the long list is slow to try.
_SPECIAL = f":not(a,span,b,i,img,strong,em):is({','.join(sorted(BLOCKS | UNSEEN))})"


def tidy(text: str, lines: bool = False) -> str:
    """Trim, and make every stretch of white space one space; with `lines`, within each line that is not blank."""
    if lines:
        return "\n".join(filter(None, map(tidy, text.split("\n"))))
    return " ".join(text.split())


def visible_text(node: Node, lines: bool = False) -> str:
    """No script or style, white space tidied, and one space (or a new line) at each break or block boundary."""
    if lines or node.select_one(_SPECIAL):
        return tidy(spaced_text(node, lines), lines)
    return " ".join(node.text.split())


def visible_texts(nodes: Sequence[Node]) -> list[str]:
    """`visible_text` of a whole column. Most cells hold one tidy line, and for those little Python runs."""
    texts = list(map(str.strip, map(attrgetter("text"), nodes)))
    for at in compress(count(), map(Node.select_one, nodes, repeat(_SPECIAL))):
        texts[at] = tidy(spaced_text(nodes[at]))
    # Of all white space, only the space is printable.
    return [text if "  " not in text and text.isprintable() else " ".join(text.split()) for text in texts]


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
