"""Makes each request of a replayed list one task of the frontier."""

import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from http.cookiejar import CookieJar

from studio.crawl.engine.harvest import Harvester, Onward
from studio.crawl.frontier.tasks import PageResult, Task, TaskOutcome
from studio.crawl.limits import OPEN_LISTS, PAGES_AHEAD
from studio.crawl.replay.lists import ReplayedList
from studio.crawl.replay.paging import Position, positions_ahead
from studio.crawl.replay.sources import Response, number_at
from studio.crawl.replay.statuses import with_response_status
from studio.fetch import FetchError, HttpFetcher, Request, Secrets, Snapshot, cookies_for, pack
from studio.model import ListRequest, StopReason

_REFUSALS = (400, 404, 410, 416, 422)  # That a site may give for a page after its last.
_STALE_TOKEN = (401, 403, 419)
_NO_SUCH_PAGE = (404, 416)
Fetch = Callable[[Request], Snapshot]


@dataclass
class _Session:
    """What the pages of one list share in this process. A resumed run, or another worker, makes its own."""

    replayed: ReplayedList
    jar: CookieJar | None
    lock: threading.Lock = field(default_factory=threading.Lock)


class Replayer:
    """Visits the tasks of wrappers that have a request. It is thread-safe."""

    def __init__(self, harvester: Harvester, http: HttpFetcher, secrets: Secrets) -> None:
        self._harvester, self._http, self._secrets = harvester, http, secrets
        self._sessions: dict[str, _Session] = {}  # By chain.
        self._lock = threading.Lock()

    def first_page(self, task: Task, request: Request, served: Snapshot, fetch: Fetch) -> TaskOutcome:
        """The outcome of a list's start, whose page has been fetched."""
        session = self._session(task, request, served.page.url or task.url, afresh=True)
        session.replayed.check_redirect(task.url)
        session.replayed.read_tokens(Response(served.page, served.headers))
        request = replace(request, policy=request.policy.tightened()) if served.public else request
        snapshot = self._send(session, Position(), request, fetch) if session.replayed.request.url else served
        return self._outcome(replace(task, public=served.public), session, Position(), snapshot)

    def later_page(self, task: Task, request: Request, fetch: Fetch) -> TaskOutcome:
        at, session = Position(**task.position), self._session(task, request, task.referer or task.url)
        try:
            snapshot = self._send_with_fresh_tokens(session, at, request, fetch)
        except FetchError as error:
            if not self._is_past_the_end(error, session, at, request, fetch):
                raise
            return TaskOutcome(task, [PageResult(task.url, "empty")], end=StopReason.END_OF_DATA)
        return self._outcome(task, session, at, snapshot)

    def _session(self, task: Task, request: Request, address: str, afresh: bool = False) -> _Session:
        with self._lock:
            session = self._sessions.pop(task.chain, None)
            if afresh or session is None:
                asked = self._harvester.job.wrappers[task.wrapper].request or ListRequest()
                session = _Session(ReplayedList(asked, address, task.keywords, self._secrets), request.session)
            self._sessions[task.chain] = session
            if len(self._sessions) > OPEN_LISTS:
                del self._sessions[next(iter(self._sessions))]
            return session

    def _send(self, session: _Session, at: Position, request: Request, fetch: Fetch) -> Snapshot:
        replayed, cookies = session.replayed, {}
        if any(token.cookie for token in replayed.request.tokens):
            cookies = cookies_for(replayed.message(at).url, session.jar, self._http.cookies)
        return fetch(replayed.request_for(at, cookies, replace(request, session=session.jar, start=False)))

    def _send_with_fresh_tokens(self, session: _Session, at: Position, request: Request, fetch: Fetch) -> Snapshot:
        """Send the request. The list's page is read first if its tokens are unknown here, and again if refused."""
        if session.replayed.page_tokens and not session.replayed.tokens:
            self._renew(session, session.replayed.tokens, request, fetch)
        used = session.replayed.tokens
        try:
            return self._send(session, at, request, fetch)
        except FetchError as error:
            if error.status not in _STALE_TOKEN or at.after_short or session.replayed.paging.postback:
                raise
        self._renew(session, used, request, fetch)
        return self._send(session, at, request, fetch)

    def _renew(self, session: _Session, stale: dict[str, str], request: Request, fetch: Fetch) -> None:
        with session.lock:
            if session.replayed.tokens is stale:  # Otherwise another thread has just done it.
                served = fetch(replace(request, url=session.replayed.address, referer=None, session=session.jar))
                session.replayed.read_tokens(Response(served.page, served.headers))

    def _is_past_the_end(
        self, error: FetchError, session: _Session, at: Position, request: Request, fetch: Fetch
    ) -> bool:
        """Whether a refusal only says that there is no such page: after a short one, or if the next is refused too."""
        paging = session.replayed.paging
        if at.after_short:
            return error.status in _REFUSALS
        states_its_end = paging.cursors or paging.total or paging.pages or paging.more or paging.last
        if error.status not in _NO_SUCH_PAGE or states_its_end or not paging.counters or at.number == 1:
            return False
        try:
            self._send(session, replace(at, number=at.number + 1), request, fetch)
        except FetchError as further:
            return further.status == error.status
        return False

    def _outcome(self, task: Task, session: _Session, at: Position, snapshot: Snapshot) -> TaskOutcome:
        """The task's records, and the tasks of the next pages."""
        replayed, response = session.replayed, Response(snapshot.page, snapshot.headers)
        cookies = pack(session.jar) if session.jar is not None else []
        page = replayed.records_page(at, response)
        if not replayed.request.paging and page is snapshot.page:  # An ordinary page, with an ordinary next link.
            return self._harvester.harvest(task, [snapshot], cookies)
        result = self._harvester.read(task, page)
        if page is not snapshot.page:
            result = with_response_status(result, response, replayed, at)
        following = replayed.after(at, response, len(result.records) + result.dropped)
        onward = Onward(total=number_at(replayed.paging.total, response), is_whole_page=page is snapshot.page)
        if isinstance(following, StopReason):
            onward.end = following if replayed.request.paging else None
        elif result.status != "unrecognised":
            ahead = positions_ahead(replayed.paging, response, self._numbers_ahead(at))
            like = replace(task, cookies=cookies, depth=task.depth - at.number)
            onward.next_page, *onward.ahead = (_task_at(one, replayed, like) for one in (following, *ahead))
        return self._harvester.harvest(task, [replace(snapshot, page=page, result=result)], cookies, onward)

    def _numbers_ahead(self, at: Position) -> range:
        """The pages beyond the next that are queued now, so that several are under way at once."""
        options = self._harvester.job.options
        limit = min(filter(None, (options.max_pages, options.pages_each, at.number + PAGES_AHEAD + 1)))
        return range(at.number + PAGES_AHEAD if at.number else 2, limit)


def _task_at(at: Position, replayed: ReplayedList, like: Task) -> Task:
    address, depth = replayed.message(at).url, like.depth + at.number
    return replace(
        like,
        kind="page",
        url=address,
        via="next",
        referer=replayed.address,
        position=asdict(at),
        depth=depth,
        attempts=0,
    )
