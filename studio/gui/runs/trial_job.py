"""The job that the open wrapper would make, for checking settings against."""

from pathlib import Path

from studio.crawl import Job, plan_job
from studio.model import Wrapper, keywords_of


def trial_job(wrapper: Wrapper, path: Path | None) -> Job:
    """Plan a run of the wrapper that is saved at `path`, with a stand-in for each keyword."""
    keywords = {keyword.name: "x" for keyword in keywords_of(wrapper)}
    return plan_job(wrapper, keywords=[keywords] if keywords else [], folder=path and path.parent)
