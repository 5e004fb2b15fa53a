"""Text to typed values. A column's format is chosen once, from all of its texts."""

from studio.values.dates import DateOrder, choose_date_order, read_date
from studio.values.numbers import Decimal, choose_decimal, read_integer, read_number
from studio.values.patterns import Pattern, pattern

__all__ = [
    "DateOrder",
    "Decimal",
    "Pattern",
    "choose_date_order",
    "choose_decimal",
    "pattern",
    "read_date",
    "read_integer",
    "read_number",
]
