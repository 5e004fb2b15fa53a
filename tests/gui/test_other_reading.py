"""The offer of a click's other reading."""

FILMS = [("Salt Roads", 1998, "1h 54m"), ("The Wren", 2004, "2h 3m"), ("Moss", 2011, "1h 31m")]
FILM = "<li><h3>{}</h3><p><span class=about>{}</span> · <span class=about>{}</span></p></li>"
PAGE = f"<ul>{''.join(FILM.format(*film) for film in FILMS)}</ul>"


def second_column(driver):
    return [list(record.values())[1] for record in driver.records()]


def test_one_press_turns_a_value_into_a_list_and_back(driver):
    driver.load_html(PAGE)
    driver.click("h3")
    driver.click(".about")
    assert second_column(driver) == [1998, 2004, 2011]
    driver.press("Take them all as a list")
    assert second_column(driver)[1] == ["2004", "2h 3m"]
    driver.press("Take only this value")
    assert second_column(driver) == [1998, 2004, 2011]
