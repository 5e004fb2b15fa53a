"""A candidate selector and its parts, each written both as CSS and as XPath."""

from typing import NamedTuple

from studio.learn.selectors.risk import Risk
from studio.model import GridColumn, Parallel, Rule
from studio.page import Finder, css_finder, xpath_finder

_ITSELF = Finder(lambda node: node, lambda node: [node])


class SelectorPart(NamedTuple):
    """A condition on one element, or a path of such. `css` is empty where only XPath can say it."""

    risk: Risk
    css: str
    xpath: str

    @property
    def cost(self) -> float:
        return self.risk.cost


class Selector(NamedTuple):
    """A way from a record or a page to a node. With no expression, it stays there, or at the cell of its `column`."""

    risk: Risk
    css: str = ""
    xpath: str = ""
    doubt: float = 0.0  # That a text on which it relies is one record's data; on the scale of a label's doubt.
    column: str | int | Parallel | GridColumn | None = None
    join: bool = False  # Its matches together are one value.

    @property
    def cost(self) -> float:
        return self.risk.cost

    @property
    def unconfirmed_cost(self) -> float:
        """Its cost while no second record bears out the text on which it relies."""
        return self.risk.cost + self.doubt

    def rank(self) -> tuple[float, str, str, str]:
        """Return a key that sorts the safest first, in the same order on every run."""
        return self.risk.cost + self.doubt, self.css, self.xpath, str(self.column)

    def plus(self, more: Risk) -> "Selector":
        """Return the selector with these features too."""
        return Selector(self.risk + more, *self[1:])

    @property
    def rule(self) -> Rule:
        return Rule(css=self.css) if self.css else Rule(xpath=self.xpath or None)

    @property
    def finder(self) -> Finder:
        if self.css:
            return css_finder(self.css)
        return xpath_finder(self.xpath) if self.xpath else _ITSELF
