"""The frontier's tables, in SQL that SQLite and PostgreSQL share."""

from studio.crawl.frontier.database import Database, FrontierError

VERSION = 2
WAITING, DONE, FAILED, SKIPPED = range(4)
_TABLES = (
    """CREATE TABLE ledger_runs (
        id TEXT PRIMARY KEY, job TEXT NOT NULL, started DOUBLE PRECISION NOT NULL, summary TEXT)""",
    # `due` is when a task may be claimed: after its back-off, or when its worker's lease has run out.
    # `start` is the place of a task with which the run starts; `repeat` stands for a page's chain and records.
    """CREATE TABLE ledger_tasks (
        run TEXT NOT NULL, key TEXT NOT NULL, task TEXT NOT NULL, start BIGINT,
        later INTEGER NOT NULL, seed BIGINT NOT NULL, depth INTEGER NOT NULL, place INTEGER NOT NULL,
        state INTEGER NOT NULL DEFAULT 0, due DOUBLE PRECISION NOT NULL DEFAULT 0,
        attempts INTEGER NOT NULL DEFAULT 0, claims INTEGER NOT NULL DEFAULT 0,
        repeat TEXT, outcome TEXT, PRIMARY KEY (run, key))""",
    "CREATE INDEX ledger_queue ON ledger_tasks (run, state, later, seed, depth, place)",
    "CREATE INDEX ledger_starts ON ledger_tasks (run, start) WHERE start IS NOT NULL",
    "CREATE INDEX ledger_repeats ON ledger_tasks (run, repeat) WHERE repeat IS NOT NULL",
)


def prepare(database: Database) -> None:
    """Make the tables, or bring them to this version."""
    with database.transaction("schema"):
        found = database.make_tables("ledger_version", VERSION, _TABLES)
        if found == 1:
            from studio.crawl.frontier.migration import migrate_from_version_1

            migrate_from_version_1(database)
    if found > VERSION:
        raise FrontierError(f"the run's state has version {found}, but this Wrapper Studio reads {VERSION}")
