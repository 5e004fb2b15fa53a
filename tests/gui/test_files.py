"""Opening, saving, recovering, and what the window remembers."""

import json
import shutil

import pytest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLineEdit

from studio import model, storage
from studio.gui import theme
from studio.gui.shell.files import DISCARD, SAVE
from tests.gui.driver import Driver

PAGE = "<meta charset=utf-8>" + "".join(
    f"<div class=card><h2>Café {n}</h2><b class=price>€{n}</b></div>" for n in range(4)
)


@pytest.fixture
def restart(driver):
    """Close the window and open a new one."""
    drivers = [driver]

    def restart():
        drivers[-1].close()
        drivers.append(Driver())
        return drivers[-1]

    yield restart
    drivers[-1].close()


def test_a_saved_wrapper_of_a_local_file_opens_again_from_the_recent_files(driver, restart, tmp_path):
    page, saved = tmp_path / "my page #1.html", tmp_path / "cards.wrapper.json"
    page.write_text(PAGE, "utf-8")
    driver.answer(page)
    driver.arrive(lambda: driver.press("Open a wrapper or saved page…"))
    driver.click("h2")
    records = driver.records()
    assert driver.shell.isWindowModified()
    driver.answer(saved)
    driver.press("Save")
    assert storage.read(saved) == driver.wrapper
    assert not driver.shell.isWindowModified()
    assert not driver.bench.dom.isVisible()
    driver.press("Page tree")
    driver.trigger("Dark")
    driver.bench.splitters["down"].setSizes([300, 380])
    height = driver.shell.panels.height()

    again = restart()
    again.arrive(lambda: again.press(saved.name))
    assert again.records() == records
    assert (again.bench.dom.isVisible(), again.shell.panels.height()) == (True, height)
    assert again.shell.palette().window().color().lightness() < 60
    again.trigger("Light")
    assert theme.colour("surface") == "#ffffff"


def test_unsaved_work_is_asked_about_and_a_failed_save_keeps_it(driver, tmp_path):
    driver.load_html(PAGE)
    driver.click("h2")
    driver.answer(None, SAVE, tmp_path / "no folder" / "a.json", DISCARD)
    assert not driver.shell.close()
    driver.press("New")
    assert "cannot be written" in driver.banners()[-1]
    assert driver.wrapper.buckets
    driver.press("New")
    assert driver.wrapper == model.Wrapper()


def test_work_is_recovered_after_a_crash(driver, restart):
    driver.load_html(PAGE)
    driver.click("h2")
    wrapper, recovery = driver.wrapper, driver.window.recovery
    recovery.writer.submit(int).result()
    beside = Driver()
    assert beside.banners() == []  # A window that is still open has not crashed.
    beside.close()
    left = shutil.copy(recovery.path, recovery.path.with_stem("crashed"))

    again = restart()
    again.press("Recover")
    assert again.wrapper == wrapper
    assert again.shell.isWindowModified()
    again.wait(lambda: not left.exists())
    assert restart().banners() == []


def test_open_recognises_another_tools_file_and_never_overwrites_it(driver, tmp_path):
    card = {
        "id": "card",
        "type": "SelectorElement",
        "selector": ".card",
        "multiple": True,
        "parentSelectors": ["_root"],
    }
    name = {"id": "name", "type": "SelectorText", "selector": "h2", "multiple": False, "parentSelectors": ["card"]}
    sitemap = tmp_path / "sitemap.txt"
    text = json.dumps({"_id": "cards", "startUrl": [driver.serve(PAGE)], "selectors": [card, name]})
    sitemap.write_text(text, "utf-8-sig")
    driver.arrive(lambda: driver.studio.files.open(str(sitemap)))
    assert driver.records()[3] == {"name": "Café 3"}
    assert "Imported from Web Scraper" in driver.banners()[0]
    driver.answer(tmp_path / "new.json")
    driver.press("Save")
    assert sitemap.read_text("utf-8-sig") == text


def test_a_broken_wrapper_is_named_and_changes_nothing(driver, tmp_path):
    broken = tmp_path / "broken.json"
    broken.write_text('{"format": 1, "buckets": [{"name": "a", "css": "<b>["}]}')
    driver.answer(broken)
    driver.trigger("Open…")
    assert "broken.json" in driver.banners()[0]
    assert "'a'" in driver.banners()[0]
    assert driver.wrapper == model.Wrapper()


def test_every_control_has_an_accessible_name_and_the_window_fits_a_small_screen(driver):
    driver.arrive(lambda: driver.press("Try the sample shop"))
    driver.click("h3 a")
    kinds = (QAbstractButton, QLineEdit, QComboBox, QAbstractItemView)
    shown = [one for kind in kinds for one in driver.shell.findChildren(kind) if one.isVisible()]
    own = [one for one in shown if not isinstance(one.parent(), QLineEdit | QAbstractItemView)]
    assert len(own) > 25
    assert [one for one in own if not (one.accessibleName() or (isinstance(one, QAbstractButton) and one.text()))] == []
    assert driver.shell.minimumSizeHint().width() <= 1100
    assert driver.shell.minimumSizeHint().height() <= 640
