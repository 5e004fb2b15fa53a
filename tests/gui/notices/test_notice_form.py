from studio.gui.health.settings import settings_dialog
from studio.gui.notices import NoticeTrial
from studio.notices import local_settings
from tests.crawl.site import PRICE, TITLE, listing, wrapper
from tests.gui.runs.running import ended
from tests.notices.receivers import webhook


def tried(driver):
    driver.press("Send a test")
    result = driver.top.findChild(NoticeTrial).result
    assert result.visibleRegion().boundingRect().height() >= result.heightForWidth(result.width())
    return result.text()


def test_trying_saving_and_a_notice_that_fails_after_a_run(driver, serve, monkeypatch):
    monkeypatch.delenv("STUDIO_SMTP", raising=False)
    site = serve({"/list": listing(range(1, 9))})
    driver.studio.document.replace(wrapper(TITLE, PRICE, start=[site.url + "/list"]))
    with webhook() as hook:
        driver.trigger("Notices…")
        assert tried(driver) == "First say where notices go"
        driver.type("ann@example.invalid", into="E-mail to")
        assert "set STUDIO_SMTP" in tried(driver)
        driver.widget("E-mail to").clear()
        driver.type(hook.address, into="Webhook")
        assert tried(driver).endswith("was sent.") and [one["event"] for one in hook.received] == ["test"]
        driver.type("cost fell", into="Only changes where")
        driver.press("Save")
        assert "cost" in driver.top.fault.text()
        driver.type("price fell", into="Only changes where")
        driver.press("Save")
        driver.trigger("Notices…")
        assert "s3cret" not in driver.widget("Webhook").text()
        driver.press("Save")
        assert local_settings(driver.wrapper).webhook == hook.address
        hook.status = 500
        for price in ("$3.50", "$2.00"):
            site.pages = {"/list": listing(range(1, 9)).replace("$3.50", price)}
            driver.press("Run")
            ended(driver)
        assert any("was not sent" in banner for banner in driver.banners())
        settings_dialog(driver.studio, lambda: None).open()
        assert "500" in tried(driver)
