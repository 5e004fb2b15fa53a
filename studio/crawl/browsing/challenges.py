"""Pages that ask whether a person is there. They are reported, never answered."""

from studio.page import Page

REASON = "the site asks for proof that a person is there"
_SIGNS = (
    "#challenge-form, #challenge-running, #px-captcha, .cf-turnstile, .g-recaptcha, .h-captcha, "
    "form[action*=captcha i], iframe[src*=captcha i], script[src*='/challenge-platform/'], "
    "img[src*=captcha i], input[name*=captcha i]"
)


def is_challenge(page: Page) -> bool:
    """For a page that the wrapper does not recognise."""
    return page.document.select_one(_SIGNS) is not None
