"""The records that are found around examples."""

import pytest

from tests.learn.cases import check
from tests.segment.example_layouts import NESTED, RANGES, SHARED, TABLES


@pytest.mark.parametrize("given", RANGES + SHARED + TABLES + NESTED)
def test_gives_the_records(given):
    check(given)
