"""How sites state the size of a list, as regular expressions over text in lower case."""

from studio.values import CURRENCY_SIGNS

# 1234, 1,234, 1.234, 1 234, 1'234 and the Indian 1,23,456; but no part of a price, a decimal or a date.
NUMBER = rf"(?<![\d{CURRENCY_SIGNS}#№])(?<!\d[.,/:])" + r"(?:\d{1,3}(?:(?:,\d\d)*[,. '’٬]\d{3})+|\d+)(?![.,/:]?\d)"
_TO = r"(?:[-–—~〜]|to|through|thru|bis|à|au?|al|até|tot|t/m|do|по|до|till|til)"
_OF = r"(?:(?:out )?of|von|sur|de|di|su|van|ze?|из|з|av|af|från|/)"
_IN_ALL = r"(?:(?:a total of|total|insgesamt|un total de|um total de|un totale di|in totaal|the|all) )?"

ROUGH_BEFORE = (
    r"(?:\b(?:about|approx\w*|around|roughly|estimated|over|than|least|nearly|almost|up to|etwa|ungefähr|rund|über|als"
    r"|ca|circa|environ|plus de|près de|más de|mais de|cerca de|unos|aproximadamente|oltre|più di|ongeveer|dan|około"
    r"|ponad|около|примерно|более|top|first|next|previous|last|max\w*)\.?|[~≈>+约約약]|超过) ?$"
)
ROUGH_AFTER = r" ?(?:\+|[km]\b|%|[万萬千]|[件条個个]?(?:以上|多|余)|(?:or|and) more|million|thousand|mio\b)"

# Nouns that can only mean the results of a search, and those that may also count a cart or a category.
RESULTS = (
    r"(?:results?|result\W?s\W|match(?:es)?|hits?|treffer\w?|(?:such)?ergebnis\w*|résultats?|resultados?|risultat[io]"
    r"|resulta(?:at|ten?)|wynik\w*|výsledk\w+|träffar|treff|sonuç|результат\w*)"
)
ITEMS = (
    r"(?:rows|records?|entries|items?|products?|documents?|articles?|listings?|jobs?|titles|einträge\w?|produkte\w?"
    r"|artikel\w*|angebote\w?|datensätze\w?|zeilen|produits?|annonces?|offres?|lignes|entrées|éléments|productos?"
    r"|artículos?|registros?|anuncios?|produtos?|itens|prodott[io]|articol[io]|elementi|annunci|producten|produkt\w+"
    r"|товар\w*|запис\w+|объявлени\w+)"
)
FOUND = (
    r"\b(?:found|returned|resulted in|matched|matching|yielded|gefunden|trouvée?s?|encontrad[oa]s?"
    r"|trovat[ie]|gevonden|znaleziono"
    r"|найден\w*)\b"
)
SHOWING = (
    r"\b(?:show\w*|display\w*|view\w*|seen|browsing|loaded|\w*zeig\w*|affich\w+|mostr\w+|exibindo|visualizza\w*"
    r"|weergegeven|toont|wyświetl\w+|показан\w*)"
)
# All that may stand before a plain count: "Showing all 39 products".
LEAD_IN = (
    rf"(?:\W|{SHOWING}|\b(?:all|total|of|a|there|are|is|we|alle|insgesamt|es|gibt|il y a|hay|totale?|всего|search)\b)*"
)
NO_TOTAL_AFTER = r"\W*(?:per\b|pro\b|par\b|por\b|na\b|на\b|a page|/ ?p|in (?:your |the )?(?:cart|bag|basket)|im waren)"
NO_TOTAL_WORDS = r"\b(?:cart|basket|bag|warenkorb|panier|carrito|selected|compare|sold|left|stock|viewed|saved)\b"

RANGES = (
    rf"(?P<first>{NUMBER}) ?{_TO}"
    rf" ?(?P<last>{NUMBER})\)?(?: [^\W\d]+)? ?\(?{_OF} ?{_IN_ALL}(?:\D{{1,16}}?)??(?P<total>{NUMBER})",
    rf"(?P<total>{NUMBER}) ?[件건개] ?(?:中|のうち|중)\D{{0,3}}(?P<first>{NUMBER}) ?件?目? ?{_TO} ?(?P<last>{NUMBER})",
    rf"(?P<first>{NUMBER}) ?件?(?:{_TO}|至|到) ?第? ?(?P<last>{NUMBER}) ?[件条項项]\D{{0,8}}[共全]"
    rf" ?(?P<total>{NUMBER})",
)
COUNTED = rf"(?P<total>{NUMBER})\+? (?:(?:total|search|matching) )?(?P<noun>[^\W\d]+)"
SHOWN_OF = rf"(?P<last>{NUMBER})(?: [^\W\d]+)? {_OF} {_IN_ALL}(?P<total>{NUMBER})"
LABELLED_TOTALS = (
    rf"(?:^|{FOUND} |\btotal |\bsearch |number of )(?:{RESULTS}|{ITEMS})(?: {FOUND})? ?[:(]"
    rf" ?(?P<total>{NUMBER})\)?(?! ?{_TO} ?\d)",
    rf"(?:^\w+ {FOUND}: |\bmatched )(?P<total>{NUMBER})(?:$| (?:out )?of )",
    rf"^{FOUND}:? (?P<total>{NUMBER})(?:$|\W+{SHOWING})",
    rf"(?:[共全总總]计?有?|找到|検索結果|該当|총)[ :]?(?P<total>{NUMBER}) ?(?:件|条|筆|个|個|건|개)",
    rf"(?P<total>{NUMBER}) ?(?:件(?:の(?:検索)?結果|の商品|見つかり|ヒット)|[条个](?:结果|记录))",
)

_PAGE = r"(?:page|seite|p[aá]gina|pág\.|strona|strana|sida|side|sayfa|страница|стр\.)"
PAGE_OF = (
    rf"\b{_PAGE}:? ?(?P<page>\d+) ?{_OF} ?(?P<pages>{NUMBER})",
    r"第? ?(?P<page>\d+) ?[页頁]?\W{0,3}[/共全] ?(?P<pages>\d+) ?(?:[页頁]|ページ|페이지)",
)
