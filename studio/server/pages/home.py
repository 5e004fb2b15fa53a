"""Pages: every wrapper with its latest data, and the ways to add one."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Response

from studio import model, output
from studio.server.pages.visit import Member, kept_file

router = APIRouter()


@router.get("/")
def home_page(visit: Member, q: str = "") -> Response:
    repository, user = visit.repository, visit.user
    latest = repository.runs.latest_of_each(user)
    return visit.page(
        "home",
        entries=repository.wrappers.search(user, q),
        q=q,
        latest=latest,
        versions={key: visit.service.datasets.of(user.id, key).versions(limit=1) for key in latest},
        repairs={repair.wrapper_id: repair for repair in repository.repairs.of(user, state="proposed")},
        paused=[one for one in repository.schedules.of(user) if one.remark and one.user_id == user.id],
    )


@router.post("/sample")
def add_sample(visit: Member) -> Response:
    with visit.mistakes():
        return visit.go(f"/runs/{visit.service.add_sample(visit.user).id}")
    return home_page(visit)


@router.post("/discover")
def discover(visit: Member) -> Response:
    with visit.mistakes():
        address = visit.text("url")
        wrapper, records = visit.service.discover(visit.user, address if "://" in address else f"https://{address}")
        bucket = wrapper.buckets[0]
        return visit.page(
            "discovered",
            wrapper=wrapper,
            name=(urlsplit(wrapper.start[0]).hostname or "").removeprefix("www."),
            fields=kept_file("discovered.json", model.dumps(wrapper)),
            columns=output.columns(bucket),
            rows=list(output.flat_rows(records, bucket)),
        )
    return home_page(visit)
