"""Reading records by a marked-up sample, for sources whose tree does not help: plain text, or very loose HTML.

1. marks.py finds the marks that a person wrote into the sample, such as `(((price)))`.
2. tokens.py cuts sample and page into tags, texts and breaks, each with a class; sample.py gives each token its field.
3. alignment.py scores a stretch of the page against the sample, by a weighted edit distance over the classes.
4. matching.py chooses the stretches that do not overlap and score most together.
5. records.py reads each stretch's fields off its alignment.
"""

from studio.extract.markup.debugging import explain
from studio.extract.markup.marks import BEGIN, DUMP, END, MARK, NODUMP, fault, record_marks, unmarked
from studio.extract.markup.records import find_records, outside_fields
from studio.extract.markup.sample import Sample, sample_of
from studio.extract.markup.tokens import LITERAL, TEXT, pieces

__all__ = [
    "BEGIN",
    "DUMP",
    "END",
    "LITERAL",
    "MARK",
    "NODUMP",
    "TEXT",
    "Sample",
    "explain",
    "fault",
    "find_records",
    "outside_fields",
    "pieces",
    "record_marks",
    "sample_of",
    "unmarked",
]
