"""Deletes the versions that are past their time, or beyond the bound on a dataset's size."""

from studio.datasets import limits
from studio.datasets.history.database import LATEST, DatasetConnection

_DAY_SECONDS = 86400
_OF_DATASET = "WHERE owner = ? AND dataset = ?"
_ABANDONED = """SELECT owner, dataset FROM dataset_versions LEFT JOIN dataset_settings USING (owner)
    GROUP BY owner, dataset HAVING max(time) + CAST(? AS DOUBLE PRECISION) * coalesce(max(keep_days), ?) < ?"""
_SIZES = f"""SELECT version, sum(length(lines)) FROM dataset_blocks {_OF_DATASET} AND version <> {LATEST}
    GROUP BY version ORDER BY version DESC"""


def keep_days(database: DatasetConnection, owner: str) -> int:
    found = database.rows("SELECT keep_days FROM dataset_settings WHERE owner = ?", owner)
    return found[0][0] if found else limits.KEEP_DAYS


def purge(database: DatasetConnection, owner: str, now: float) -> None:
    """Trim the owner's datasets, and delete anyone's that were not run for as long as versions are kept."""
    for abandoned in database.rows(_ABANDONED, _DAY_SECONDS, limits.KEEP_DAYS, now):
        database.rows(f"DELETE FROM dataset_versions {_OF_DATASET}", *abandoned)
        database.rows(f"DELETE FROM dataset_blocks {_OF_DATASET}", *abandoned)
    expiry = now - keep_days(database, owner) * _DAY_SECONDS
    several = "SELECT dataset FROM dataset_versions WHERE owner = ? GROUP BY dataset HAVING count(*) > 2"
    for (dataset,) in database.rows(several, owner):
        _trim(database, (owner, dataset), expiry)


def _trim(database: DatasetConnection, dataset: tuple[str, str], expiry: float) -> None:
    versions = database.rows(f"SELECT number, time FROM dataset_versions {_OF_DATASET} ORDER BY number DESC", *dataset)
    sizes = dict(database.rows(_SIZES, *dataset))
    oldest, total = versions[1][0], sizes.get(versions[0][0], 0)
    for number, time in versions[2:]:
        total += sizes.get(oldest, 0)  # These differences lead back to the next version.
        if time < expiry or total > limits.DIFFERENCES_BYTES:
            break
        oldest = number
    database.rows(f"DELETE FROM dataset_versions {_OF_DATASET} AND number < ?", *dataset, oldest)
    database.rows(f"DELETE FROM dataset_blocks {_OF_DATASET} AND version BETWEEN 1 AND ?", *dataset, oldest)
