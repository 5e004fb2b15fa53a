"""What sites say in place of their content, as regular expressions over text in lower case.

They are kept as text and compiled on first use, since most runs need few of them.
"""

# Headings. Each must match a whole heading, or a whole part of a title such as "Sign in | Shop".
LOGIN_HEADING = (
    r"(?:please |you must |(?:member|user|customer|account|secure)s? )?(?:sign|log)[ -]?(?:in|on)"
    r"(?: (?:required|page|here|first|(?:or|/|&) .*|(?:to|with) (?:your |continue|view|see|access).*))?"
    r"|authentication(?: is)? (?:required|needed|failed)|(?:your )?session (?:has |is )?(?:expired|timed out|timeout)"
    r"|(?:bitte )?(?:anmelden|einloggen)|anmeldung erforderlich|sitzung (?:ist )?abgelaufen|se connecter|connectez-vous"
    r"|identifiez-vous|session expirée|inici(?:ar?|o de|e) ses(?:ión|são)|fazer login|accedi|inloggen|zaloguj(?: się)?"
    r"|logowanie|logga in|войти|авторизация|(?:请|用户)?登[录錄入]|ログイン|로그인"
)
LOGIN_HINT = r"(?:sign|log)[ -]?(?:in|on) (?:to|with) .*|\w+ login|authenticat(?:e|ion)|anmeldung|connexion|entrar|вход"
CONSENT_HEADING = (
    r"before you continue to .*|we (?:value|care about|respect) your privacy|your privacy(?: choices| matters.*)?"
    r"|(?:cookie|privacy) (?:consent|settings|preferences|choices|wall)|consent required|(?:we|this \w+) uses? cookies"
    r"|(?:please )?accept (?:our )?cookies.*|age verification|are you (?:over )?(?:18|21).*|bevor sie (?:zu .* )?\w+"
    r"|(?:cookie|datenschutz)-?einstellungen|wir verwenden cookies|avant (?:de continuer|d.accéder).*"
    r"|nous (?:utilisons des cookies|respectons votre vie privée)|antes de (?:continuar|ir a .*)|prima di continuare.*"
)
CONSENT_HINT = r"before you continue|consent|cookies|privacy|einwilligung|zustimmung|consentement|consentimiento"
CHALLENGE_HEADING = (
    r"checking (?:your browser|if the site).*|are you (?:a )?robot|(?:robot|bot|human) (?:check|verification)"
    r"|(?:please )?(?:verify|confirm|prove) (?:your identity|(?:that )?you.{1,3}re (?:a |not a )?(?:human|robot|bot))"
    r"|(?:re|h)?captcha(?: \w+)?|unusual traffic.*|pardon our interruption|ddos[- ](?:guard|protection).*"
    r"|(?:sorry, )?you(?: have|.ve) been blocked|access to this page has been denied|sind sie ein (?:mensch|roboter)"
    r"|[êe]tes-vous un (?:humain|robot)|вы не робот|人机验证|安全验证"
)
CHALLENGE_HINT = r"just a moment|attention required|security check|one more step|are you (?:a )?human|blocked"
_THING = r"(?:page|file|product|item|article|listing|post|record|resource|document|content|job|ad|offer|url)"
_GONE = (
    r"(?:(?:was |is )?not (?:be )?found|(?:cannot|can.t|could not|couldn.t) be found|(?:does not|doesn.t) exist"
    r"|(?:is )?no longer (?:available|exists)|has been (?:removed|deleted))"
)
_SORRY = r"(?:(?:(?:wh)?oops|(?:we.re )?sorry|uh.oh)\W+)?"
NOT_FOUND_HEADING = (
    rf"{_SORRY}(?:(?:http )?error\W*)?(?:4(?:04|10)\W*(?:error\W*)?)?(?:(?:the|this|that) )?{_THING}"
    rf"(?: you.{{5,25}}?)? {_GONE}(?:\W*404)?|(?:http )?(?:error\W*)?404\W*(?:not found|error(?: page)?)"
    rf"|(?:http|error|fehler|erreur|errore|erro|ошибка)\W*4(?:04|10)|not found\W*404"
    rf"|{_SORRY}we (?:cannot|can.t|could not|couldn.t) find (?:that|the|this) {_THING}.*"
    r"|(?:404\W*)?(?:(?:\w+ ){1,3}(?:nicht gefunden|introuvable|non trouvée?|n[oã]o? encontrad[ao]|non trovat[ao]"
    r"|niet gevonden|не найден[ао]?)"
    r"|nie znaleziono strony|.{0,12}(?:ページが見つかりません|页面不存在|页面未找到).{0,4})"
)
NOT_FOUND_HINT = r"404|410|not found|no longer available|nicht gefunden|introuvable"
_HTTP_ERROR = (
    r"(?:internal )?server error|bad (?:gateway|request)|gateway time-?out|too many requests"
    r"|service (?:is )?(?:temporarily )?unavailable"
)
ERROR_HEADING = (
    rf"(?:http )?(?:error\W*)?(?:[45]\d\d\W*)?(?:{_HTTP_ERROR})|[45]\d\d\W*(?:error|forbidden|unauthori[sz]ed)"
    r"|(?:http|error|fehler|erreur|errore|ошибка)\W*[45]\d\d(?:\W.*)?|(?:application|unexpected|database|runtime) error"
    rf"|{_SORRY}an? (?:\w+ )?error (?:has )?occurred.*|(?:(?:wh)?oops|sorry)\W+something went wrong|rate limit.*"
    r"|(?:site |website )?(?:is )?(?:down for|under|scheduled) maintenance|server error in .*|temporarily unavailable"
)
ERROR_HINT = (
    r"error|fehler|erreur|errore|ошибка|40[0-9]|429|50[0-4]|(?:wh)?oops|sorry|forbidden|unauthori[sz]ed|maintenance"
    r"|access denied|something went wrong|we.ll be (?:right )?back(?: soon)?|zugriff verweigert|accès refusé"
)

# Sentences. Each is searched for in a short line of text.
LOGIN_SENTENCE = (
    r"session (?:has |is |was )?(?:expired|timed out|invalid|no longer valid)|(?:been|were|are) (?:logged|signed) out"
    r"|(?:sign|log) ?in (?:again|to continue|to (?:view|see|access) this)"
    r"|must be (?:logged|signed) in to (?:view|see|acc)"
    r"|sitzung (?:ist )?abgelaufen|session (?:a )?expiré|sesión (?:ha )?(?:expirad|caducad)|sessão expir"
    r"|sessione (?:è )?scaduta|sessie (?:is )?verlopen|sesja wygasła|сессия истекла|会话已?过期|登录已?(?:过期|超时)"
    r"|セッション.{0,8}(?:切れ|タイムアウト)|세션이 만료"
)
CHALLENGE_SENTENCE = (
    r"checking your browser|(?:verify(?:ing)?|confirm|prove|sure) (?:that )?you.{1,3}re (?:a "
    r"|not a )?(?:human|robot|bot)"
    r"|unusual traffic|enable javascript and cookies|(?:complete|solve) the (?:captcha|security check)"
    r"|you(?: have|.ve) been blocked"
)
NOT_FOUND_SENTENCE = (
    rf"\b(?:the|this|that|requested) {_THING}(?: you.{{5,25}}?)? {_GONE}|\bpage not found"
    rf"|(?:cannot|can.t|could not|couldn.t) find (?:that|the|this) {_THING}|seite (?:\w+ ){{0,2}}nicht gefunden"
    r"|page (?:\w+ ){0,2}introuvable|página n[oã]o? encontrada|страница не найдена"
)
ERROR_SENTENCE = (
    rf"something(?: has|.s)? (?:went|gone) wrong|{_HTTP_ERROR}|error (?:has )?occurr?ed|^\W*error\b\W*(?:$|[:\d])"
    r"|(?:application|unexpected|database|network|connection|sql|fatal|system) error|error (?:while )?\w+ing\b"
    r"|(?:failed|unable) to (?:load|fetch|retrieve|connect|process|complete|get)"
    r"|(?:request|search|query) (?:failed|timed out)"
    r"|(?:could not|couldn.t|cannot|can.t) (?:be )?(?:load|fetch|retriev|connect)|try again (?:later|in a)|rate limit"
    r"|there (?:was|is|has been) (?:a problem|an error)"
    r"|(?:site|page|search|results|data|database) (?:is |are )?(?:temporarily|currently) unavailable"
    r"|access (?:is )?denied"
    r"|(?:not|n.t) have permission|(?:for|under|undergoing) maintenance|technical (?:difficult|problem|issue)"
    r"|fehler (?:ist )?aufgetreten|schief ?ge(?:laufen|gangen)"
    r"|nicht geladen werden|erreur (?:est survenue|s.est produite)"
    r"|(?:producido|ocurrido|ocurrió) un error|algo (?:salió|ha ido|deu) (?:mal|errado)|ocorreu um erro"
    r"|verificato un errore|andato storto|fout opgetreden|iets mis ?gegaan|ging iets mis|wystąpił błąd|poszło nie tak"
    r"|произошла ошибка|пошло не так|发生错误|出错了|加载失败|系统繁忙|エラーが発生|오류가 발생"
)
NO_RESULTS = (
    r"\b(?:no|zero|0) (?:\w+ ){0,2}(?:results?|matches|hits|found)\b|\b(?:no|0) \w+ (?:\w+ )?(?:match|yet\b|to show)"
    r"|\bno (?:data|records|entries|items|products|posts|orders|rows)\b|\b(?:list|cart|basket) is empty"
    r"|nothing (?:was )?(?:found|match|here|to (?:show|display|see))"
    r"|(?:not|n.t) (?:match|find|return) any|found (?:no|0|nothing)\b"
    r"|(?<![\d.,])0 (?:items|products|records|entries|treffer|ergebnisse|résultat|resultado)"
    r"|keine (?:\w+ )?(?:treffer|ergebnisse|gefunden)|nichts gefunden|aucun (?:résultat|produit|article)"
    r"|sin resultados|no se (?:han )?encontr|nessun risultato|nenhum resultado|geen resultaten|brak wyników"
    r"|ничего не найдено|没有找到|見つかりませんでした|검색 ?결과가 없"
)
# The visitor's own words, which a search page repeats.
ECHOED_QUERY = r"[\"“„«].*[\"”“»]|\b(?:results? for|search(?:ed)? for|search:).*"

ACCEPT_BUTTON = (
    r"\b(?:accept|agree|allow|consent|yes|akzeptier|zustimm|einverstanden|acept|aceit|accett|akkoord|akceptuj)"
    r"|принять|согласен|同意"
)
# Parts of the address to which a site sends those whom it stops.
LOGIN_ADDRESS = r"[/.](?:log|sign)[-_]?(?:in|on)\b|/(?:auth|sso)\b"
CONSENT_ADDRESS = r"[/.](?:consent|cookie-?(?:wall|consent)|privacy-?gate|age-?gate)\b"
CHALLENGE_ADDRESS = r"captcha|/(?:challenge|sorry|blocked)\b"
