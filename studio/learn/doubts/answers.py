"""The change of a wrapper that takes the other reading of a doubt."""

from studio.learn.doubts.doubt import Doubt
from studio.learn.interactive.clicks import Click
from studio.learn.interactive.matches import WrapperMatches, relocated
from studio.learn.interactive.operations import Outcome
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.model import Wrapper, edits


def with_other_reading(doubt: Doubt, wrapper: Wrapper) -> Outcome:
    """Exclude what the doubt is about if the wrapper gives it now, and otherwise include it."""
    click = Click(doubt.page, doubt.node)
    if doubt.sign.is_collected:
        return click.exclude(doubt.trail, wrapper)
    return click.include(doubt.trail, _with_moved_examples(doubt, wrapper) if doubt.in_examples else wrapper)


def _with_moved_examples(doubt: Doubt, wrapper: Wrapper) -> Wrapper:
    """Return the wrapper whose column reads its examples at the rival place, where their values stand too."""
    matches, leaf = WrapperMatches(wrapper, [doubt.page]), edits.get(wrapper, doubt.trail)
    records, examples = matches.records(doubt.trail[:-1]), []
    for element in (*doubt.in_examples, doubt.node):
        record = matches.record_of(records, element)
        if record and (location := matches.tester.inside(ValueLocation(element), record)):
            examples.append(ExpectedValue.at(record, [location]))
    found = matches.learn(leaf, examples, records) if examples else None
    return edits.put(wrapper, doubt.trail, relocated(leaf, found)) if found else wrapper
