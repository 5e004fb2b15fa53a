"""The frozen wrapper and its file.

Other rooms use these names, and two groups under their own: `studio.model.edits` and `studio.model.masks`.
"""

from studio.model.clue import Clue
from studio.model.codec import decode, encode
from studio.model.file import SUFFIX, dumps, from_json, loads, name_after, read, to_json
from studio.model.fingerprint import Fingerprint
from studio.model.grammar import Grammar
from studio.model.json_text import text_of
from studio.model.keywords import PLACE, MissingKeyword, is_required, keyword_names, keyword_rows, keywords_of
from studio.model.memory import Memory
from studio.model.names import file_name, name_fault, unique_name
from studio.model.options import RunOptions
from studio.model.property import Block, Mark, Property, Step, Trail, ValueType, every_property, map_properties, walk
from studio.model.ranges import count_addresses, expand
from studio.model.records import as_list, values_under
from studio.model.request import Counter, Header, ListRequest, RequestPaging, Source, Token
from studio.model.routes import (
    by_browser,
    by_request,
    for_page,
    has_learnt_request,
    in_response,
    is_only_in_response,
    on_route,
    reads_screen,
    replays,
)
from studio.model.rule import GridColumn, Parallel, Rule, SiblingRangeRule, Twin
from studio.model.search import Keyword, Search
from studio.model.sequence import Action, Browsing, Paging, Verb
from studio.model.shaping import SOURCE, file_field, finished_fields, keyword_field, own_properties, result_bucket
from studio.model.stop_reason import StopReason
from studio.model.tokens import (
    SECRET_PLACE,
    host_of,
    is_secret,
    looks_random,
    redacted,
    replace_tokens,
    request_secrets,
    secret_places,
    with_addresses,
)
from studio.model.validation import validate
from studio.model.wrapper import Wrapper

__all__ = [
    "PLACE",
    "SECRET_PLACE",
    "SOURCE",
    "SUFFIX",
    "Action",
    "Block",
    "Browsing",
    "Clue",
    "Counter",
    "Fingerprint",
    "Grammar",
    "GridColumn",
    "Header",
    "Keyword",
    "ListRequest",
    "Mark",
    "Memory",
    "MissingKeyword",
    "Paging",
    "Parallel",
    "Property",
    "RequestPaging",
    "Rule",
    "RunOptions",
    "Search",
    "SiblingRangeRule",
    "Source",
    "Step",
    "StopReason",
    "Token",
    "Trail",
    "Twin",
    "ValueType",
    "Verb",
    "Wrapper",
    "as_list",
    "by_browser",
    "by_request",
    "count_addresses",
    "decode",
    "dumps",
    "encode",
    "every_property",
    "expand",
    "file_field",
    "file_name",
    "finished_fields",
    "for_page",
    "from_json",
    "has_learnt_request",
    "host_of",
    "in_response",
    "is_only_in_response",
    "is_required",
    "is_secret",
    "keyword_field",
    "keyword_names",
    "keyword_rows",
    "keywords_of",
    "loads",
    "looks_random",
    "map_properties",
    "name_after",
    "name_fault",
    "on_route",
    "own_properties",
    "read",
    "reads_screen",
    "redacted",
    "replace_tokens",
    "replays",
    "request_secrets",
    "result_bucket",
    "secret_places",
    "text_of",
    "to_json",
    "unique_name",
    "validate",
    "values_under",
    "walk",
    "with_addresses",
]
