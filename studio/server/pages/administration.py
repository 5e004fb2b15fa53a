"""Pages: what only an administrator sees."""

from fastapi import APIRouter, Response
from pydantic import ValidationError

from studio.errors import StudioError
from studio.repository.policy import Policy
from studio.repository.workers import SILENT_SECONDS
from studio.server.dependencies import Id
from studio.server.pages.health import rules_form, save_rules_form
from studio.server.pages.visit import Administrator
from studio.server.refusals import in_a_sentence
from studio.verify import ALL

router = APIRouter(prefix="/admin")


@router.get("/users")
def users_page(visit: Administrator) -> Response:
    return visit.page("users", users=visit.repository.accounts.all(), policy=visit.repository.policies.current())


@router.post("/users")
def add_user(visit: Administrator) -> Response:
    with visit.mistakes():
        name, password = visit.field("name"), visit.field("password")
        user = visit.repository.accounts.create(name, password, admin=bool(visit.field("admin")))
        return visit.go("/admin/users", f"{user.name} can now sign in.")
    return users_page(visit)


@router.post("/users/{user_id}")
def change_user(visit: Administrator, user_id: Id) -> Response:
    with visit.mistakes():
        admin, active = bool(visit.field("admin")), bool(visit.field("active"))
        visit.repository.accounts.change(user_id, admin=admin, active=active, password=visit.field("password"))
        return visit.go("/admin/users", "The account is changed.")
    return users_page(visit)


@router.post("/users/{user_id}/delete")
def delete_user(visit: Administrator, user_id: Id) -> Response:
    with visit.mistakes():
        visit.service.delete_user(user_id, visit.confirmed)
        return visit.go("/admin/users", "The account is deleted.")
    return users_page(visit)


@router.get("/workers")
def workers_page(visit: Administrator) -> Response:
    workers, queues = visit.repository.workers.all(), visit.service.dispatcher.queue_lengths()
    return visit.page("workers", workers=workers, queues=queues, silent=SILENT_SECONDS, settings=visit.service.settings)


@router.get("/browsers")
def browsers_page(visit: Administrator) -> Response:
    pools = [worker for worker in visit.repository.workers.all() if worker.pool]
    return visit.page("browsers", pools=pools, silent=SILENT_SECONDS)


@router.get("/verification")
def verification_page(visit: Administrator) -> Response:
    entries = visit.repository.wrappers.search(visit.user)
    return visit.page("verification", entries=entries, size=visit.service.history.size(), **rules_form(visit, ALL))


@router.post("/verification")
def save_verification(visit: Administrator) -> Response:
    with visit.mistakes():
        save_rules_form(visit, ALL)
        return visit.go("/admin/verification", "The rules are saved.")
    return verification_page(visit)


@router.get("/settings")
def settings_page(visit: Administrator) -> Response:
    return visit.page("settings", policy=visit.repository.policies.current(), fields=Policy.model_fields)


@router.post("/settings")
def save_settings(visit: Administrator) -> Response:
    typed: dict[str, object] = {name: visit.field(name) for name in Policy.model_fields if name in visit.form}
    with visit.mistakes():
        try:
            visit.repository.policies.change(**typed | {"sign_up": bool(visit.field("sign_up"))})
        except ValidationError as error:
            named = [one | {"loc": [Policy.model_fields[str(one["loc"][0])].title]} for one in error.errors()]
            raise StudioError(in_a_sentence(named)) from None
        return visit.go("/admin/settings", "The settings are saved. Runs that start from now on use them.")
    return settings_page(visit)
