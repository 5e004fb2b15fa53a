"""The parts of a text that only operate the page: buttons, permalinks, options not chosen, a folded text's dots.

<p>Warm, but<span>…</span><span hidden> never too hot.</span> <button>Read more</button></p>
"""

from collections.abc import Iterable

from turbohtml import Element, Node, Text

# In lower case, and without the signs around them.
BUTTON_CAPTIONS = frozenset(
    "more|less|read more|read less|show more|show less|see more|see less|view more|view less|learn more|show all|"  # noqa: SIM905
    "see all|continue reading|read full review|expand|collapse|copy|copy link|copy to clipboard|edit|delete|remove|"
    "share|translate|add to cart|add to basket|add to bag|buy now|quick view|"
    "mehr|weniger|mehr lesen|mehr anzeigen|weniger anzeigen|mehr erfahren|weiterlesen|kopieren|in den warenkorb|"
    "plus|lire la suite|lire plus|voir plus|voir moins|en savoir plus|ajouter au panier|"
    "leer más|ver más|ver menos|mostrar más|ler mais|leia mais|ver mais|leggi tutto|leggi di più|mostra di più|"
    "lees meer|toon meer|läs mer|czytaj więcej|もっと見る|続きを読む|更多|展开|더보기".split("|")
)
CAPTION_SIGNS = ".…»›→>+()[]"
_WITHOUT_SIGNS = str.maketrans("", "", CAPTION_SIGNS)
BUTTON_CLASSES = ("more", "btn", "button")  # Parts of the classes of links that stand for buttons.
ELLIPSES = ("…", "...")
LEAST_EXCERPT = 16  # Characters, without white space. A shorter text may begin another by chance.
_BUTTONS = f"button, [role=button], a:is({', '.join(f'[class*={part}]' for part in BUTTON_CLASSES)})"
PERMALINK_SIGNS = ("¶", "#", "§", "🔗", "\uf0c1")  # The last is the chain of Font Awesome.
_JUMP_LINKS = "a[href^='#']"
MAYBE_CONTROL = f"option, {_BUTTONS}, {_JUMP_LINKS}"
_LONGEST_CAPTION = 200  # Characters, with the white space of the source.


def is_action_button(element: Element) -> bool:
    """Whether it is a button whose caption names an action. One with another text may be a value, such as a size."""
    if not element.matches(_BUTTONS) or len(text := element.text) > _LONGEST_CAPTION:
        return False
    return " ".join(text.lower().translate(_WITHOUT_SIGNS).split()) in BUTTON_CAPTIONS


def is_permalink(element: Element) -> bool:
    """Whether it is the sign by which a heading links to itself, which sites show only under the pointer."""
    return element.matches(_JUMP_LINKS) and element.text.strip() in PERMALINK_SIGNS


def unchosen_options(select: Element) -> list[Element]:
    """The options that a closed list does not show. With none selected it shows the first, as a browser does."""
    options = select.select("option")
    others = [option for option in options if option.attr("selected") is None]
    shows_first = len(others) == len(options) and select.attr("multiple") is None
    return others[1:] if shows_first else others


def ellipsis_before(rest: Element) -> Element | None:
    """The element of dots that stands in for this hidden rest of a text, if there is one."""
    return _if_dots(adjacent(rest.previous_siblings))


def excerpt_of(whole: Element) -> list[Element]:
    """The shortened copy that stands before this hidden text, and the dots after it; nothing if it has no such copy.

    <span>The road was closed in</span> <span hidden>The road was closed in May.</span> <a href=#>…</a>
    """
    short = adjacent(whole.previous_siblings)
    if short is None or len(start := _without_dots(short)) < LEAST_EXCERPT:
        return []
    if (text := _without_dots(whole)) == start or not text.startswith(start):
        return []
    return [one for one in (short, _if_dots(adjacent(whole.next_siblings))) if one is not None]


def adjacent(siblings: Iterable[Node]) -> Element | None:
    """The first of the siblings that is not white space, if it is an element."""
    first = next((one for one in siblings if not isinstance(one, Text) or one.data.strip()), None)
    return first if isinstance(first, Element) else None


def _if_dots(element: Element | None) -> Element | None:
    return element if element is not None and element.text.strip() in ELLIPSES else None


def _without_dots(element: Element) -> str:
    return "".join(element.text.replace(".", "").replace("…", "").split())
