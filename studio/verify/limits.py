"""The bounds on verification and repair."""

from studio.limits import MEGABYTE

HISTORY_BYTES = 64 * MEGABYTE  # All stored runs together; the oldest go first.
HISTORY_RUNS = 500  # Stored runs of one wrapper.
RUN_RECORDS = 200  # Records stored of one run, evenly spread over it.
RUN_BYTES = MEGABYTE // 4  # The stored records of one run.
QUERY_CHARACTERS = 4000  # A longer query is stored cut, with a digest of the whole.
SETTING_CHARACTERS = 2000  # One verification setting.
RULE_RUNS = 20  # The most runs that one rule can look back over.
NOTICE_SECONDS = 20  # Waiting for a mail server or a webhook.
REPAIR_ELEMENTS = 20_000  # Elements of a page in which values are sought; of a record, a twentieth of that.
REPAIR_RECORDS = 300  # Records of a list that are studied; the new rules then cover all.
REPAIR_VALUE = 200  # Elements inside the largest value that repair considers.
REPAIR_DEPTH = 80  # Levels below a page or a record in which values are sought.
