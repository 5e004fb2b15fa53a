"""Replays the request by which a page's script gets its list. docs/requests.md describes it for users.

fields.py names the places in a request, and sources.py reads single values from a response. paging.py decides
what follows a page, with postback.py for ASP.NET. lists.py joins these for one list and does no I/O, so that exported
code carries it. replayer.py makes each request a task of the frontier.
"""

from studio.crawl.replay.fields import Message, fields_of, name_of, with_field, without_parameter
from studio.crawl.replay.lists import ReplayedList
from studio.crawl.replay.paging import Position
from studio.crawl.replay.postback import postback_control
from studio.crawl.replay.safety import only_reads
from studio.crawl.replay.sources import Response, flag_at, number_at, records_page, value_at
from studio.crawl.replay.statuses import with_response_status

__all__ = [
    "Message",
    "Position",
    "ReplayedList",
    "Response",
    "fields_of",
    "flag_at",
    "name_of",
    "number_at",
    "only_reads",
    "postback_control",
    "records_page",
    "value_at",
    "with_field",
    "with_response_status",
    "without_parameter",
]
