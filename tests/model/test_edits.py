from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.errors import WrapperError
from studio.exchange.css import css_to_xpath
from studio.extract import extract
from studio.model import Mark, Property, SiblingRangeRule, Wrapper, edits, validate, walk
from studio.model.edits import clear_key, clear_mark, containers, lift_children, mark_type, set_key
from studio.page import Page

FACTS = Property(name="facts", css=".facts", children=(Property(name="size", css="b"), Property(name="year", css="i")))
LINK = Property(name="link", css="a", clue=True, follow=(Property(name="summary", css="p"),))
LAYOUT = Property(css="div", many=True, children=(Property(name="title", css="h4"),))
BOOK = Property(
    name="book", css="li", many=True, children=(Property(name="title", css="h3"), FACTS, LINK), otherwise=(LAYOUT,)
)
WRAPPER = Wrapper(buckets=(BOOK,))


def keys(wrapper):
    return [prop.name for _, prop in walk(wrapper.buckets) if prop.key]


def test_a_child_goes_first_and_makes_a_leaf_a_container():
    leaf = edits.change(WRAPPER, ("book", "facts", "size"), attribute="title", type="money")
    twice = leaf
    for name in ("a", "b"):
        twice = edits.insert(twice, ("book", "facts", "size"), "child", Property(name=name))
    assert edits.get(twice, ("book", "facts", "size")) == Property(
        name="size", css="b", children=(Property(name="b"), Property(name="a"))
    )


@pytest.mark.parametrize("name", ["size", "summary", "", "1st", "a/b"])
def test_a_name_must_be_valid_and_unique_in_its_bucket(name):
    with pytest.raises(WrapperError):
        edits.rename(WRAPPER, ("book", "title"), name)


def test_a_space_and_an_underscore_are_one_name():
    spaced = edits.rename(WRAPPER, ("book", "title"), "full title")
    with pytest.raises(WrapperError, match="full_title"):
        edits.append(spaced, ("book", "facts"), Property(name="full_title"))
    assert edits.free_name(spaced, ("book",), "full_title") == "full_title_2"


def test_other_layouts_follow_a_rename_a_move_and_a_delete():
    renamed = edits.rename(WRAPPER, ("book", "title"), "name")
    moved = edits.reorder(renamed, ("book", "name"), "after", "facts")
    assert extract(moved, Page("<div><h4>Emma</h4></div>")).records == [{"facts": None, "name": "Emma", "link": None}]
    assert edits.delete(moved, ("book", "name")).buckets[0].otherwise == ()


def test_a_key_on_a_detail_page_does_not_reach_the_list():
    assert keys(set_key(WRAPPER, ("book", "link", "summary"))) == ["summary"]


def test_a_container_stays_key_while_it_holds_a_key():
    keyed = set_key(set_key(WRAPPER, ("book", "facts", "size")), ("book", "title"))
    assert keys(clear_key(keyed, ("book", "facts", "size"), with_containers=True)) == ["book", "title"]
    assert keys(clear_key(keyed, ("book", "facts", "size"))) == ["book", "title", "facts"]
    with pytest.raises(WrapperError, match="holds the key 'size'"):
        clear_key(keyed, ("book", "facts"))


@pytest.mark.parametrize("outer", [{"css": ".facts"}, {"xpath": "p[@class]"}, {"css": ".none, .facts"}])
@pytest.mark.parametrize("inner", [{"css": "b"}, {"css": "> b"}, {"xpath": "(.//b)[1]"}, {"xpath": "./b/text()"}])
def test_lifted_children_find_the_same_values(outer, inner):
    facts = Property(name="facts", **outer, children=(Property(name="size", **inner),))
    wrapper = Wrapper(buckets=(Property(name="book", css="li", many=True, children=(facts,)),))
    lifted = lift_children(wrapper, ("book", "facts"), css_to_xpath)
    assert extract(lifted, Page("<li><b>decoy</b><p class=facts><b>A4</b></p>")).records == [{"size": "A4"}]


@pytest.mark.parametrize("xpath", ["./u | ./b", "normalize-space(b)"])
def test_a_rule_that_cannot_be_chained_is_not_lifted_wrongly(xpath):
    wrapper = edits.change(WRAPPER, ("book", "facts", "size"), css=None, xpath=xpath)
    with pytest.raises(WrapperError, match="cannot be joined"):
        lift_children(wrapper, ("book", "facts"), css_to_xpath)


def test_children_that_cannot_be_found_without_their_container_stay():
    with pytest.raises(WrapperError, match="cannot move up"):
        lift_children(edits.change(WRAPPER, ("book", "facts"), run=SiblingRangeRule()), ("book", "facts"), css_to_xpath)


def test_the_seven_types_of_mark():
    both, by_id, by_class = Mark(id="a", class_name="b"), Mark(id="a"), Mark(class_name="b")
    marks = [
        replace(both, use="id"),
        replace(both, use="class"),
        replace(by_class, use="class"),
        by_class,
        replace(by_id, use="id"),
        by_id,
        None,
    ]
    assert list(map(mark_type, marks)) == ["+id-class", "-id+class", "+class", "-class", "+id", "-id", "null"]


def test_clearing_a_mark_removes_only_a_rule_that_came_from_it():
    for use, rule in (("class", None), (None, "h3")):
        marked = edits.change(WRAPPER, ("book", "title"), mark=Mark(class_name="b", use=use))
        assert edits.get(clear_mark(marked, ("book", "title")), ("book", "title")) == Property(name="title", css=rule)


@given(st.data())
def test_any_edits_leave_a_valid_wrapper_whose_keys_are_in_key_containers(data):
    wrapper = WRAPPER
    for _ in range(12):
        trails = [trail for trail, _ in walk(wrapper.buckets)]
        if not trails:
            break
        trail, name = data.draw(st.sampled_from(trails)), data.draw(st.sampled_from(["a", "a b", "a_b", "é", "size"]))
        options = [
            (edits.insert, data.draw(st.sampled_from(["before", "after", "child"])), Property(name=name)),
            (edits.rename, name),
            (edits.delete,),
            (lift_children, css_to_xpath),
            (set_key,),
            (clear_key, data.draw(st.booleans())),
        ]
        edit, *arguments = data.draw(st.sampled_from(options))
        try:
            wrapper = edit(wrapper, trail, *arguments)
        except WrapperError:
            continue
        validate(wrapper)
        held = (above for at, prop in walk(wrapper.buckets) if prop.key for above in containers(wrapper, at))
        assert all(edits.get(wrapper, above).key for above in held)
