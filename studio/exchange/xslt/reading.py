"""The code that reads a leaf's texts. No empty text is handed on."""

from studio.exchange.omissions import Unsayable
from studio.exchange.xpaths import attribute_step, blank_result, finds_nodes, portable, xpath_of
from studio.exchange.xslt.locating import HAS_MARKUP, Scope, at_matches, in_column, is_computed, selection
from studio.exchange.xslt.sheet import Code, Sheet, Use, call, each, value, when, xsl
from studio.model import Property


def texts(sheet: Sheet, prop: Property, scope: Scope, use: Use) -> Code:
    return in_column(sheet, prop, scope, lambda start: Reader(sheet, prop, use).from_start(start))


def present(sheet: Sheet, content: str | Code, use: Use) -> Code:
    return sheet.held(content, lambda text: [when(f"string({text})", use(text))])


def trimmed(text: str) -> Code:
    return [call("trimmed", text=text)]


class Reader:
    def __init__(self, sheet: Sheet, prop: Property, use: Use) -> None:
        self.sheet, self.prop, self.use = sheet, prop, use
        self.reader = "'all'" if prop.hidden else "'eye'"  # Whose text the library's templates give.

    def from_start(self, scope: Scope) -> Code:
        prop = self.prop
        if prop.block in ("rating", "choice") or prop.type == "boolean":
            raise Unsayable("is read from stars, an icon or a form control")
        if prop.join and (prop.run or (scope is Scope.RUN and not prop.expression)):
            raise Unsayable("joins runs of siblings")
        if prop.join:
            return self._joined(xpath_of(prop, scope is Scope.PAGE), scope)
        if is_computed(prop):
            return [] if prop.run else self._computed(_spelt(selection(xpath_of(prop), scope)))
        return at_matches(self.sheet, prop, scope, self._at_match)

    def _computed(self, text: str) -> Code:
        prop = self.prop
        if prop.block in ("xpath", "image") or (prop.attribute and prop.block != "all"):
            return []
        if prop.block == "all":
            return self._given(text)
        is_address = prop.value_type == "image" or (prop.value_type == "link" and not prop.block)
        return self._given(trimmed(text)) if is_address else self._tidied(text)

    def _at_match(self, scope: Scope) -> Code:
        prop, nodes = self.prop, "$run" if scope is Scope.RUN else "."
        if prop.block == "article":
            raise Unsayable("reads an article, which XSLT cannot find")
        if prop.block == "xpath":
            return [when(HAS_MARKUP, self._joined(portable(prop.block_xpath or "."), scope))]
        if prop.block == "image":
            return [each(f"{nodes}/descendant-or-self::img", self._given([call("image-address")]))]
        if prop.block == "all":
            return self._markup(scope)
        if prop.attribute:
            return [] if scope is Scope.RUN else self._attribute(prop.attribute)
        if prop.value_type == "image":
            return self._given(_image(scope))
        if prop.value_type == "link" and not prop.block:
            return self._given(self._link(scope))
        return self._tidied(self._seen(scope))

    def _markup(self, scope: Scope) -> Code:
        if scope in (Scope.RUN, Scope.PAGE):
            raise Unsayable("keeps the HTML of something that is not one element")
        return self._given([when(HAS_MARKUP, [xsl("apply-templates", select=".", mode="markup")], [value(".")])])

    def _attribute(self, name: str) -> Code:
        written = attribute_step(name)
        return self._given(trimmed(written)) if self.prop.value_type in ("link", "image") else self._tidied(written)

    def _link(self, scope: Scope) -> Code:
        """The element's own, else that of the first link inside, else its text."""
        link = "$run/descendant-or-self::a/@href" if scope is Scope.RUN else "self::*/@href | self::*//a/@href"
        shown = self.sheet.held(self._seen(scope), lambda text: [value(_tidy(text))])
        own = [when(link, trimmed(f"string({link})"), shown)]
        return own if scope is Scope.RUN else [when("self::*", own, _text_alone())]

    def _joined(self, xpath: str, scope: Scope) -> Code:
        if xpath == "." and scope is Scope.RUN:
            return self._tidied(self._seen(scope))
        if finds_nodes(xpath):
            return self._tidied([call("joined", nodes=selection(xpath, scope), reader=self.reader)])
        return self._tidied(f"translate({_spelt(selection(xpath, scope))}, '\n', ' ')")

    def _seen(self, scope: Scope) -> Code:
        if scope is Scope.RUN:
            return [call("shown", nodes="$run", reader=self.reader)]
        return [call("spaced", reader=self.reader)]

    def _tidied(self, content: str | Code) -> Code:
        def line(text: str) -> Code:
            return present(self.sheet, _tidy(text), lambda tidy: [value(f"concat('\n', {tidy})")])

        def lines(text: str) -> Code:
            return self.sheet.held(
                self.sheet.split(text, "\n", line), lambda whole: self._given(f"substring({whole}, 2)")
            )

        def tidied(text: str) -> Code:
            return lines(text) if self.prop.lines else self._given(_tidy(text))

        return tidied(content) if isinstance(content, str) else self.sheet.held(content, tidied)

    def _given(self, content: str | Code) -> Code:
        return present(self.sheet, content, self.use)


def _image(scope: Scope) -> Code:
    if scope is Scope.RUN:
        return [each("($run/descendant-or-self::img)[1]", [call("image-address")])]
    image = "(self::*[self::source or not(.//img)] | descendant::img)[1]"
    return [when("self::*", [each(image, [call("image-address")])], _text_alone())]


def _text_alone() -> Code:
    return [when(f"not({HAS_MARKUP})", trimmed("."))]


def _tidy(text: str) -> str:
    return f"normalize-space(translate({text}, $spaces, $blanks))"


def _spelt(xpath: str) -> str:
    """As a text, which is empty for a number that is not finite."""
    if isinstance(blank_result(xpath), float):
        return f"substring(string({xpath}), 1, 999 * (({xpath}) * 0 = 0))"
    return f"string({xpath})"
