"""What a page says in place of its content: sign in, not found, no results."""

import re
from collections import Counter
from collections.abc import Iterable

from studio.page import UNSEEN, Element, Page, Text, visible_text

_SHORT = 80  # A notice is a heading of a few words.
_LINKS = 3  # So many like records with links are a list.
_CHROME = "nav, header, footer, aside, [role=navigation], [role=banner], [role=contentinfo]"
_HIDDEN = "[hidden], [aria-hidden=true], [style*='display:none'], [style*='display: none'], .hidden, .hide, .d-none"
_LOGIN = (
    r"\W*(?:please |you must |member |user |customer )?(?:(?:sign|log)[ -]?(?:in|on)\b|authenticat|anmeld|einloggen"
    r"|connexion|se connecter|iniciar sesi|accedi\b|entrar$|inloggen|zaloguj|вход\b|войти|登录|ログイン|로그인)"
    r"|.*session (?:has )?(?:expired|timed out)"
)
_ERROR = (
    r"^\W*(?:(?:http )?(?:error )?(?:40[0-9]|410|429|50[0-4])\W*(?:$|error)"
    r"|(?:error|fehler|erreur|errore|ошибка)\W*\d*$"
    r"|(?:wh)?oops\b|sorry\W*(?:$|we\b|th)|forbidden\W*$|blocked\W*$|unauthori[sz]ed\W*$|maintenance\W*$)"
    r"|not (?:be )?found|(?:cannot|can.t|could not|couldn.t) (?:be found|find (?:that|the|this) page)|access denied"
    r"|403 forbidden|(?:server|application|unexpected) error|error (?:has )?occurred|went wrong|bad (?:gateway|request)"
    r"|gateway time|(?:service|temporarily) unavailable|too many requests"
    r"|rate limit|(?:for|under|scheduled) maintenance"
    r"|page (?:does not|doesn.t) exist|no longer (?:available|exists)|be (?:right )?back|been blocked|just a moment"
    r"|attention required|checking your browser|are you (?:a )?(?:human|robot)|you are (?:a )?human|captcha|robot check"
    r"|verify (?:your identity|that you|you are)|unusual traffic|^\W*security check\W*$"
    r"|nicht gefunden|introuvable|non trouv|n[oã]o? encontrad|non trovat|niet gevonden|не найдена|見つかりません|不存在"
)
_NO_RESULTS = (
    r"\b(?:no|zero|0) (?:\w+ ){0,2}(?:results?|matches|hits|found)\b|\b(?:no|0) \w+ (?:\w+ )?(?:match|yet\b|to show)"
    r"|\bno (?:data|records|entries|items|products|posts|orders|rows)\b|\b(?:list|cart|basket) is empty"
    r"|nothing (?:was )?(?:found|match|here|to (?:show|display|see))"
    r"|(?:not|n.t) (?:match|find|return) any|found (?:no|0|nothing)\b"
    r"|(?<![\d.,])0 (?:items|products|records|entries|treffer|ergebnisse|résultat|resultado)"
    r"|keine (?:\w+ )?(?:treffer|ergebnisse|gefunden)|nichts gefunden|aucun (?:résultat|produit|article)"
    r"|sin resultados|no se (?:han )?encontr|nessun risultato|nenhum resultado|geen resultaten|brak wyników"
    r"|ничего не найдено|没有找到|見つかりませんでした|검색 ?결과가 없"
)


def barrier(page: Page) -> str | None:
    """What the page is, where its title or first heading says that it stands in for the one asked for."""
    headings = [page.document.select_one("h1") or page.document.select_one("h2, h3")]
    said = [text for text in (page.title, *map(visible_text, filter(None, headings))) if 0 < len(text) <= _SHORT]
    if any(re.match(_LOGIN, text, re.IGNORECASE) for text in said) or _is_mostly_a_login_form(page):
        return "a login page"
    errors = [text for text in said if re.search(_ERROR, text, re.IGNORECASE)]
    return "an error page" if not all(map(means_no_results, errors)) else None


def asks_for_password(page: Page, texts: Iterable[str]) -> bool:
    """One of these texts says to sign in, and the page is little but the form for that."""
    said = any(len(text) <= _SHORT and re.match(_LOGIN, text, re.IGNORECASE) for text in texts)
    return said and _is_mostly_a_login_form(page)


def _is_mostly_a_login_form(page: Page) -> bool:
    """Many sites have a small login box on every page."""
    field = page.document.select_one("input[type=password]")
    if field is None or field.closest(_CHROME):
        return False
    form = field.closest("form")
    around = len(visible_text(page.document)) - (len(visible_text(form)) if form else 0)
    return around <= _SHORT and all(item.closest("form") for item in page.document.select("td, li"))


def means_no_results(text: str) -> bool:
    return len(text) <= 2 * _SHORT and re.search(_NO_RESULTS, text, re.IGNORECASE) is not None


def says_no_results(page: Page) -> bool:
    """The page shows such a text, and no list: some keep the text ready beside their results."""
    phrase = re.compile(_NO_RESULTS, re.IGNORECASE)
    holders = (node.parent for node in page.document.descendants if isinstance(node, Text) and phrase.search(node.data))
    shown = (one for one in holders if isinstance(one, Element) and one.tag not in UNSEEN)
    return any(not one.closest(f"{_HIDDEN}, nav, footer, a") for one in shown) and not _has_records(page)


def _has_records(page: Page) -> bool:
    """Like siblings that each hold a link and more, outside the site's own menus."""
    holders = page.document.select(":has(a[href])")
    rich = (one for one in holders if sum(1 for _ in one.stripped_strings) > 1 and not one.closest(_CHROME))
    return max(Counter((one.parent, one.tag, one.attr("class")) for one in rich).values(), default=0) >= _LINKS
