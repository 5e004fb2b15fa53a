"""Names that follow from what the whole record is: in a job's record, an amount is a salary."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from studio.learn.naming.candidates import Candidate
from studio.learn.naming.samples import ColumnSample
from studio.learn.naming.values import are_job_titles, are_people, could_be_ratings

_COUNT_IN_BRACKETS = re.compile(r"\((?!(?:19|20)\d\d\))\d[\d.,]*[kK]?\)")
_LONGEST_COMPANY = 40  # Characters.


def record_candidates(
    columns: Sequence[ColumnSample], title: ColumnSample | None
) -> Iterator[tuple[ColumnSample, Candidate]]:
    """The candidates that some of these columns of texts have because of the others."""
    others = [column for column in columns if column is not title]
    if title and are_job_titles(title.some_texts):
        yield from ((column, ("record_kind", "salary")) for column in others if column.likely_field == "price")
        if company := next(filter(_could_be_company, others), None):
            yield company, ("guess_from_record", "company")
    elif title:
        is_article = any(column.likely_field == "date" for column in others)
        people = (column for column in others if are_people(column.some_texts))
        yield from ((column, ("guess_from_record", "author" if is_article else "person")) for column in people)
    for score, count in pairwise(others):
        if could_be_ratings(score.some_texts) and all(_COUNT_IN_BRACKETS.fullmatch(one.text) for one in count.studied):
            yield score, ("record_kind", "rating")
            yield count, ("record_kind", "reviews")


def _could_be_company(column: ColumnSample) -> bool:
    texts = column.some_texts
    is_short_words = column.kind == "text" and median(map(len, texts)) <= _LONGEST_COMPANY
    is_unknown = column.telling_field is None and column.likely_field in (None, "company")
    return is_short_words and is_unknown and 2 * len(set(texts)) > len(texts)
