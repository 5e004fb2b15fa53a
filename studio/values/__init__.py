"""Text to typed values: what a text is, and what it is worth. A column's format is chosen from all of its texts."""

from studio.values.booleans import read_boolean
from studio.values.conversions import formatted_date, formatted_number, scaled
from studio.values.currencies import CENTS_SIGNS, COMMON_CURRENCY_SIGNS, CURRENCY, CURRENCY_SIGNS
from studio.values.dates import DateOrder, choose_date_order, is_ambiguous, read_date
from studio.values.formats import NUMERIC_TYPES, Formats, TypedColumn
from studio.values.inference import DATE, DECIDING_TEXTS, infer_type, is_placeholder
from studio.values.labels import COLON, LABEL_WORD, WHOLE_LABEL
from studio.values.numbers import DECIMALS, Decimal, choose_decimal, proven_decimal, read_integer, read_number
from studio.values.patterns import Pattern, pattern
from studio.values.relative_dates import counts_back, states_age, without_ages
from studio.values.scales import OUT_OF
from studio.values.spelling import CENTS_MARK, NUMBER

__all__ = [
    "CENTS_MARK",
    "CENTS_SIGNS",
    "COLON",
    "COMMON_CURRENCY_SIGNS",
    "CURRENCY",
    "CURRENCY_SIGNS",
    "DATE",
    "DECIDING_TEXTS",
    "DECIMALS",
    "LABEL_WORD",
    "NUMBER",
    "NUMERIC_TYPES",
    "OUT_OF",
    "WHOLE_LABEL",
    "DateOrder",
    "Decimal",
    "Formats",
    "Pattern",
    "TypedColumn",
    "choose_date_order",
    "choose_decimal",
    "counts_back",
    "formatted_date",
    "formatted_number",
    "infer_type",
    "is_ambiguous",
    "is_placeholder",
    "pattern",
    "proven_decimal",
    "read_boolean",
    "read_date",
    "read_integer",
    "read_number",
    "scaled",
    "states_age",
    "without_ages",
]
