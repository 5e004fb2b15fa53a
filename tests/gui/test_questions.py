"""Where the learner is unsure, the window outlines a record and asks."""

ROWS = (("Ann", 1, 1), ("Bo", 2, 2), ("Cy", 3, 5), ("Di", 4, 3), ("Ed", 5, 4))
RANKS = "<h1>Riders</h1><table>" + "".join(
    f'<tr><td id="now-{name}">{now}</td><td id="before-{name}">{before}</td><td id="{name}">{name}</td></tr>'
    for name, now, before in ROWS
)


def ask(driver):
    driver.load_html(RANKS)
    driver.click("#Ann")
    driver.click("#now-Ann")
    driver.wait(lambda: questions(driver))


def questions(driver):
    return [text for text in driver.banners() if "fits the examples too" in text]


def ranks(driver):
    return [int(list(record.values())[1]) for record in driver.records()]


def test_yes_takes_the_other_reading(driver):
    ask(driver)
    assert "is “3”, but “5”" in questions(driver)[0]
    assert driver.studio.selection.node.attr("id") == "before-Cy"
    driver.press("Show me")
    driver.press("Yes")
    driver.settle()
    assert ranks(driver) == [1, 2, 5, 3, 4]
    assert not questions(driver)


def test_no_keeps_the_reading_and_is_not_asked_again(driver):
    ask(driver)
    driver.press("No")
    driver.settle()
    assert ranks(driver) == [1, 2, 3, 4, 5]
    assert not questions(driver)
