"""Pages: a wrapper's verdict, scores and verification rules, and the repairs to accept."""

from typing import Any

from fastapi import APIRouter, Response

from studio.notices import NoticeSettings
from studio.server.dependencies import Id
from studio.server.pages.charts import charts_of
from studio.server.pages.visit import Member, Visit
from studio.verify import ALL, DEFAULTS, HELP, TESTS, rule_sentences

router = APIRouter()


@router.get("/wrappers/{wrapper_id}/health")
def health_page(visit: Member, wrapper_id: Id) -> Response:
    entry = visit.repository.wrappers.editable(visit.user, wrapper_id)
    verdict, runs = visit.service.health(entry)
    checks = visit.repository.runs.of(visit.user, wrapper_id=entry.id, origin="check", limit=1)
    return visit.page(
        "health",
        entry=entry,
        verdict=verdict,
        charts=charts_of(runs),
        scored=runs,
        check=checks[0] if checks else None,
        reviewing=visit.repository.observations.under_way(entry.id),
        repairs=visit.repository.repairs.of(visit.user, wrapper_id=entry.id, version=entry.version),
        **rules_form(visit, str(entry.id)),
    )


@router.post("/wrappers/{wrapper_id}/health/rules")
def save_rules(visit: Member, wrapper_id: Id) -> Response:
    entry = visit.repository.wrappers.editable(visit.user, wrapper_id)
    with visit.mistakes():
        save_rules_form(visit, str(entry.id))
        return visit.go(f"/wrappers/{wrapper_id}/health", "The rules are saved.")
    return health_page(visit, wrapper_id)


@router.post("/wrappers/{wrapper_id}/health/check")
def check(visit: Member, wrapper_id: Id) -> Response:
    with visit.mistakes():
        visit.service.check(visit.user, wrapper_id)
        return visit.go(f"/wrappers/{wrapper_id}/health")
    return health_page(visit, wrapper_id)


@router.post("/wrappers/{wrapper_id}/health/normal")
def accept_as_normal(visit: Member, wrapper_id: Id) -> Response:
    with visit.mistakes():
        visit.service.accept_as_normal(visit.user, wrapper_id)
        return visit.go(f"/wrappers/{wrapper_id}/health", "Later runs are compared with the latest one.")
    return health_page(visit, wrapper_id)


@router.get("/repairs")
def repairs_page(visit: Member) -> Response:
    return visit.page("repairs", repairs=visit.repository.repairs.of(visit.user))


@router.get("/repairs/{repair_id}")
def repair_page(visit: Member, repair_id: Id) -> Response:
    return visit.page("repair", repair=visit.repository.repairs.get(visit.user, repair_id))


@router.post("/repairs/{repair_id}/accept")
def accept(visit: Member, repair_id: Id) -> Response:
    with visit.mistakes():
        entry = visit.service.accept_repair(visit.user, repair_id).entry
        return visit.go(f"/wrappers/{entry.id}", f"The repair is version {entry.version}. Earlier versions are kept.")
    return repair_page(visit, repair_id)


@router.post("/repairs/{repair_id}/options/{number}")
def choose(visit: Member, repair_id: Id, number: Id) -> Response:
    with visit.mistakes():
        visit.repository.repairs.choose(visit.user, repair_id, visit.field("name"), number)
        return visit.go(f"/repairs/{repair_id}", "The proposal now has those values. Accept it to use them.")
    return repair_page(visit, repair_id)


@router.post("/repairs/{repair_id}/reject")
def reject(visit: Member, repair_id: Id) -> Response:
    visit.repository.repairs.reject(visit.user, repair_id)
    return visit.go("/repairs", "The wrapper stays as it was.")


def rules_form(visit: Visit, key: str) -> dict[str, Any]:
    """The server's own addresses for notices are not shown to the owners of wrappers."""
    history = visit.service.history
    general = {} if key == ALL else history.configured(ALL) | {"email": "", "webhook": ""}
    tests = {name: (test.__doc__ or "").partition("\n")[0] for name, test in TESTS.items()}
    own, inherited = history.configured(key), DEFAULTS | general
    if "webhook" in own:
        own["webhook"] = NoticeSettings(webhook=own["webhook"]).shown().webhook
    sentences = rule_sentences((inherited | own)["rules"])
    return {"own": own, "inherited": inherited, "help": HELP, "tests": tests, "rule_sentences": sentences}


def save_rules_form(visit: Visit, key: str) -> None:
    """Rules that were left as shown are not stored, so they go on following the default."""
    typed = {name: visit.field(name).replace("\0", "") for name in DEFAULTS}
    if typed["rules"].strip() == rules_form(visit, key)["inherited"]["rules"]:
        typed["rules"] = ""
    kept = NoticeSettings(webhook=visit.service.history.configured(key).get("webhook", ""))
    given = NoticeSettings(webhook=typed["webhook"].strip()).restored(kept)
    given.check()
    visit.service.history.configure(key, typed | {"webhook": given.webhook})
