"""A page that stands in for another is never data, and a page that only sounds like one is."""

import pytest

import studio
from studio.extract import ANY_PAGE, Obstacle, extract, extract_followed
from studio.model import Property, Wrapper
from studio.page import Page

NAME, TEXT, ABOUT = (
    Property(name="name", css="h1"),
    Property(name="text", css="p"),
    Property(name="about", css="#about"),
)
FOLLOWS = [(NAME,), (NAME, TEXT), (NAME, ABOUT)]
FORM = "<form><input name=user><input type=password><button>Go</button></form>"
BANNER = "<div class=cookie-bar><h2>We value your privacy</h2>We use cookies. <button>Accept all</button></div>"
KETTLE = "<h1>Kettle</h1><p id=about>It boils water.</p>"
LIST = Property(name="book", css="ul.results > li", many=True, children=(Property(name="title", xpath="."),))


def followed(html, follow, url=None):
    return extract_followed(Property(name="link", follow=follow), Page(html, url))


@pytest.mark.parametrize("follow", FOLLOWS)
@pytest.mark.parametrize(
    ("html", "obstacle"),
    [
        (f"<title>Sign in | Shop</title><h1>Shop</h1><p>Welcome.</p>{FORM}", Obstacle.LOGIN),
        (f"<h1>Welcome back</h1><p>Enter your details.</p>{FORM}", Obstacle.LOGIN),
        (f"<h1>ログイン</h1>{FORM}", Obstacle.LOGIN),
        ("<h1>Log in</h1><p>Continue with your company account.</p>", Obstacle.LOGIN),
        ("<h1>Shop</h1><p>Your session has expired.</p>", Obstacle.LOGIN),
        ("<h1>Before you continue</h1><p>We use cookies.</p><button>Accept all</button>", Obstacle.CONSENT),
        ("<h1>Wir verwenden Cookies</h1><p>Bitte wählen.</p><button>Zustimmen</button>", Obstacle.CONSENT),
        (BANNER, Obstacle.CONSENT),
        ("<title>Just a moment...</title><h1>shop.example</h1><p>Checking your browser.</p>", Obstacle.CHALLENGE),
        ("<h1>Security check</h1><p>Tick the box.</p><div class=h-captcha></div>", Obstacle.CHALLENGE),
        ("<h1>Oops! Page not found</h1><p>Try the search.</p>", Obstacle.NOT_FOUND),
        ("<h1>404</h1><p>The page you were looking for doesn't exist.</p>", Obstacle.NOT_FOUND),
        ("<h1>Seite nicht gefunden</h1><p>Zur Startseite.</p>", Obstacle.NOT_FOUND),
        ("<h1>Access denied</h1><p>You don't have permission to see this.</p>", Obstacle.ERROR),
        ("<h1>503 Service Unavailable</h1><p>nginx</p>", Obstacle.ERROR),
    ],
)
def test_an_obstacle_is_no_detail_page(html, obstacle, follow):
    result = followed(html, follow)
    assert (result.status, result.records, result.obstacle) == ("unrecognised", [], obstacle)


def test_the_address_gives_away_a_wall_under_the_sites_own_name():
    html = "<h1>Shop</h1><p>We and our partners store data.</p><button>Agree</button>"
    assert followed(html, (NAME, TEXT), "https://consent.shop.example/ask").obstacle is Obstacle.CONSENT
    assert followed(html, (NAME, TEXT), "https://shop.example/kettle").status == "ok"


@pytest.mark.parametrize("follow", FOLLOWS)
@pytest.mark.parametrize(
    "html",
    [
        "<h1>Authentication in Action</h1><p id=about>A new book.</p>",
        "<h1>The Day It All Went Wrong</h1><p id=about>A new book.</p>",
        "<h1>Sign in the Sky</h1><p id=about>A new book.</p>",
        "<h1>Lost and Not Found</h1><p id=about>A new book.</p>",
        f"<header><h2>Sign in</h2>{FORM}</header>{KETTLE}",
        f"<div id=header>{FORM}</div>{KETTLE}",
        f"{KETTLE}<div class=modal><h1>Log in</h1>{FORM}</div>",
        BANNER + KETTLE,
        f"{KETTLE}<form><textarea></textarea><div class=g-recaptcha></div></form>",
    ],
)
def test_real_content_raises_no_alarm(html, follow):
    assert followed(html, follow).status == "ok"


@pytest.mark.parametrize("title", ["Access Denied", "Just a Moment", "Forbidden", "404", "Something Went Wrong"])
def test_a_book_may_have_the_very_title_of_an_error(title):
    html = f"<title>{title}</title><h1>{title}</h1><p>A new book by a new writer.</p>"
    assert followed(html, (NAME, TEXT)).records[0]["name"] == title


def test_a_wrapper_can_ask_for_an_obstacle():
    page = Page(f"<h1>Sign in</h1>{FORM}")
    assert extract(Wrapper(buckets=(Property(name="page", children=(NAME,)),)), page).obstacle is Obstacle.LOGIN
    assert extract(Wrapper(buckets=(Property(name="page", children=(NAME,), signs=(ANY_PAGE,)),)), page).records
    assert studio.learn([(page, [{"name": "Sign in"}])], many=False).extract(page).records == [{"name": "Sign in"}]


@pytest.mark.parametrize(
    ("html", "status"),
    [
        ("<h1>Kettle</h1><p id=about></p>", "ok"),
        ("<h1>Kettle</h1>", "ok"),
        ("<h1>Kettle</h1><p>Something went wrong.</p>", "unrecognised"),
        ("<div id=about></div><script>load()</script>", "unrecognised"),
    ],
)
def test_a_sound_detail_page_may_lack_its_one_value(html, status):
    result = followed(html, (ABOUT,))
    assert (result.status, result.records) == (status, [{"about": None}] if status == "ok" else [])


@pytest.mark.parametrize(
    ("beside", "obstacle"),
    [
        ("<div class=alert>Something went wrong.</div>", Obstacle.ERROR),
        ("<p>We <b>couldn't load</b> your results.</p><p>No results</p>", Obstacle.ERROR),
        ("<p>Es ist ein Fehler aufgetreten.</p>", Obstacle.ERROR),
        ("<p class=alert-danger>Jotain meni pieleen.</p>", Obstacle.ERROR),
        ("<p>Your session has expired. Please sign in again.</p>", Obstacle.LOGIN),
        ("", None),
        ("<p>No results for your search.</p>", None),
        ('<p class=error>No results for "internal server error"</p>', None),
        ("<p hidden>Something went wrong.</p>", None),
        ("<form><input type=email><p class=error>Something went wrong.</p></form>", None),
        (BANNER, None),
    ],
)
def test_an_empty_list_is_empty_only_without_an_error_beside_it(beside, obstacle):
    result = extract(Wrapper(buckets=(LIST,)), Page(f"<h1>Books</h1>{beside}<ul class=results></ul>"))
    assert (result.status, result.obstacle) == ("unrecognised" if obstacle else "empty", obstacle)


@pytest.mark.parametrize(("row", "status"), [("Failed to load books.", "unrecognised"), ("Something Went Wrong", "ok")])
def test_an_error_message_is_no_record(row, status):
    assert extract(Wrapper(buckets=(LIST,)), Page(f"<ul class=results><li>{row}</ul>")).status == status
