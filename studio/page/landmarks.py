"""The tags and roles by which a page marks what frames its content: navigation, footers and sidebars."""

FRAME_TAGS = ("nav", "header", "footer", "aside")  # The regions around a page's or an article's own content.
BOILERPLATE_TAGS = frozenset({"nav", "footer", "aside", "menu", "dialog"})
BOILERPLATE_ROLES = frozenset({"navigation", "menu", "menubar", "banner", "contentinfo", "complementary", "tablist"})
# As CSS: only what tags and roles state, since a class such as `has-sidebar` may stand on the whole page.
BOILERPLATE = ", ".join([*sorted(BOILERPLATE_TAGS), *(f"[role={role}]" for role in sorted(BOILERPLATE_ROLES))])
