"""Discovery: a page's records, its next link and its search forms, with no examples.

`proposals.py` gives the steps from pages to wrappers.
Other rooms import only the names below. Each is loaded on first use.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.discover.columns.edits import apply_edits as apply_edits
    from studio.discover.limits import MOST_PROPOSALS as MOST_PROPOSALS
    from studio.discover.navigation.next_link import next_element as next_element
    from studio.discover.navigation.next_link import next_link as next_link
    from studio.discover.navigation.next_link import scripted_next as scripted_next
    from studio.discover.navigation.search_forms import SearchForm as SearchForm
    from studio.discover.navigation.search_forms import search_forms as search_forms
    from studio.discover.proposals import TableProposal as TableProposal
    from studio.discover.proposals import propose as propose
    from studio.discover.settings import HEURISTIC_NAMES as HEURISTIC_NAMES
    from studio.discover.settings import TYPES as TYPES
    from studio.discover.settings import ColumnEdit as ColumnEdit
    from studio.discover.settings import DiscoverySettings as DiscoverySettings
    from studio.discover.settings import read_record_numbers as read_record_numbers
    from studio.discover.settings import read_tag_separators as read_tag_separators
    from studio.discover.settings import read_text_separators as read_text_separators
    from studio.discover.settings import write_text_separators as write_text_separators
    from studio.discover.single_hit_layout import with_single_hit_layout as with_single_hit_layout
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "columns.edits": ["apply_edits"],
            "limits": ["MOST_PROPOSALS"],
            "navigation.next_link": ["next_element", "next_link", "scripted_next"],
            "navigation.search_forms": ["SearchForm", "search_forms"],
            "proposals": ["TableProposal", "propose"],
            "settings": [
                "HEURISTIC_NAMES",
                "TYPES",
                "ColumnEdit",
                "DiscoverySettings",
                "read_record_numbers",
                "read_tag_separators",
                "read_text_separators",
                "write_text_separators",
            ],
            "single_hit_layout": ["with_single_hit_layout"],
        },
    )
