"""The one list of currencies, as pages write them beside an amount."""

CURRENCY_SIGNS = "$€£¥₹₩₽₺₪₫฿₴₦₱₸₡₲₵₭₮₼₾￥＄￡￦"
COMMON_CURRENCY_SIGNS = "$€£¥₹"  # A learnt pattern takes any of these for the one in its example.
CENTS_SIGNS = "€$£"  # These may stand for the decimal separator: "12€99".
POINT_CURRENCY_SIGNS = "$£¥₹₩₪฿₦₱円元"  # With these, a comma before three digits separates thousands.
_CODES = (
    "USD|EUR|GBP|CHF|JPY|CNY|RMB|CAD|AUD|NZD|HKD|SGD|TWD|KRW|SEK|NOK|DKK|ISK|PLN|CZK|HUF|RON|BGN|RUB|UAH|TRY|INR|"
    "PKR|IDR|MYR|THB|VND|PHP|BRL|MXN|ARS|CLP|COP|PEN|ZAR|NGN|KES|EGP|ILS|AED|SAR|QAR|KWD|BHD"
)
_WORDS = r"[Kk]r\.?|zł|Kč|Ft|lei|TL|Rs\.?|Rp\.?|RM|Fr\.|руб\.?|грн\.?|лв\.?|[Ee]uros?"
_LATIN_OR_CYRILLIC = "A-Za-zÀ-žА-я"

# The text of a regular expression for one currency: "$", "US$", "EUR", "zł", "円".
CURRENCY = (
    rf"(?:[A-Z]{{0,3}}[{CURRENCY_SIGNS}]|[円元원]"
    rf"|(?<![{_LATIN_OR_CYRILLIC}])(?:{_CODES}|{_WORDS})(?![{_LATIN_OR_CYRILLIC}]))"
)
