"""A marked-up sample without its values. Records are matched by tags, literals and kinds of text, which all stay."""

import html
import re
from dataclasses import replace

from studio.extract.markup import LITERAL, MARK, TEXT, Sample, pieces, sample_of
from studio.model import Grammar
from studio.model.masks import shape_of

_ATTRIBUTE = re.compile(r"""([^\s=]{1,200})(\s*=\s*)("[^"]*"|'[^']*'|[^\s>]*)""")
_MARKS = re.compile(f"({MARK.pattern})")
# The stand-ins for capitals, small letters and digits. The second set serves a sample with a literal such as "x".
_STAND_INS = (str.maketrans("", ""), str.maketrans("Xx0", "Qq7"))


def masked_grammar(grammar: Grammar) -> Grammar:
    """The grammar with shapes for its sample's values, unless that would change what it matches."""
    sample = sample_of(grammar)
    for stand_ins in _STAND_INS:
        changed = replace(grammar, sample=_masked_source(sample, stand_ins))
        if _structure(Sample(changed)) == _structure(sample):
            return changed
    return grammar


def _structure(sample: Sample) -> object:
    return [(slot.token.cls, slot.field, slot.kept, slot.required) for slot in sample.slots], sample.addresses


def _masked_source(sample: Sample, stand_ins: dict[int, int]) -> str:
    """Comments and scripts are left out, but for an empty comment where they kept two texts apart."""
    grammar, parts, follows_text = sample.grammar, [], False
    for token in pieces(grammar.sample, grammar.plain, by_line=False):
        is_text = token.cls.kind == TEXT
        if is_text and follows_text:
            parts.append("<!---->")
        if is_text:
            parts.append(_masked_text(token.source, sample, stand_ins))
        else:
            parts.append(_ATTRIBUTE.sub(_masked_attribute, token.source))
        follows_text = is_text
    return "".join(parts)


def _masked_text(text: str, sample: Sample, stand_ins: dict[int, int]) -> str:
    def between_marks(part: str) -> str:
        tokens = sample.splitter.split(part)
        own = "".join(
            one.source if one.cls.kind == LITERAL else shape_of(one.source).translate(stand_ins) for one in tokens
        )
        return own if sample.grammar.plain else html.escape(own, quote=False)

    return "".join(part if MARK.fullmatch(part) else between_marks(part) for part in _MARKS.split(text))


def _masked_attribute(found: re.Match[str]) -> str:
    name, equals, value = found.groups()
    return found[0] if name.lower() == "class" else name + equals + shape_of(value)
