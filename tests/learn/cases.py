"""Small pages, each with examples and the records that must come of them."""

import pytest

import studio
from studio.extract import extract
from studio.model import dumps, loads

URL = "https://shop.example/list/"


def rows(names, *records):
    """Records from a line of names. A None is a missing value."""
    return [{n: v for n, v in zip(names.split(), record, strict=False) if v is not None} for record in records]


def column(name, *values):
    return [{name: value} for value in values]


def case(name, sample, records, examples=1, page=None, many=True, status="ok"):
    """`examples` are records, or how many of the first expected ones serve as such."""
    examples = records[:examples] if isinstance(examples, int) else examples
    return pytest.param((sample, examples, many, sample if page is None else page, status, records), id=name)


def single(name, sample, example, page, record, status="ok"):
    return case(name, sample, [record] if record else [], [example], page, False, status)


def present(value):
    if isinstance(value, dict):
        return {name: present(item) for name, item in value.items() if item not in (None, [])}
    return [present(item) for item in value] if isinstance(value, list) else value


def check(given):
    sample, examples, many, page, status, records = given
    wrapper = loads(dumps(studio.learn([(studio.Page(sample, url=URL), examples)], many=many)))
    result = extract(wrapper, studio.Page(page, url=URL))
    assert (result.status, present(result.records)) == (status, records), rules(wrapper.buckets[0])


def rules(prop):
    from studio.learn.interactive.alternatives import described

    return [f"{described(prop)} {prop.run or ''}", *map(rules, prop.children)]
