"""Pages: a user's own tokens and password, and the list of the API's operations."""

from fastapi import APIRouter, Response

from studio.server.dependencies import Id, address_of
from studio.server.pages.visit import Member, Visit

router = APIRouter()


@router.get("/account")
def account_page(visit: Member) -> Response:
    return _page(visit)


@router.post("/account/tokens")
def add_token(visit: Member) -> Response:
    return _page(visit, visit.repository.tokens.issue(visit.user, visit.text("label")))


@router.post("/account/tokens/{token_id}/revoke")
def revoke_token(visit: Member, token_id: Id) -> Response:
    visit.repository.tokens.revoke(visit.user, token_id)
    return visit.go("/account", "The token no longer works.")


@router.post("/account/password")
def change_password(visit: Member) -> Response:
    with visit.mistakes():
        visit.repository.accounts.sign_in(visit.user.name, visit.field("old"), address_of(visit.request))
        visit.repository.accounts.set_password(visit.user.id, visit.field("password"))
        visit.sign_in(visit.user)
        return visit.go("/account", "Your password is changed. Your other sessions and your tokens have ended.")
    return _page(visit)


@router.get("/reference")
def reference_page(visit: Member) -> Response:
    paths = visit.request.app.openapi()["paths"]
    groups: dict[str, list[dict[str, str]]] = {}
    for path, methods in paths.items():
        for method, operation in methods.items():
            groups.setdefault(operation["tags"][0], []).append({**operation, "path": path, "method": method})
    return visit.page("reference", groups=groups)


def _page(visit: Visit, new_token: str = "") -> Response:
    return visit.page("account", tokens=visit.repository.tokens.of(visit.user), new_token=new_token)
