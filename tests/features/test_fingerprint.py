from studio import model
from studio.features import features_of, remember, remember_at
from studio.features.fingerprint.layout import layout_of, layout_similarity
from studio.model import from_json
from studio.page import Page
from tests.verify.shop import WRAPPER, books, page_of


def traits(wrapper):
    return {prop.name: prop.memory and prop.memory.traits for _, prop in model.walk(wrapper.buckets)}


def test_a_column_is_remembered_with_its_label_and_markup():
    known = traits(remember(WRAPPER, page_of(books(1))))
    author = known["author"]
    assert author.values == tuple(book["author"] for book in books(1))
    assert (author.before, author.path, author.filled, known["book"].count) == ("by", "li > p > span.author", 1, 12)


def test_the_memory_stays_small_and_survives_the_file():
    records = [book | {"title": book["title"] * 200} for book in books(1, 900)]
    wrapper = remember(WRAPPER, page_of(records))
    assert len(model.dumps(wrapper)) < 8000
    assert model.loads(model.dumps(wrapper)) == wrapper


def test_a_page_without_the_values_erases_nothing():
    wrapper = remember(WRAPPER, page_of(books(1)))
    assert remember(wrapper, Page("<p>Sign in</p>")) == wrapper


def test_a_value_that_only_some_pages_have_is_known_to_be_optional():
    children = [{"name": "title", "css": "h1"}, {"name": "offer", "css": "b"}]
    wrapper = model.from_json({"format": 1, "buckets": [{"name": "item", "children": children}]})
    pages = Page('<meta property="og:title" content="Desk"><h1>Desk</h1><b>-10%</b>'), Page("<h1>Shelf</h1>")
    known = traits(remember(wrapper, *pages))
    assert (known["offer"].filled, known["title"].twins) == (0.5, ("og:title",))


def test_statements_have_the_paths_that_rules_read():
    script = '{"@graph": [{"@type": "Book", "name": "Tides", "author": [{"name": "Ada"}, {"name": "Tom"}]}]}'
    page = Page(f'<script type="application/ld+json">{script}</script><script type="application/ld+json">{{</script>')
    assert {one.address: one.values for one in features_of(page).statements} == {
        "@Book.name": ("Tides",),
        "@Book.author.name": ("Ada", "Tom"),
    }


def test_the_layout_follows_the_markup_and_not_the_content():
    sketch = layout_of(page_of(books(1)))
    assert layout_similarity(sketch, layout_of(page_of(books(2, 40)))) == 1
    assert layout_similarity(sketch, layout_of(Page("<main class=a><div class=b><b class=c>x"))) < 0.2


def test_a_detail_page_that_the_lists_rule_matches_leaves_the_lists_fingerprint():
    link = {"name": "link", "css": "a", "attribute": "href", "follow": [{"name": "note", "css": "p"}]}
    rows = {"name": "row", "css": "tr", "many": True, "children": [{"name": "id", "css": "td"}, link]}
    listed = Page("<table><tr><td>1<td><a href=/1>More</a><tr><td>2<td><a href=/2>More</a></table>")
    known = remember(from_json({"format": 1, "buckets": [rows]}), listed)
    detail = Page("<table><tr><td>Colour<td>Red</table><p>Handmade</p>")
    number, followed = remember_at(known, ("row", "link"), detail).buckets[0].children
    assert number == known.buckets[0].children[0]
    assert followed.follow[0].memory.traits.values == ("Handmade",)
