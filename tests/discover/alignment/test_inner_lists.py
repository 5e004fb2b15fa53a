"""Generated groups, with products, with offers, come back as they went in."""

import pytest

from studio.discover.proposals import propose
from studio.extract import extract
from tests.discover.nested_pages import generated


def as_lists(value):
    return (
        [as_lists(inner) for inner in (value.values() if isinstance(value, dict) else value)]
        if isinstance(value, dict | list)
        else value
    )


@pytest.mark.parametrize("seed", range(60))
def test_nested_data_comes_back(seed):
    page, data = generated(seed)
    _, proposal = propose([page], limit=2)  # The products alone come first.
    assert as_lists(extract(proposal.wrapper, page, raw=True).records) == data
