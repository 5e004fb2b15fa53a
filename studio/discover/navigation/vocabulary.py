"""What pagers and search forms say, in many languages. Words are stems where a language inflects them."""

import re


def _any(words: str) -> str:
    return "(?:" + "|".join(word.strip() for word in words.replace("\n", ",").split(",") if word.strip()) + ")"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_NEXT = _any(r"""
    next, older, forward, weiter, vor, vorwärts, nächste\w?, ältere?, suiv\w*, siguientes?, sig
    próxim[oa]s?, proxim[oa], seguinte, avançar, successiv[aeoi], succ, avanti, prossim[ao], següent
    (?:más|mais) antigu?[oa]s, plus anciens?, più vecchi, meno recenti, oudere?, äldre, eldre, ældre, starsze
    volgende, verder, nästa, neste, næste, seuraava, następn\w+, dalej, další, ďalš\w+, ďalej, následující
    következő, tovább, următo\w+, urmato\w+, înainte, sonraki, ileri, sljedeć\w+, sledeć\w+, naslednj\w+
    naprej, järgmi\w+, nākam\w+, kitas, toliau, след\w*, далее, дальше, впер[её]д, наступн\w+, далі, напред
    επόμεν\w+, التالي\w?, بعدی?, اگلا, הבא, अगला, अगले, आगे, পরবর্তী, அடுத்து, ถัดไป, ต่อไป, tiếp, sau
    berikut\w*, selanjutnya, seterusnya, lanjut, susunod, inayofuata, შემდეგი, հաջորդ, növbəti
""")
_NEXT_UNSPACED = _any("下一?[页頁], [后後]一?[页頁], 次へ, 次の?ページ, 次の?\\d+件, ^次$, つぎへ, 다음, ถัดไป, หน้าต่อไป")
_PAGE = _any(r"""
    pages?, results?, entries, posts, items, products, articles, records, hits, matches, go, to, the, show
    view, of, set, seite, zur, einträge, beiträge, p[aá]gina, pàgina, la, a, sida, side, sivu, stron\w+
    stran\w+, oldal, sayfa, страниц\w+, на, сторінк\w+, σελίδα, الصفحة, صفحه, עמוד, העמוד, पृष्ठ, पेज, trang
    theo, halaman, \d+
""")
NEXT_ALONE = _pattern(rf"(?:{_PAGE} )*{_NEXT}(?: {_PAGE})*|.{{0,2}}{_NEXT_UNSPACED}.{{0,4}}")
NEXT_AMONG = _pattern(rf"\b{_NEXT}\b|{_NEXT_UNSPACED}")
MORE = _pattern(
    r"(?:load|show|see|view) more(?: \w+)?|more(?: \w+){0,2}|mehr (?:laden|anzeigen)|(?:voir|afficher) plus"
    r"|(?:ver|cargar|mostrar|carregar) (?:más|mais)|(?:показать|загрузить) ещ[её].*|加载更多|もっと見る|더 ?보기"
)
BACK_OR_LAST = _pattern(
    r"\b"
    + _any(r"""
        prev\w*, back, first, last, newer, end, zurück, vorherig\w+, letzte\w?, erste\w?, précéd\w+
        derni\w+, anterior\w*, [uú]ltim\w+, preced\w+, vorige, laatste, poprzedn\w+, ostatn\w+, önceki, son
        пред\w*, назад, послед\w+, конец, السابق\w?
    """)
    + r"\b|上一?[页頁]|[末尾][页頁]|最[後后]|前へ|前のページ|이전|마지막"
)
ARROW = re.compile(r"[>›→▶►▸❯〉＞⟩➔➜⇒⮕]|-+>")
DOUBLE_ARROW = re.compile(r"»|>>|››|≫|》|⟫|＞＞|>>>")

SEARCH = _pattern(
    _any(r"""
        search, \bfind, look ?up, such, recherch, cherch, busc, búsq, busq, pesquis, procur, cerca, zoek
        sök, søg, søk, \bhae\b, \bhaku, szukaj, hled, hľad, keres, c[aă]ut[aă], \bara\b, arama, pretra
        поиск, найти, искать, пошук, шукати, търс, αναζήτ, بحث, جستجو, חיפוש, חפש, खोज, ค้นหา, tìm, \bcari\b
        搜, 查询, 查找, 检索, 検索, 검색, srch
    """)
)
