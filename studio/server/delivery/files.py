"""A version's records and changes as files to fetch. The header Studio-Run names the run."""

from starlette.responses import Response

from studio.datasets import change_records
from studio.server.delivery.datasets import Comparison, History
from studio.server.downloads import records_file


def latest_file(history: History, name: str, format: str) -> Response:
    version = history.version()
    response = records_file(history.store.records(version), version.bucket, format, name)
    response.headers["Studio-Run"] = version.run
    return response


def changes_file(comparison: Comparison, where: str | None, name: str, format: str) -> Response:
    changes = (change for _, change in comparison.numbered(where))
    records, bucket = change_records(changes, comparison.version.bucket, format)
    response = records_file(records, bucket, format, f"{name}-changes")
    response.headers["Studio-Run"] = comparison.version.run
    return response
