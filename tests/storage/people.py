"""Made-up pages whose values must never reach a wrapper file."""

import studio

NAMES = ["Quillon Farrago", "Isolde Brandywick", "Tobiah Nettlecombe", "Marisol Oakenshaw", "Perrin Vexley"]
ACCOUNTS = [f"DE8937040044053201{number}" for number in (7301, 8412, 9523, 6634, 5745)]
TOWN = "Wyvernmouth"
TOKEN = "k7Qp2xWv9ZrT4bLm"
URL = f"https://bank.example/people?sort=name&api_key={TOKEN}"
PRIVATE = [*(word for name in NAMES for word in name.split()), *(one[-8:] for one in ACCOUNTS), TOWN, TOKEN]
RECORDS = [{"name": name, "town": TOWN, "account": account} for name, account in zip(NAMES, ACCOUNTS, strict=True)]

_CARD = '<li class="person" id="{slug}"><h3>{name}</h3><i class="town">{town}</i><b class="account">{account}</b></li>'
_ROW = "<tr><td>{account}<td>{name}<td>{town}"
MARKED = (
    f'<ul>(((BEGIN)))<li id="quillon-farrago"><a href="/people/farrago">(((name))){NAMES[0]}</a> <!-- {TOWN} -->'
    f"IBAN: (((account))){ACCOUNTS[0]} (((nodump)))in {TOWN}(((/nodump)))</li>(((END)))"
    f'<li id="b"><a href="/people/b">{NAMES[1]}</a> IBAN: {ACCOUNTS[1]} in {TOWN}</li></ul>'
)


def list_page(url=URL):
    cards = "".join(_CARD.format(slug=one["name"].lower().replace(" ", "-"), **one) for one in RECORDS)
    return studio.Page(f"<h1>Customers in {TOWN}</h1><ul class=people>{cards}</ul>", url=url)


def redesigned_list_page():
    return studio.Page("<table>" + "".join(_ROW.format(**one) for one in RECORDS) + "</table>")


def detail_page(number=0):
    name, account = NAMES[number], ACCOUNTS[number]
    return studio.Page(
        f'<title>{name}</title><main><div class="profile {name.lower().replace(" ", "-")}" data-qa="{account}">'
        f'<h1>{name}</h1><p class="town">{TOWN}</p><dl><dt>IBAN:</dt><dd>{account}</dd></dl></div></main>',
        url="https://bank.example/profile",
    )


def leaks(text):
    return [value for value in PRIVATE if value.lower() in text.lower()]
