"""Pages: the wrappers, and one wrapper's versions, sharing and secrets."""

from dataclasses import replace

from fastapi import APIRouter, Response

from studio import extract, model
from studio.errors import StudioError
from studio.repository.links import linked_names, spellings, with_linked
from studio.server import downloads
from studio.server.dependencies import Id
from studio.server.pages.home import home_page
from studio.server.pages.reference import query_example
from studio.server.pages.visit import Member, Visit

router = APIRouter()


@router.post("/wrappers")
def upload(visit: Member) -> Response:
    with visit.mistakes():
        (*linked, wrapper), omissions = _uploaded(visit)
        wrapper = replace(wrapper, name=visit.text("name") or wrapper.name)
        entry = visit.repository.wrappers.register(visit.user, wrapper, "Uploaded", *linked, confirmed=visit.confirmed)
        return visit.go(f"/wrappers/{entry.id}", f"{entry.name} is at version {entry.version}. {omissions}")
    return home_page(visit)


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
        example=query_example(visit, entry),
        stored=visit.repository.secrets.names(visit.user.id, entry.id),
    )


@router.post("/wrappers/{wrapper_id}/versions")
def upload_version(visit: Member, wrapper_id: Id) -> Response:
    visit.repository.wrappers.editable(visit.user, wrapper_id)
    with visit.mistakes():
        (*linked, wrapper), omissions = _uploaded(visit)
        wrappers, note = visit.repository.wrappers, visit.text("note") or "Uploaded"
        entry = wrappers.revise(visit.user, wrapper_id, wrapper, note, *linked, confirmed=visit.confirmed)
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
    with visit.mistakes():
        shared = bool(visit.field("shared"))
        entry = visit.repository.wrappers.change(visit.user, wrapper_id, shared=shared, confirmed=visit.confirmed)
        if entry.shared:
            return visit.go(
                f"/wrappers/{wrapper_id}", "Every account can now use it, and any wrapper that it links to."
            )
        return visit.go(f"/wrappers/{wrapper_id}", "It is now private. Other users' schedules of it are paused.")
    return wrapper_page(visit, wrapper_id)


@router.post("/wrappers/{wrapper_id}/describe")
def describe(visit: Member, wrapper_id: Id) -> Response:
    with visit.mistakes():
        name, description = visit.text("name"), visit.text("description")
        wrappers = visit.repository.wrappers
        wrappers.change(visit.user, wrapper_id, name=name, description=description, confirmed=visit.confirmed)
        return visit.go(f"/wrappers/{wrapper_id}", "It is saved.")
    return wrapper_page(visit, wrapper_id)


@router.post("/wrappers/{wrapper_id}/secrets")
def store_secret(visit: Member, wrapper_id: Id) -> Response:
    with visit.mistakes():
        visit.repository.wrappers.visible(visit.user, wrapper_id)
        value = "" if visit.field("remove") else visit.field("value")
        if not (value or visit.field("remove")):
            raise StudioError("type the secret first; nothing has changed")
        visit.service.store_secret(visit.user, wrapper_id, visit.field("name"), value)
        return visit.go(f"/wrappers/{wrapper_id}", "It is stored." if value else "It is removed.")
    return wrapper_page(visit, wrapper_id)


@router.post("/wrappers/{wrapper_id}/delete")
def delete(visit: Member, wrapper_id: Id) -> Response:
    with visit.mistakes():
        visit.service.delete(visit.user, wrapper_id, visit.confirmed)
        return visit.go("/", "The wrapper is deleted.")
    return wrapper_page(visit, wrapper_id)


def _uploaded(visit: Visit) -> tuple[list[model.Wrapper], str]:
    """The uploaded wrappers, the main one last, and what is told of them: what an import left out, and missing links.

    The main one is the first that none of the others links to.
    """
    from studio.exchange.importers.importing import import_content

    files = {spellings(name)[1]: import_content(content, name.partition(".")[0]) for name, content in visit.files()}
    if not files:
        raise StudioError("choose a wrapper file first")
    wrappers = {stem: imported.wrapper for stem, imported in files.items()}
    for wrapper in wrappers.values():
        extract.check(wrapper)
    links = {spellings(link)[1] for wrapper in wrappers.values() for link in linked_names(wrapper)}
    main = wrappers[min(wrappers, key=links.__contains__)]
    found = with_linked(main, lambda link: wrappers.get(spellings(link)[1]))
    if len(found) < len(wrappers):
        raise StudioError("upload one wrapper at a time, with only those that its clues lead to")
    missing = [
        f"It needs {link}, which is not here yet: upload both files together."
        for link in sorted(links - wrappers.keys())
        if not visit.repository.wrappers.linked(visit.user, visit.user.id, link)
    ]
    return found, " ".join([*(str(one) for imported in files.values() for one in imported.omitted), *missing])
