"""What languages say about numbers and dates, from tables that the export fills."""

DECIMALS: dict[str, str] = {}
DATE_ORDERS: dict[str, str] = {}
MONTHS: dict[str, str] = {}


def for_language(table: dict[str, str], language: str | None) -> str | None:
    """The table gives each answer its languages. A region that it does not list counts as its language."""
    tag = (language or "").strip().lower().replace("_", "-")
    wanted = (tag, tag.rpartition("-")[0], tag.partition("-")[0])
    return next((answer for one in wanted for answer, tags in table.items() if one in tags.split()), None)


def decimal_of(language: str | None) -> str:
    return for_language(DECIMALS, language) or "."


def date_order_of(language: str | None) -> str | None:
    return for_language(DATE_ORDERS, language) or None


def months_of(language: str | None) -> dict[str, int]:
    tag = (language or "").strip().lower().replace("_", "-")
    months = (MONTHS.get(tag) or MONTHS.get(tag.partition("-")[0], "")).split()
    return {name: number for number, names in enumerate(months, 1) for name in names.split("|")}
