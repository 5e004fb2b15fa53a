"""The fields that most lists have, the words by which markup and labels call them, and words that name nothing."""

import re


def _by_word(table: str) -> dict[str, str]:
    """The field of each word, from lines of `field: words`."""
    lines = (line.partition(":") for line in table.strip().splitlines())
    return {word: field.strip() for field, _, words in lines for word in words.split()}


# A label that is one of these is translated, so that the commonest fields have one name on every site.
TRANSLATIONS = _by_word("""
    title: titel titre título titulo titolo tytuł заголовок название заглавие タイトル 書名 标题 標題 제목
    price: preis kaufpreis prix precio preço prezzo prijs pris cena цена fiyat 価格 价格 價格 가격
    rent: miete kaltmiete loyer alquiler affitto huur
    date: datum fecha дата tarih 日付 日期 날짜
    author: autor autorin verfasser auteur autore автор yazar 著者 作者 저자
    location: ort standort lieu ubicación ubicacion lugar luogo locatie plaats lokalizacja место 場所 地点 위치
    address: adresse adress dirección direccion endereço indirizzo adres адрес 住所 所在地 地址 주소
    company: firma unternehmen arbeitgeber entreprise société empresa azienda bedrijf компания 会社名 公司 회사
    rating: bewertung valoración avaliação valutazione ocena рейтинг 評価 评分 평점
    description: beschreibung descripción descripcion descrição descrizione omschrijving opis описание 説明 描述 설명
    category: kategorie catégorie categorie categoría categoria kategoria категория カテゴリ 分类
""")

# The words of classes, test ids and microdata, with the field that each stands for.
FIELDS = TRANSLATIONS | _by_word("""
    title: title headline heading ttl
    subtitle: subtitle subheading subhead subheadline subline tagline
    description: description desc descr excerpt abstract teaser snippet synopsis intro blurb dek standfirst
    price: price prices pricing cost
    date: date datetime timestamp pubdate published posted
    author: author authors byline writer creator
    location: location locations locality place headquarters geo
    company: company employer
    rating: rating ratings stars star
    reviews: reviews review
    category: category categories
    availability: availability stock
    phone: phone telephone tel
    quantity: quantity qty
    user: user username
    tag: tag tags
    badge: badge ribbon
    comments: comments comment
""")
FIELDS |= {
    word: word
    for word in """
        address age album area artist avatar bathrooms bedrooms beds baths brand caption city condition country credit
        deadline delivery department discount distance duration email format genre isbn language likes logo
        manufacturer mileage model name organization organizer points publisher rank region rent replies rooms salary
        score seller shipping sku source speaker status summary team time topic venue vendor version views votes year
    """.split()  # noqa: SIM905
}
# In `company-name` and `price-tag` the other word is the field.
WEAK_FIELDS = frozenset({"name", "title", "tag", "badge", "time", "user", "area", "region", "score", "caption"})
TITLE_FIELDS = frozenset({"title", "name"})
OTHER_THAN_TITLES = frozenset(FIELDS.values()) - TITLE_FIELDS - {"album", "model", "topic"}
# Places in a design, which any field may fill.
ROLES = frozenset({"badge", "caption", "description", "subtitle", "summary", "tag"})
# What else a column of prices, or of dates, may be marked as.
RELATED_FIELDS = {
    "price": frozenset({"price", "rent", "salary", "shipping", "delivery", "discount", "credit"}),
    "date": frozenset({"date", "deadline", "delivery", "availability"}),
}
NUMERIC_FIELDS = frozenset({"price", "rent", "salary", "discount", "year", "phone", "quantity", "rank", "views"})
NUMERIC_FIELDS |= {"date", "time", "votes", "likes", "points", "score", "mileage", "distance", "duration"}
# Words that stay before a field's name: "sale price", "end date".
QUALIFIERS = _by_word("""
    old: old was compare original strike strikethrough crossed
    regular: regular
    sale: sale
    unit: unit
    total: total
    monthly: monthly
    start: start
    end: end
    due: due
    release: release
    modified: modified updated
""")

# Beside a label's word for price, these only say that it is the one to pay.
CURRENT = frozenset(
    "current new our your nouveau actuel notre neuer aktueller unser ihr nuevo actual novo atual nuovo attuale".split()  # noqa: SIM905
)

# Labels that only lead up to their value, with the field that they imply, if any.
LEADS = {"by": "author", "posted by": "author", "written by": "author", "sold by": "seller", "where": "location"}
LEADS |= dict.fromkeys(("started by", "von", "par", "por", "door"), "author")
LEADS |= {"when": "date", "posted on": "date", "published on": "date"}
LEADS |= dict.fromkeys(("ab", "at", "for", "from", "in", "now", "on", "only", "starting at", "starting from"), "")

# Icon fonts name the picture, and not the field.
ICONS = _by_word("""
    location: location marker pin map geo place
    date: calendar date
    time: clock time
    author: author user person
    company: building company briefcase
    phone: phone telephone
    email: envelope mail email
    comments: comment comments chat
    views: eye
    likes: heart thumbs
    rating: star
    tag: tag tags
    bedrooms: bed
    bathrooms: bath
""")
# The first steps of addresses.
LINK_TARGETS = _by_word("""
    author: author authors autor auteur byline contributor contributors editors staff writers
    user: user users u member members profile
    company: company companies employer employers
    category: category categories section sections
    tag: tag tags tagged
    brand: brand brands
    team: team teams
""")

# A class with one of these words only styles, whatever its other words are: `acme-normal-weight`.
STYLE_WORDS = frozenset(
    """
    big black blue bold dark ellipsis font gray green grey italic large light medium mini muted normal orange red
    nowrap semibold small tiny underline uppercase white yellow
    """.split()  # noqa: SIM905
)
# Words of classes that tell of layout or behaviour.
VAGUE = frozenset(
    """
    action active ajax align alt anchor animate aside attr attribute background base basic block body border bottom
    box btn button card cell center circle clamp class clear click clickable close cmd col color column compact
    component container content copy css ctl cursor custom data declarative default desktop detail direct display div
    elem element entry fade field flex fluid focus footer frame full grid group half head header hidden hide holder
    horizontal hover icon image img info inline inner inserted item label layout lbl lead left line link list listing
    lnk loaded main margin meta middle mobile module more nav node none outer overflow overlay padding panel part
    photo plain plus pointer popup position primary regular responsive result reverse right root round row secondary
    section shadow show sibling side simple single size slot smalltext solid space spacing span standard stretched
    strong style styled subtle success table text the theme thumb tile toggle top transition txt typography unstyled
    val value variant vertical view wide widget with wrap wrapper
    null undefined
    """.split()  # noqa: SIM905
)
_UNPRONOUNCEABLE = re.compile(r"[^aeiouy]{5}|^[^aeiouy]*$|^(?![sc]h|s[cpt]|th|ph)[^aeiouy]{3}|^[^aeiouys][^aeiouyhlrw]")


def is_telling(word: str) -> bool:
    """Whether a class's word could be a name: it is neither vague nor an abbreviation such as `bdg`."""
    if word in VAGUE or word.removesuffix("s") in VAGUE:
        return False
    return not word.isascii() or (len(word) > 2 and not _UNPRONOUNCEABLE.search(word))


def is_known_field(name: str) -> bool:
    """Whether a column's name ends in a field that many lists have: "old price", but not "swatches"."""
    return name.rpartition(" ")[2] in FIELDS


def is_fallback_name(name: str) -> bool:
    """Whether it is a name that a column gets where nothing says what it is."""
    return name in ("text", "number", "heading")
