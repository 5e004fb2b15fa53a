"""What Babel knows about languages, as the tables of an exported file."""

import textwrap
from collections.abc import Callable, Iterable
from functools import cache

from studio.values.locales import months_of


@cache
def language_table(answer_of: Callable[[str], str | None]) -> str:
    """Each answer with its languages. A region is listed only where it differs from its language."""
    from babel.localedata import locale_identifiers

    answers = {tag.lower().replace("_", "-"): answer_of(tag) or "" for tag in sorted(locale_identifiers())}
    table: dict[str, list[str]] = {}
    for tag, answer in answers.items():
        if answers.get(tag.rpartition("-")[0]) != answer:
            table.setdefault(answer, []).append(tag)
    return _spelt(table)


def month_table(languages: Iterable[str]) -> str:
    """For each language its twelve months, with `|` between the names of one."""
    table = {}
    for language in languages:
        months = months_of(language)
        names = ([name for name, own in months.items() if own == number and name.isalpha()] for number in range(1, 13))
        table[language.strip().lower().replace("_", "-")] = ["|".join(one) or "|" for one in names]
    return _spelt(table)


def _spelt(table: dict[str, list[str]]) -> str:
    def lines(words: list[str]) -> str:
        wrapped = textwrap.wrap(" ".join(words), 100, break_long_words=False, break_on_hyphens=False)
        return "\n    ".join(f'"{line} "' for line in wrapped)

    return "{\n" + "".join(f"    {name!r}: {lines(words)},\n" for name, words in table.items()) + "}"
