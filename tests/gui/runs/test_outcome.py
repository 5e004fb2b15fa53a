from tests.crawl.outcome.lists import pages
from tests.crawl.site import PRICE, TITLE, rules
from tests.gui.runs.running import ended, opened, panel_of


def test_a_site_that_shows_only_its_first_rows_is_accepted_once(driver, serve):
    opened(driver, serve(pages(2, heading="237 results")).url + "/list/1", rules(TITLE, PRICE))
    driver.press("Run")
    assert len(ended(driver)) == 20
    assert panel_of(driver).status.text().startswith("Finished, but incomplete: 20 rows")
    assert "20 of the 237 rows" in str(driver.banners())
    driver.press("Accept only the first 20")
    driver.wait(lambda: panel_of(driver).status.text() == "Finished: 20 rows from 2 pages. 20 of 237 rows.")
    assert driver.wrapper.options.accept_first == 20
    assert "237" not in str(driver.banners())
