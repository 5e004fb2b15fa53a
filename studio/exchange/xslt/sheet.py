"""A stylesheet in the making, and the few instructions that it is made of."""

import copy
import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from itertools import count

from lxml import etree
from lxml.builder import ElementMaker

from studio.exchange.xslt.patterns import non_letters
from studio.exchange.xslt.visibility import visibility_tests
from studio.page import BLOCKS, UNSEEN, xpath_literal
from studio.page.images import LAZY_SOURCES, SOURCE_SETS

NAMESPACE = "http://www.w3.org/1999/XSL/Transform"
xsl = ElementMaker(namespace=NAMESPACE, nsmap={"xsl": NAMESPACE})
Code = list[etree._Element]
Use = Callable[[str], Code]  # Makes the code that uses a text, given an expression for that text.
_USED = re.compile(r"""(?:call-template name="|mode="|key\('|\$)([\w-]+)""")
_LONG = 2000  # A longer text is halved, because processors limit the depth of recursion.


def value(select: str) -> etree._Element:
    return xsl("value-of", select=select)


def variable(name: str, content: str | Code) -> etree._Element:
    return xsl.variable(name=name, select=content) if isinstance(content, str) else xsl.variable(*content, name=name)


def when(test: str, code: Code, otherwise: Code | None = None) -> etree._Element:
    return (
        xsl.choose(xsl.when(*code, test=test), xsl.otherwise(*otherwise)) if otherwise else xsl("if", *code, test=test)
    )


def each(select: str, code: Code) -> etree._Element:
    return xsl("for-each", *code, select=select)


def call(template: str, **parameters: str) -> etree._Element:
    given = [xsl("with-param", name=name, select=select) for name, select in parameters.items()]
    return xsl("call-template", *given, name=template)


def literal(name: str, code: Code) -> etree._Element:
    element = etree.Element(name)
    element.extend(code)
    return element


class Sheet:
    """Collects the templates, and hands out names that differ, since XSLT 1.0 lets no variable hide another."""

    def __init__(self) -> None:
        self.templates: Code = []
        self._numbers = count(1)

    def name(self, stem: str) -> str:
        return f"{stem}-{next(self._numbers)}"

    def template(self, name: str, code: Code, *parameters: str) -> None:
        self.templates.append(xsl.template(*(xsl.param(name=one) for one in parameters), *code, name=name))

    def held(self, content: str | Code, use: Use, stem: str = "text") -> Code:
        """Put a value into a variable, and use that."""
        name = self.name(stem)
        return [variable(name, content), *use(f"${name}")]

    def split(self, text: str, separator: str, use: Use) -> Code:
        """Use each part of the text, through a template that calls itself."""
        name, mark = self.name("split"), xpath_literal(separator)
        overlaps = any(separator.startswith(separator[at:]) for at in range(1, len(separator)))
        skipped = "0" if overlaps else f"floor(string-length($text) div 2) * (string-length($text) > {_LONG})"
        halves = [
            variable("half", skipped),
            variable("at", f"$half * contains(substring($text, $half + 1), {mark})"),
            call(name, text=f"concat(substring($text, 1, $at), substring-before(substring($text, $at + 1), {mark}))"),
            call(name, text=f"substring-after(substring($text, $at + 1), {mark})"),
        ]
        self.template(name, [when(f"contains($text, {mark})", halves, use("$text"))], "text")
        return [call(name, text=text)]

    def finished(self, head: Code) -> etree._Element:
        """The stylesheet, with as much of the library as it uses."""
        root = xsl.stylesheet(xsl.output(method="xml", encoding="UTF-8", indent="yes"), *head, version="1.0")
        root.extend(self.templates)
        root.extend(copy.deepcopy(part) for part in _needed(root))
        if "non-letters" in _names_used(root):
            root.append(variable("non-letters", xpath_literal(non_letters())))
        etree.cleanup_namespaces(root)
        return root


def _needed(root: etree._Element) -> Iterator[etree._Element]:
    wanted, known = _names_used(root), set[str]()
    while wanted - known:
        known |= wanted
        wanted = {name for part in _library() if _name_of(part) in known for name in _names_used(part)}
    for part in _library():
        following = part.getnext() if isinstance(part, etree._Comment) else part
        if following is not None and _name_of(following) in known:
            yield part


def _name_of(part: etree._Element) -> str | None:
    return part.get("mode") or part.get("name")


def _names_used(part: etree._Element) -> set[str]:
    return set(_USED.findall(etree.tostring(part, encoding="unicode")))


@cache
def _library() -> Code:
    spaces = "".join(f"&#{code};" for code in range(0x80, 0x3001) if chr(code).isspace())
    facts = {
        "BLOCKS": "|".join(sorted(BLOCKS)),
        "UNSEEN": "|".join(sorted(UNSEEN)),
        **visibility_tests(),
        "SPACES": spaces,
        "BLANKS": " " * spaces.count("&"),
        "SOURCES": " ".join((*LAZY_SOURCES, "src", *SOURCE_SETS)),
    }
    parts: Code = []
    for name in ("text", "markup", "images", "tables"):
        source = files("studio.resources").joinpath("exchange", f"{name}.xslt").read_text(encoding="utf-8")
        parts.extend(etree.fromstring(re.sub(r"%([A-Z]+)%", lambda fact: facts[fact[1]], source)))
    return parts
