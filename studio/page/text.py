"""Text as it reads on screen."""

from collections.abc import Callable, Container, Sequence
from itertools import compress, count, repeat
from operator import attrgetter

from turbohtml import Element, Node, Text

from studio.page.visibility import MAYBE_LEFT_OUT, UNSEEN, left_out

BLOCKS = frozenset(
    "address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset figcaption "  # noqa: SIM905
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav ol optgroup option p "
    "plaintext pre search section summary table tbody td tfoot th thead tr ul xmp".split()
)
_PREFORMATTED = "pre, textarea, listing, plaintext, xmp"
# What makes a node's text differ from its text nodes, joined. The common inline tags are ruled out first only because
# the long list is slow to try.
_SPECIAL = f":not(a,span,b,i,img,strong,em):is({','.join(sorted(BLOCKS | UNSEEN))}), {MAYBE_LEFT_OUT}"


def tidy(text: str, lines: bool = False) -> str:
    """Trim, and make every stretch of white space one space; with `lines`, within each line that is not blank."""
    if lines:
        return "\n".join(filter(None, map(tidy, text.split("\n"))))
    return " ".join(text.split())


def visible_text(node: Node, lines: bool = False, hidden: bool = False) -> str:
    """The node's text as a visitor sees it, with one space (or a new line) at each break or block boundary.

    The node itself is read even if it is hidden. Its hidden descendants are read only with `hidden`.
    """
    if lines or node.select_one(_SPECIAL):
        return tidy(spaced_text(node, lines, hidden), lines)
    return " ".join(node.text.split())


def visible_texts(nodes: Sequence[Node]) -> list[str]:
    """`visible_text` of a whole column. Most cells hold one tidy line, and for those little Python runs."""
    texts = list(map(str.strip, map(attrgetter("text"), nodes)))
    for at in compress(count(), map(Node.select_one, nodes, repeat(_SPECIAL))):
        texts[at] = tidy(spaced_text(nodes[at]))
    # Of all white space, only the space is printable.
    return [text if "  " not in text and text.isprintable() else " ".join(text.split()) for text in texts]


def spaced_text(node: Node, lines: bool = False, hidden: bool = False) -> str:
    """The visible text before tidying. With `lines`, a new line stands only where the screen shows one.

    Where the eye gets only a picture, it is what a screen reader says in its place:

        <span class="stars"><i class="icon"></i><span class="sr-only">4 out of 5</span></span>
    """
    omitted = set() if hidden else left_out(node)
    text = text_without(node, omitted, lines)
    if omitted and not text.strip():
        return text_without(node, left_out(node, spoken=True), lines)
    return text


def text_without(
    node: Node, omitted: Container[Node], lines: bool = False, edge: Callable[[Element], str] | None = None
) -> str:
    """The untidied text of the node, less these descendants. `edge` gives what to write around each element."""
    pieces: list[str] = []
    holder = node if isinstance(node, Element) else node.parent
    keeps_lines = not lines or bool(isinstance(holder, Element) and holder.closest(_PREFORMATTED))
    pending: list[tuple[Node | str, bool]] = [(node, keeps_lines)]  # No recursion: trees may be very deep.
    while pending:
        current, keeps_lines = pending.pop()
        if isinstance(current, str):
            pieces.append(current)
            continue
        if isinstance(current, Text):
            pieces.append(current.data if keeps_lines else current.data.replace("\n", " "))
            continue
        if isinstance(current, Element):
            if current is not node and (current.tag in UNSEEN or current in omitted):
                continue
            if around := (edge and edge(current)) or ("\n" if current.tag in BLOCKS else ""):
                pieces.append(around)
                pending.append((around, keeps_lines))
                keeps_lines = keeps_lines or current.matches(_PREFORMATTED)
        pending.extend([(child, keeps_lines) for child in current][::-1])
    return "".join(pieces)
