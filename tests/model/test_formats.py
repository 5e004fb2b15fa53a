"""A file has format 2 exactly when the reader of format 1 would refuse it."""

import json
from importlib.resources import files

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio import model
from studio.model.formats import lowest_format

FORMAT_1 = jsonschema.Draft202012Validator(
    json.loads((files("studio.resources") / "schemas" / "wrapper-1.schema.json").read_bytes())
)


@pytest.mark.parametrize("number", [1, 2])
def test_a_file_with_only_the_first_fields_is_written_with_format_1(number):
    wrapper = model.from_json({"format": number, "buckets": [{"name": "a", "css": "b", "column": 2}]})
    assert model.to_json(wrapper)["format"] == 1


@given(
    st.dictionaries(
        st.sampled_from(["css", "block", "column", "steps", "many", "novel"]),
        st.sampled_from(["text", "novel", 2, True, [], [{"do": "cut"}], [{"do": "novel"}], [{}], {"parallel": "a"}]),
        max_size=2,
    )
)
def test_a_new_field_choice_or_type_at_any_depth_gives_format_2(fields):
    encoded = {"buckets": [{"name": "a", "otherwise": [{"children": [fields]}]}]}
    assert lowest_format(model.Wrapper(), encoded) == (1 if FORMAT_1.is_valid({"format": 1, **encoded}) else 2)


def test_a_list_with_no_selector_gives_format_2():
    bucket = model.Property(name="a", many=True, json="items", children=(model.Property(name="b", json="b"),))
    assert model.to_json(model.Wrapper(buckets=(bucket,)))["format"] == 2
