"""Discovery: a page's records, its next link and its search forms, with no examples.

`proposals.py` gives the steps from pages to wrappers.
Other rooms import only the names below. Each is loaded on first use.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.discover.columns.edits import apply_edits
    from studio.discover.facts.columns import FactColumn, article_column, fact_columns
    from studio.discover.limits import MOST_PROPOSALS
    from studio.discover.navigation.more_button import more_button
    from studio.discover.navigation.next_link import next_element, next_elements, next_link, scripted_next
    from studio.discover.navigation.page_addresses import is_page_of
    from studio.discover.navigation.search_forms import SearchForm, search_forms
    from studio.discover.proposals import TableProposal, propose
    from studio.discover.settings import (
        HEURISTIC_NAMES,
        TYPES,
        ColumnEdit,
        DiscoverySettings,
        read_record_numbers,
        read_tag_separators,
        read_text_separators,
        write_text_separators,
    )
    from studio.discover.single_hit_layout import with_single_hit_layout
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "HEURISTIC_NAMES",
    "MOST_PROPOSALS",
    "TYPES",
    "ColumnEdit",
    "DiscoverySettings",
    "FactColumn",
    "SearchForm",
    "TableProposal",
    "apply_edits",
    "article_column",
    "fact_columns",
    "is_page_of",
    "more_button",
    "next_element",
    "next_elements",
    "next_link",
    "propose",
    "read_record_numbers",
    "read_tag_separators",
    "read_text_separators",
    "scripted_next",
    "search_forms",
    "with_single_hit_layout",
    "write_text_separators",
]
