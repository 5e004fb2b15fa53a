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
    driver.press("Use a file…")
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


def test_a_list_under_a_stray_heading_is_shown_for_editing_and_a_wrong_table_is_refused(driver, shop, tmp_path):
    opened(driver, shop.url + "books", BOOKS)
    driver.trigger("Search by keywords…")
    driver.press("Run…")
    for text, lines, fault in [
        ("\ufeffTopics\r\n\r\nnight\r\nsalt, smoke\r\n", "Topics\nnight\nsalt, smoke", ""),
        ("topic;year\nnight;2020\n", "", "must name the keywords (words)"),
        ("Words\n", "", "has no rows"),
    ]:
        (path := tmp_path / "words.csv").write_bytes(text.encode())
        driver.answer(path)
        driver.press("Use a file…")
        assert (driver.top.lines.toPlainText(), driver.top.lines.isReadOnly()) == (lines, False)
        assert (fault in driver.top.fault.text(), driver.top.fault.isVisible()) == (True, bool(fault))


def test_a_click_on_an_empty_field_lets_the_user_type_and_a_filled_one_is_data(driver):
    driver.load_html("<form><input name=zip></form>" + "<p class=row><b>Nail</b> <input value=7></p>" * 3)
    driver.click("[name=zip]")
    driver.type("8001")
    assert (driver.js("document.forms[0].zip.value"), driver.wrapper.buckets) == ("8001", ())
    driver.press("Pick")
    driver.click(".row input")
    assert [[*record.values()] for record in driver.records()] == [[7]] * 3
