"""Spare rules: a page often states a value twice, say on screen and in JSON-LD, and the next page only once."""

from collections.abc import Iterator, Sequence

from studio.features import holds, is_figure, label_before, line_to, mentions_name
from studio.learn.locations import ValueLocation
from studio.learn.ranking.fit import Fit
from studio.learn.selectors.candidates import RuleCandidate
from studio.page import Node

SLACK = 2.5  # How much riskier than the first rule a spare one may be.
_SPARES = 2
_UNMISTAKABLE = 12  # A text this long is not in two places by chance.


def spares(layouts: Sequence[Fit], fits: Sequence[Fit], name: str) -> Iterator[Fit]:
    """Only rules that surely mean the same thing: a missing value must not become another that once was equal."""
    first, taken = layouts[0], list(layouts)
    for fit in sorted(fits, key=lambda fit: fit.loss):
        if len(taken) > _SPARES or fit.loss > first.loss + SLACK:
            return
        if (
            not fit.wrong
            and fit.alone
            and _means_it(fit.prop.expression, fit.place, name)
            and not _splits(fit)
            and all(_is_elsewhere(fit, other) for other in taken)
        ):
            taken.append(fit)
            yield fit


def may_have_spare(place: ValueLocation, name: str, served: set[Node]) -> bool:
    """Whether it is worth making rules for this place at all."""
    if place.json:
        return _means_it("", place, name)
    line = line_to(place.node, None)[-4:]
    if any(holds(place.node, node) or node in line for node in served):
        return False
    said = " ".join(
        one.attr(key) or "" for one in line for key in ("class", "id", "itemprop", "property", "name", "data-testid")
    )
    label = label_before(place.node, None)
    return _means_it(
        f"{said} {label.text if label else ''} {'itemprop' * bool(line[-1].attr('itemprop'))} {line[-1].tag}",
        place,
        name,
    )


def may_be_spare(proposal: RuleCandidate, name: str) -> bool:
    return _means_it(proposal.route.css or proposal.route.xpath, proposal.place, name)


def _means_it(rule: str, place: ValueLocation, name: str) -> bool:
    if "nth-" in rule or rule.count(">") > 2:
        return False
    if mentions_name(place.json or rule.replace("normalize-space", ""), name):
        return True
    stated = place.json or place.attribute == "content" or "itemprop" in rule or rule.split()[-1:] == ["h1"]
    return bool(stated) and not place.part and len(text := place.text) >= _UNMISTAKABLE and not is_figure(text)


def _splits(fit: Fit) -> bool:
    return any(step.do == "split" for step in fit.prop.steps)


def _is_elsewhere(fit: Fit, other: Fit) -> bool:
    one, two = fit.place, other.place
    if one.json and two.json:
        return fit.prop.many and one.json != two.json and one.json.split(".")[-1] == two.json.split(".")[-1]
    if fit.prop == other.prop:
        return False
    return not (holds(one.node, two.node) or holds(two.node, one.node))
