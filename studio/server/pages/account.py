"""Pages: a user's own tokens and password."""

from fastapi import APIRouter, Response

from studio.server.dependencies import Id, address_of
from studio.server.pages.visit import Member

router = APIRouter()
NEW_TOKEN = "studio_new_token"


@router.get("/account")
def account_page(visit: Member) -> Response:
    tokens, new_token = visit.repository.tokens.of(visit.user), visit.request.cookies.get(NEW_TOKEN, "")
    response = visit.page("account", tokens=tokens, new_token=new_token)
    response.delete_cookie(NEW_TOKEN, path="/account")
    return response


@router.post("/account/tokens")
def add_token(visit: Member) -> Response:
    """The token reaches the next page in a cookie that is used once, so that reloading makes no second one."""
    token = visit.repository.tokens.issue(visit.user, visit.text("label"), visit.number("days"))
    response, secure = visit.go("/account"), visit.request.url.scheme == "https"
    response.set_cookie(NEW_TOKEN, token, 60, path="/account", secure=secure, httponly=True, samesite="strict")
    return response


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
    return account_page(visit)
