"""The text that is a page's own: not the site's menus, not an overlay, not hidden."""

from collections.abc import Iterator

from studio.page import BLOCKS, Element, Node, Text, is_hidden, is_shown, tidy

_MENUS = (
    "nav, aside, footer, [role=navigation], [role=banner], [role=contentinfo], [role=complementary], "
    "#header, #footer, #sidebar, .site-header, .navbar, .topbar, .footer, .sidebar"
)
_OVERLAYS = (
    "dialog, [role=dialog], [role=alertdialog], .modal, .popup, .dropdown-menu, #onetrust-consent-sdk, "
    ":is(div, section):is([id*=cookie i], [class*=cookie i], [id*=consent i], [class*=consent i], [id*=gdpr i])"
)
ASIDE = f"{_MENUS}, {_OVERLAYS}"
SITE_HEADER = ":is(header, .header):not(main *, article *, form *)"


def is_own(element: Element) -> bool:
    """Whether the element is shown, and lies outside the site's menus, header and overlays."""
    return not element.closest(f"{ASIDE}, {SITE_HEADER}") and is_shown(element)


def own_lines(root: Node, skipping: str = f"{ASIDE}, {SITE_HEADER}") -> Iterator[str]:
    """The lines shown under `root`, in lower case, less the elements that match `skipping`.

    They come one by one, so that a caller who needs only the first few does not pay for a long page.
    """
    pieces: list[str] = []
    pending: list[Node | None] = [None, root]  # None ends a line. No recursion: trees may be very deep.
    while pending:
        node = pending.pop()
        if node is None:
            if line := tidy("".join(pieces)):
                yield line.lower()
            pieces.clear()
        elif isinstance(node, Text):
            pieces.append(node.data)
        elif not isinstance(node, Element):
            pending.extend(reversed(node.children))
        elif not is_hidden(node) and not node.matches(skipping):
            inside = reversed(node.children)
            pending.extend([None, *inside, None] if node.tag in BLOCKS else inside)


def lines_if_short(root: Node, characters: int, skipping: str) -> list[str] | None:
    """All of `own_lines`, or None where they hold more than so many characters."""
    lines = []
    for line in own_lines(root, skipping):
        characters -= len(line)
        if characters < 0:
            return None
        lines.append(line)
    return lines
