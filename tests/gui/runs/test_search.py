from tests.gui.runs.running import ended, opened

BOOKS = {
    "format": 1,
    "buckets": [{"name": "book", "css": "ul.books > li", "many": True, "children": [{"name": "title", "css": "h3"}]}],
}


def test_a_form_with_a_file_of_keywords(driver, shop, tmp_path):
    opened(driver, shop.url + "books", BOOKS)
    driver.trigger("Search by keywords…")
    driver.press("OK")
    [keyword] = driver.wrapper.search.keywords
    assert (keyword.name, keyword.field) == ("words", "q")
    (path := tmp_path / "words.csv").write_text("Words\nnight\nwinter\n")
    driver.press("Run")
    driver.answer(path)
    driver.press("Use a CSV file…")
    driver.press("Run")
    titles = [row[0].lower() for row in ended(driver)]
    assert ("night" in titles[0], "winter" in titles[-1]) == (True, True)


def test_each_option_of_a_drop_down(driver, shop):
    opened(driver, shop.url + "books", BOOKS | {"next": {"css": "a.next"}})
    driver.trigger("Search by keywords…")
    driver.press("Search for a book")
    driver.press("Shelf")
    driver.top.by_form.rows["shelf"].otherwise.setCurrentIndex(1)
    driver.press("OK")
    driver.press("Run")
    driver.press("Run")
    assert len({row[0] for row in ended(driver)}) == 60


def test_a_result_address_and_the_typed_words(driver, shop):
    opened(driver, shop.url + "search?q=the&shelf=", BOOKS)
    driver.trigger("Search by keywords…")
    driver.top.tabs.setCurrentIndex(1)
    driver.press("OK")
    assert driver.wrapper.search.url == shop.url + "search?q={words}&shelf="
    driver.press("Run")
    driver.type("night", into="words")
    driver.press("Run")
    assert {"night" in row[0].lower() for row in ended(driver)} == {True}
