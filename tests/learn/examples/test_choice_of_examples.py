"""The records do not depend on which of them are the examples, or on the order of an example's names."""

import random
from itertools import combinations, permutations

import pytest

import studio
from tests.learn.generated_lists import generated_list

SEEDS = range(36)


def some(choices, count, seed):
    choices = list(choices)
    return random.Random(seed).sample(choices, min(count, len(choices)))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_names_does_not_matter(seed):
    generated = generated_list(seed)
    [records] = some(combinations(generated.full_records, 2), 1, seed)
    for order in some(permutations(generated.names), 4, seed):
        examples = [{name: record[name] for name in order} for record in records]
        assert generated.read_by(studio.learn([(generated.page, examples)], many=True)) == generated.records, examples


@pytest.mark.parametrize("seed", SEEDS)
def test_any_two_records_will_do(seed):
    generated = generated_list(seed)
    pairs = (pair for pair in permutations(generated.records, 2) if any(one in generated.full_records for one in pair))
    for examples in some(pairs, 5, seed):
        assert generated.read_by(studio.learn([(generated.page, examples)], many=True)) == generated.records, examples
