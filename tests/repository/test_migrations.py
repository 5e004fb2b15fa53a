import sqlalchemy as sa
from alembic import command

from studio.crawl import Cause
from studio.repository.database import migration_config
from studio.repository.repository import Repository

LIMIT = "the limit of 2 pages was reached, and the site has more"
RUNS = [  # What the first schema holds of a run, and the causes that it stands for.
    ({}, set()),
    ({"failures": 3}, {Cause.UNREAD_PAGES}),
    ({"message": LIMIT, "max_pages": 2}, set()),
    ({"message": LIMIT}, {Cause.SERVER_LIMIT}),
    ({"message": "the query's limit of 30 s was reached", "max_pages": 2}, {Cause.SERVER_LIMIT}),
    ({"state": "cancelled"}, {Cause.STOPPED}),
]


def insert(connection, name, **values):
    """Add a row, with a blank value in each other column that needs one."""
    table = sa.Table(name, sa.MetaData(), autoload_with=connection)
    needed = (column for column in table.columns if not column.nullable)
    blank = {one.name: {} if isinstance(one.type, sa.JSON) else one.type.python_type() for one in needed}
    connection.execute(table.insert().values(blank | values))


def test_runs_of_the_first_schema_get_their_outcomes(url):
    repository = Repository(url, "key")
    with repository.database.engine.begin() as connection:
        command.upgrade(migration_config(connection), "0001")
        insert(connection, "users", id=1)
        insert(connection, "wrappers", id=1, owner_id=1)
        for number, (columns, _) in enumerate(RUNS, 1):
            insert(connection, "runs", id=number, user_id=1, wrapper_id=1, records=7, **{"state": "done"} | columns)
    repository.database.migrate()
    runs = [repository.claims.run(number) for number in range(1, len(RUNS) + 1)]
    repository.database.close()
    assert [(run.records, run.outcome.causes) for run in runs] == [(7, causes) for _, causes in RUNS]
    statuses = ["complete", "incomplete", "complete", "incomplete", "incomplete", "cancelled"]
    assert [run.status for run in runs] == statuses
