import pickle

import pytest
from lxml import etree

from studio import StudioError
from studio.exchange.export import exported_files
from studio.extract import check
from studio.output import to_text
from studio.page import Page
from studio.stylesheet import IsolatedStylesheet, Stylesheet, limits
from studio.stylesheet.transforming import xml_tree
from tests.exchange.generated import cases
from tests.exchange.html5lib_trees import parse_html
from tests.exchange.test_stylesheet_export import bucket

FORUM = """<div id=forum><h1> News </h1><table>
<tr><td class=topic><a href=/1>One <b>&amp;</b></a><td class=replies>3
<tr><td class=topic><a href=/2>二</a><td class=replies></table></div>"""
NESTED = """
<xsl:template match="/"><列表><xsl:apply-templates select="//*[@id='forum']" mode="列表"/></列表></xsl:template>
<xsl:template match="*" mode="列表"><item><标题><xsl:value-of select="h1"/></标题>
  <list><xsl:apply-templates select="table/tbody/tr[position()>=1]" mode="list"/></list></item></xsl:template>
<xsl:template match="table/tbody/tr[position()>=1]" mode="list"><item>
  <标题><xsl:value-of select="*[@class='topic']/a/text()"/></标题>
  <replies><xsl:value-of select="*[@class='replies']/text()"/></replies></item></xsl:template>"""


def source(templates):
    return (
        f'<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">{templates}</xsl:stylesheet>'
    )


def of_rows(content):
    loop = f'<xsl:for-each select="//tr"><item>{content}</item></xsl:for-each>'
    return Stylesheet(source(f'<xsl:template match="/"><rows>{loop}</rows></xsl:template>').encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb2312"])
def test_items_nest_and_the_tree_has_a_tbody(encoding):
    declared = f'<?xml version="1.0" encoding="{encoding}"?>{source(NESTED)}'.encode(encoding)
    sheet = pickle.loads(pickle.dumps(Stylesheet(declared)))
    result = sheet.extract(Page(FORUM))
    rows = [{"标题_2": "One", "replies": "3"}, {"标题_2": "二", "replies": None}]
    assert (result.status, result.records) == ("ok", [{"标题": "News", "list": rows}])
    check(sheet.wrapper)
    table = to_text(result.records, sheet.wrapper.buckets[0], "csv").lstrip("\ufeff").split()
    assert table == ["标题,标题_2,replies", "News,One,3", "News,二,"]
    assert sheet.extract(Page("<p>other")).status == "unrecognised"


def test_copies_attributes_and_repeated_elements():
    sheet = of_rows(
        """<body><xsl:copy-of select="td/a"/></body><link to="{td/a/@href}"><xsl:value-of select="td[2]"/></link>
        <xsl:for-each select="td"><cell><xsl:value-of select="."/></cell></xsl:for-each>"""
    )
    assert sheet.extract(Page(FORUM)).records[0] == {
        "body": '<a href="/1">One <b>&amp;</b></a>',
        "link": {"to": "/1", "text": "3"},
        "cell": ["One &", "3"],
    }


def test_templates_without_modes_are_told_apart_by_their_elements():
    templates = """<xsl:template match="/"><all><xsl:apply-templates select="//tr"/></all></xsl:template>
    <xsl:template match="tr"><row><cells><xsl:apply-templates select="td"/></cells></row></xsl:template>
    <xsl:template match="td"><item><xsl:value-of select="@class"/></item></xsl:template>"""
    assert Stylesheet(source(templates).encode()).extract(Page(FORUM)).records == [{"cells": ["topic", "replies"]}] * 2


def test_a_computed_name_is_kept_and_reported():
    result = of_rows('<n>1</n><xsl:element name="{td/@class}">x</xsl:element>').extract(Page(FORUM))
    assert result.records[0] == {"n": "1", "topic": "x"}
    assert [problem.property for problem in result.problems] == ["topic"]


def test_an_exported_stylesheet_runs_too():
    cells = {"name": "cells", "css": "td", "many": True}
    link = {"name": "link", "css": "a", "children": [{"name": "to", "attribute": "href"}]}
    wrapper = bucket(cells, link, css="tr", many=True)
    records = Stylesheet(exported_files(wrapper).contents["wrapper.map.xslt"]).extract(Page(FORUM)).records
    assert records == [{"cells": ["One &", "3"], "link": {"to": "/1"}}, {"cells": ["二"], "link": {"to": "/2"}}]


def test_files_are_neither_read_nor_written(tmp_path):
    (tmp_path / "private.xml").write_text("<a>private</a>")
    private, written = (tmp_path / "private.xml").as_uri(), tmp_path / "written.txt"
    for content in (
        f"""<a><xsl:value-of select="document('{private}')"/></a>""",
        f'<a><xsl:document href="{written.as_uri()}" method="text">x</xsl:document></a>',
    ):
        with pytest.raises(StudioError, match="refused"):
            of_rows(content).extract(Page(FORUM))
    assert not written.exists()
    with pytest.raises(StudioError, match="loads another file"):
        Stylesheet(source(f'<xsl:include href="{private}"/>').encode())
    with pytest.raises(StudioError, match="not well-formed"):
        Stylesheet((f'<!DOCTYPE a [<!ENTITY e SYSTEM "{private}">]>' + source("&e;")).encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not well-formed"),
        ("<html/>", "not an XSLT 1.0 stylesheet"),
        (source('<xsl:template match="/"><a><xsl:value-of select="(("/></a></xsl:template>'), "not an XSLT 1.0"),
        (source('<xsl:template match="/">text</xsl:template>'), "writes no root element"),
    ],
)
def test_a_bad_stylesheet_is_named(content, cause):
    with pytest.raises(StudioError, match=f"bad.xslt: .*{cause}"):
        Stylesheet(content.encode(), "bad.xslt")


def test_endless_recursion_fails_the_page():
    templates = """<xsl:template match="/"><a><item><b><xsl:call-template name="t"/></b></item></a></xsl:template>
    <xsl:template name="t"><xsl:call-template name="t"/></xsl:template>"""
    with pytest.raises(StudioError, match="recursion"):
        Stylesheet(source(templates).encode()).extract(Page(FORUM))


def recursive(argument, calls):
    call = f'<xsl:call-template name="t"><xsl:with-param name="n" select="{argument}"/></xsl:call-template>'
    start = call.replace(argument, "60")
    loop = f'<xsl:template name="t"><xsl:param name="n"/><xsl:if test="$n">{call * calls}</xsl:if></xsl:template>'
    return f'<xsl:template match="/"><a><item><b>{start}</b></item></a></xsl:template>{loop}'


def test_a_stylesheet_that_never_ends_is_stopped_once(monkeypatch):
    monkeypatch.setattr(limits, "TRANSFORM_SECONDS", 0.3)
    endless = IsolatedStylesheet(Stylesheet(source(recursive("$n - 1", calls=2)).encode()))
    with pytest.raises(StudioError, match="longer than the limit"):
        endless.extract(Page(FORUM))
    monkeypatch.setattr("subprocess.Popen", None)
    with pytest.raises(StudioError, match="longer than the limit"):
        endless.extract(Page(FORUM))


def test_a_stylesheet_that_eats_memory_fails_the_page(monkeypatch):
    monkeypatch.setattr(limits, "TRANSFORM_BYTES", 300 * 2**20)
    greedy = IsolatedStylesheet(Stylesheet(source(recursive("concat($n, $n)", calls=1)).encode()))
    with pytest.raises(StudioError, match="limit of 300 MB"):
        greedy.extract(Page(FORUM))


def test_isolation_changes_no_result():
    stylesheet = Stylesheet(source(NESTED).encode())
    isolated = IsolatedStylesheet(stylesheet)
    for html in (FORUM, "<p>Another page", FORUM):
        assert isolated.extract(Page(html)) == stylesheet.extract(Page(html))


def test_the_page_tree_equals_html5libs():
    for seed, _, html in cases(range(30)):
        html += "<table><td><p><b>x</p> <table></table></table><o:p @x=1 a='\x01'>\x02\x0c<!-- -- --->"
        assert etree.tostring(xml_tree(Page(html))) == etree.tostring(parse_html(html.encode())[0]), seed
