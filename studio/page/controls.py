"""The parts of a text that only operate the page: buttons, permalinks, the options not chosen, the dots of a folded text.

<p>Warm, but<span>…</span><span hidden> never too hot.</span> <button>Read more</button></p>
"""

from turbohtml import Element, Text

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
    before = next((one for one in rest.previous_siblings if not isinstance(one, Text) or one.data.strip()), None)
    return before if isinstance(before, Element) and before.text.strip() in ELLIPSES else None
