"""The text that is a page's own: not the site's menus, not an overlay, not hidden."""

from collections.abc import Iterator

from studio.page import BLOCKS, BOILERPLATE, Element, Node, Text, is_hidden, is_shown, tidy

_MENUS = f"{BOILERPLATE}, #header, #footer, #sidebar, .site-header, .navbar, .topbar, .footer, .sidebar"
_OVERLAYS = (
    "[role=dialog], [role=alertdialog], .dropdown, .dropdown-menu, :is(div, section):is("
    "[class*=modal i], [class*=popup i], [id*=cookie i], [class*=cookie i], [id*=consent i], [class*=consent i])"
    ":not(:has(main))"
)
ASIDE = f"{_MENUS}, {_OVERLAYS}"
# Comment and newsletter forms hold error messages that a style sheet hides until they are needed.
SIDE_FORMS = ".w-form-fail, form:has([type=email], [name*=email i], textarea):not(:has(table, h1))"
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
