import pytest

from studio.page import Page

XHTML = """<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script src="a.js?a>b" />
<script>/*<![CDATA[*/ x = "<b/>" /*]]>*/</script></head>
<body><div id="a"/><p>Café<br/><![CDATA[1 < 2 &amp;]]></p><!-- <![CDATA[ --><textarea/><p>End</p></body></html>"""


@pytest.mark.parametrize("content_type", ["application/xhtml+xml", "text/xml", None])
@pytest.mark.parametrize("content", [XHTML, XHTML.encode()])
def test_xhtml_keeps_its_body(content, content_type):
    page = Page(content, content_type=content_type)
    assert [one.text for one in page.document.select("body > p")] == ["Café1 < 2 &amp;", "End"]
    assert page.document.select("script")[1].text == '/**/ x = "<b/>" /**/'


def test_a_saved_xhtml_file_in_utf_16(tmp_path):
    (path := tmp_path / "page.xhtml").write_text(XHTML, "utf-16")
    assert Page.from_file(path).document.select("body > p")[1].text == "End"


@pytest.mark.parametrize("content_type", ["text/html", None])
def test_html_that_only_names_the_namespace_stays_html(content_type):
    page = Page('<html xmlns="http://www.w3.org/1999/xhtml"><div/><p>In', content_type=content_type)
    assert page.document.select_one("div > p")


@pytest.mark.parametrize(
    ("declared", "meta", "content_type", "actual"),
    [
        ("koi8-r", "", "text/html", "koi8-r"),
        ("Shift_JIS", "", None, "shift_jis"),
        ("koi8-r", "<meta charset=utf-8>", "application/xhtml+xml", "koi8-r"),
        ("koi8-r", "<meta charset=windows-1251>", "text/html", "cp1251"),
        ("koi8-r", "", "text/html; charset=windows-1251", "cp1251"),
        ("utf-16", "", None, "utf-8"),
        ("nonsense", "", None, "utf-8"),
    ],
)
def test_the_encoding_in_an_xml_declaration(declared, meta, content_type, actual):
    markup = f"<?xml version='1.0' encoding='{declared}'?>{meta}<title>Привет</title>"
    page = Page(markup.encode(actual), content_type=content_type)
    assert (page.title, page.source) == ("Привет", markup)
