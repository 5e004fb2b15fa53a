"""Pages: the wrappers, and one wrapper's versions, sharing and secrets."""

from fastapi import APIRouter, Response
from starlette.datastructures import UploadFile

from studio import extract, model
from studio.errors import StudioError
from studio.server import downloads
from studio.server.dependencies import Id
from studio.server.pages.visit import Member, Visit

router = APIRouter()


@router.get("/")
def wrappers_page(visit: Member, q: str = "") -> Response:
    repairs = visit.repository.repairs.of(visit.user, state="proposed")
    return visit.page("wrappers", entries=visit.repository.wrappers.search(visit.user, q), q=q, repairs=repairs)


@router.post("/wrappers")
def upload(visit: Member) -> Response:
    with visit.mistakes():
        wrapper, omissions = _uploaded(visit)
        entry = visit.repository.wrappers.register(visit.user, wrapper, "Uploaded")
        return visit.go(f"/wrappers/{entry.id}", f"{entry.name} is at version {entry.version}. {omissions}")
    return wrappers_page(visit)


@router.get("/wrappers/{wrapper_id}")
def wrapper_page(visit: Member, wrapper_id: Id) -> Response:
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    wrapper = visit.repository.versions.wrapper(entry.id, entry.version)
    return visit.page(
        "wrapper",
        entry=entry,
        wrapper=wrapper,
        properties=list(model.walk(wrapper.buckets)),
        versions=visit.repository.versions.of(entry.id),
        repairs=visit.repository.repairs.of(visit.user, wrapper_id=entry.id, version=entry.version),
        inputs=visit.service.inputs_of(entry),
        stored=visit.repository.secrets.names(visit.user.id, entry.id),
    )


@router.post("/wrappers/{wrapper_id}/versions")
def upload_version(visit: Member, wrapper_id: Id) -> Response:
    visit.repository.wrappers.editable(visit.user, wrapper_id)
    with visit.mistakes():
        wrapper, omissions = _uploaded(visit)
        entry = visit.repository.wrappers.revise(visit.user, wrapper_id, wrapper, visit.text("note") or "Uploaded")
        return visit.go(f"/wrappers/{entry.id}", f"{entry.name} is at version {entry.version}. {omissions}")
    return wrapper_page(visit, wrapper_id)


@router.get("/wrappers/{wrapper_id}/versions/{number}")
def download(visit: Member, wrapper_id: Id, number: Id) -> Response:
    return downloads.wrapper_file(visit.service.wrapper(visit.user, wrapper_id, number))


@router.get("/wrappers/{wrapper_id}/versions/{number}/rules")
def download_rules(visit: Member, wrapper_id: Id, number: Id) -> Response:
    return downloads.rule_files(visit.service.wrapper(visit.user, wrapper_id, number))


@router.get("/wrappers/{wrapper_id}/versions/{number}/diff")
def diff_page(visit: Member, wrapper_id: Id, number: Id, old: int = 0) -> Response:
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    old = old if 0 < old <= entry.version else max(number - 1, 1)
    lines = visit.service.diff(visit.user, wrapper_id, old, number)
    return visit.page("diff", entry=entry, old=old, new=number, lines=lines[2:])


@router.post("/wrappers/{wrapper_id}/versions/{number}/rollback")
def roll_back(visit: Member, wrapper_id: Id, number: Id) -> Response:
    entry = visit.repository.wrappers.roll_back(visit.user, wrapper_id, number)
    return visit.go(f"/wrappers/{wrapper_id}", f"Version {entry.version} has the rules of version {number}.")


@router.post("/wrappers/{wrapper_id}/share")
def share(visit: Member, wrapper_id: Id) -> Response:
    entry = visit.repository.wrappers.share(visit.user, wrapper_id, bool(visit.field("shared")))
    notice = "Every account can now use it." if entry.shared else "It is now private."
    return visit.go(f"/wrappers/{wrapper_id}", notice)


@router.post("/wrappers/{wrapper_id}/secrets")
def store_secret(visit: Member, wrapper_id: Id) -> Response:
    with visit.mistakes():
        visit.service.store_secret(visit.user, wrapper_id, visit.field("name"), visit.field("value"))
        return visit.go(f"/wrappers/{wrapper_id}", "It is stored." if visit.field("value") else "It is removed.")
    return wrapper_page(visit, wrapper_id)


@router.post("/wrappers/{wrapper_id}/delete")
def delete(visit: Member, wrapper_id: Id) -> Response:
    visit.service.delete(visit.user, wrapper_id)
    return visit.go("/", "The wrapper is deleted.")


def _uploaded(visit: Visit) -> tuple[model.Wrapper, str]:
    """Other tools' files are imported, and what could not be carried over is told."""
    from studio.exchange.importers.importing import import_content

    file = visit.form.get("file")
    if not isinstance(file, UploadFile) or not file.filename:
        raise StudioError("choose a wrapper file first")
    imported = import_content(file.file.read(), file.filename.partition(".")[0])
    extract.check(imported.wrapper)
    return imported.wrapper, " ".join(map(str, imported.omitted))
