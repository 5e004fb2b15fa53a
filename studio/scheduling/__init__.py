"""When a schedule is due, for the server and for the window's watched sites. A schedule is a cron expression."""

from studio.scheduling.cron import in_words, next_time
from studio.scheduling.timing import cron_of, picked

__all__ = ["cron_of", "in_words", "next_time", "picked"]
