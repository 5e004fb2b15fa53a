"""Finds a list's missing columns in the page's embedded data, in the records that are paired with the shown ones."""

from collections.abc import Collection

from studio.fields import Target, mentions
from studio.learn import offered_twin_columns
from studio.model import Property
from studio.page import Page
from studio.repair.candidates.kinds import kind_of
from studio.repair.located import is_sought
from studio.repair.scoring.list_features import NEARLY_ALWAYS
from studio.repair.scoring.role_features import expected_kind

_LEAST_NAMED = 0.6  # A synonym of the whole name scores this.


def columns_in_data(bucket: Property, found: Collection[str], page: Page) -> dict[str, Property]:
    """Return by name, for each value that is not among the `found`, the one column of the data that fits it.

    It fits by its key or, where no key does, by being the only date, price or the like.
    """
    lost = (prop for prop in bucket.children if prop.case == "value" and is_sought(prop) and prop.name not in found)
    missing = [prop for prop in lost if Target(prop).fingerprint.filled > NEARLY_ALWAYS]  # A page may lack a rare one.
    if not (missing and bucket.many and bucket.name in found) or page.is_data:
        return {}
    offers, columns = offered_twin_columns(page, bucket), dict[str, Property]()
    for prop in missing:
        kind = expected_kind(Target(prop))
        of_kind = [column for column, text in offers if kind and kind_of([text]) == kind]
        named = [column for column, _ in offers if mentions(prop.name, column.name) >= _LEAST_NAMED]
        fitting = [column for column in named if column in of_kind] or named or of_kind
        if len(fitting) == 1 and fitting[0] not in columns.values():
            columns[prop.name] = fitting[0]
    return columns
