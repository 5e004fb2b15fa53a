"""The records do not depend on which of them is clicked, or on the order of the clicks."""

import random

import pytest

import studio
from tests.learn.generated_lists import generated_list


@pytest.mark.parametrize("seed", range(36))
def test_any_record_may_be_clicked(seed):
    generated, chance = generated_list(seed), random.Random(seed)
    page = generated.page
    for record in generated.full_records:
        wrapper, order = None, chance.sample(generated.names, len(generated.names))
        for name in order:
            wrapper = studio.click(page, generated.css_of(record, name), name, wrapper)
        assert generated.read_by(wrapper) == generated.records, (record, order)
