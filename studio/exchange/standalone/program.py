"""The main program of an exported script."""

import argparse
import json
import logging
import sys
from pathlib import Path
from typing import Any

from lxml import etree

from studio.exchange.standalone.extraction import Record
from studio.exchange.standalone.running import Run
from studio.exchange.standalone.searching import Failure
from studio.exchange.standalone.sites import Site
from studio.stylesheet.xml_names import xml_text


def as_xml(name: str, value: Any) -> etree._Element:
    element = etree.Element(name)
    if isinstance(value, dict | list):
        inner = value.items() if isinstance(value, dict) else (("item", one) for one in value)
        element.extend([as_xml(own, one) for own, one in inner if one is not None])
    else:
        element.text = xml_text(str(value))
    return element


def save(records: list[Record], bucket: str, path: Path) -> None:
    """An earlier file of that name stays until the new one is whole."""
    if path.suffix.lower() == ".xml":
        content = etree.tostring(as_xml(bucket, records), encoding="UTF-8", xml_declaration=True, pretty_print=True)
    else:
        content = json.dumps(records, ensure_ascii=False, indent=2).encode() + b"\n"
    draft = path.with_name(f"{path.name}.draft")
    draft.write_bytes(content)
    draft.replace(path)


def main(site: Site) -> int:
    parser = argparse.ArgumentParser(description=f"Scrape {site.bucket.name} records.")
    parser.add_argument("sources", nargs="*", metavar="ADDRESS_OR_FILE", help="instead of the wrapper's own start")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="a keyword to search for")
    parser.add_argument("-o", "--output", type=Path, help="a .json or .xml file; otherwise JSON Lines are printed")
    parser.add_argument("--raw", action="store_true", help="leave values untyped and links as written")
    parser.add_argument("--max-pages", type=int, default=site.max_pages, metavar="N", help="stop after N list pages")
    parser.add_argument("--delay", type=float, default=site.delay, metavar="SECONDS", help="wait before each request")
    asked = parser.parse_intermixed_args()
    if asked.output and not (asked.output.suffix.lower() in (".json", ".xml") and asked.output.parent.is_dir()):
        parser.error("the output must be a .json or .xml file in a folder that exists")
    if not all("=" in one for one in asked.set):
        parser.error("--set takes NAME=VALUE")
    logging.basicConfig(format="%(message)s")
    site.max_pages, site.delay = asked.max_pages, asked.delay
    run, kept = Run(site, asked.raw), []
    try:
        for record in run.records(asked.sources, dict(one.split("=", 1) for one in asked.set)):
            if asked.output:
                kept.append(record)
            else:
                sys.stdout.buffer.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")
        if asked.output and (kept or not run.failures):
            save(kept, site.bucket.name, asked.output)
    except (Failure, OSError) as error:
        parser.error(str(error))
    return int(run.failures > 0)
