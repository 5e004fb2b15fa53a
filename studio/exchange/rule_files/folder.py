"""The folder of rule files."""

import json

from lxml import etree

from studio.exchange.omissions import Files, Omission
from studio.exchange.rule_files import descriptors, schemas
from studio.exchange.rule_files.clue_file import clue_scopes
from studio.exchange.xslt.records import stylesheet
from studio.model import SUFFIX, Wrapper, dumps, for_page


def rule_files(wrapper: Wrapper, theme: str) -> Files:
    whole, wrapper = wrapper, for_page(wrapper, is_data=False)
    transform, left_out = stylesheet(wrapper)
    recognition, untested = descriptors.recognition(wrapper, theme)
    clues, unfollowed = clue_scopes(wrapper, theme)
    contents = {
        SUFFIX: dumps(whole),
        ".map.xslt": _xml(transform),
        ".gem.xml": _xml(descriptors.structure(wrapper, theme)),
        ".dsd.xml": _xml(recognition),
        ".sce.xml": _xml(clues),
        **_schemas(wrapper, "", raw=False),
        **(_schemas(wrapper, ".raw", raw=True) if schemas.is_typed(wrapper) else {}),
    }
    omitted = [Omission(one.name, f"is not in {theme}.map.xslt: it {one.cause}") for one in left_out]
    others = dict.fromkeys(clue.wrapper for clue in wrapper.clues if clue.wrapper)
    omitted += [
        Omission(name, "is another wrapper, so neither it nor its fields are in these files") for name in others
    ]
    if whole.request:
        omitted.append(Omission("request", f"is only in {theme}{SUFFIX}; the other files read a page of HTML"))
    return Files({theme + suffix: content for suffix, content in contents.items()}, omitted + untested + unfollowed)


def _schemas(wrapper: Wrapper, kind: str, raw: bool) -> dict[str, bytes]:
    buckets = schemas.result_buckets(wrapper)
    described = json.dumps(schemas.json_schema(wrapper.name, buckets, raw), indent=2, ensure_ascii=False)
    return {
        f"{kind}.xsd": _xml(schemas.xml_schema(buckets, raw)),
        f"{kind}.schema.json": f"{described}\n".encode(errors="backslashreplace"),
    }


def _xml(root: etree._Element) -> bytes:
    etree.indent(root)
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8") + b"\n"
