from studio.gui.buckets.tree import COUNT
from tests.gui.runs.running import ended


def table(driver):
    driver.settle()
    pane = driver.shell.show_panel("preview")
    assert pane.table.isVisible()
    return [head.name for head in pane.table.content.heads], pane.table.content.rows


def test_the_proposed_table_shows_before_it_is_taken(driver, shop):
    driver.load(f"{shop.url}stock")
    proposed = table(driver)
    assert (driver.wrapper.buckets, len(proposed[1])) == ((), 60)
    driver.press("Use this table")
    assert table(driver) == proposed


def test_a_detail_page_keeps_the_values_of_its_row(driver, shop):
    driver.load(f"{shop.url}books")
    driver.click("h3 a")
    driver.click(".price")
    driver.arrive(lambda: driver.press("Detail pages"))
    heads, rows = table(driver)
    assert (heads[:2], [row[:2] for row in rows]) == (["title", "price"], [["Rain on Tin Roofs", 10.5]])
    driver.click("#summary")
    row, *others = driver.wait(lambda: table(driver)[1][1:] and table(driver)[1])
    assert row[0] not in [other[0] for other in others]
    assert (row[0], row[-1]) == ("Rain on Tin Roofs", driver.js("summary.textContent"))


def test_a_single_record_counts_no_zero_and_new_clears_its_run(driver):
    driver.load_html("<h1>Fern</h1><p>It likes the shade.</p>")
    driver.click("h1")
    assert "0" not in [row.text(COUNT) for row in driver.bench.buckets.tree.rows.values()]
    driver.press("Run")
    assert ended(driver) == [["Fern"]]
    driver.shell.banner("page", "It could not be opened.", tone="error")
    driver.answer("Don't save")
    driver.press("New")
    panel = driver.shell.show_panel("run")
    assert (panel.results.table.content.rows, panel.save.isEnabled(), driver.banners()) == ([], False, [])
