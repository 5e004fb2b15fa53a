"""Recognises a file of rules, ours or another tool's, and makes a wrapper of it."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from studio import model, storage
from studio.errors import WrapperError, faults_of
from studio.exchange.importers.crawl4ai import from_schema, is_schema
from studio.exchange.importers.loose_fields import Account
from studio.exchange.importers.selectorlib import from_template, is_template
from studio.exchange.importers.web_scraper import from_sitemap, is_sitemap
from studio.exchange.limits import IMPORTED_DEPTH, YAML_ALIASES, YAML_BYTES
from studio.exchange.omissions import Omission, Unsayable
from studio.extract import check
from studio.files import PathLike, read_bytes
from studio.limits import WRAPPER_BYTES
from studio.model import name_after, text_of

OWN_FORMAT = "Wrapper Studio"

_FORMATS: dict[str, tuple[Callable[[Any], bool], Callable[[Any, str, Account], model.Wrapper]]] = {
    "Web Scraper": (is_sitemap, from_sitemap),
    "Crawl4AI": (is_schema, from_schema),
    "selectorlib": (is_template, from_template),
}


class Imported(NamedTuple):
    wrapper: model.Wrapper
    format: str
    omitted: list[Omission]


def import_file(path: PathLike) -> Imported:
    """Also takes a wrapper file, or an exported folder."""
    if Path(path).is_dir():
        return Imported(_checked(storage.read(path), str(path)), OWN_FORMAT, [])
    return import_content(read_bytes(path, WRAPPER_BYTES), str(path))


def import_content(content: bytes | str, name: str = "imported") -> Imported:
    """`name` is the file's: messages start with it, and it names a wrapper that has no name of its own."""
    try:
        data = _parsed(content)
        for format_name, (is_format, convert) in _FORMATS.items():
            if is_format(data) and not _is_own(data):
                account = Account()
                wrapper = convert(data, name_after(name, "imported"), account)
                if not wrapper.buckets:
                    raise WrapperError("; ".join(["gives no value to extract", *map(str, list(account.omitted)[-5:])]))
                check(wrapper)
                return Imported(wrapper, format_name, list(account.omitted))
        if not _is_own(data):
            raise WrapperError("is no wrapper, Web Scraper sitemap, Crawl4AI schema or selectorlib template")
    except RecursionError:
        raise WrapperError(f"{name}: is nested deeper than the limit of {IMPORTED_DEPTH} levels") from None
    except (WrapperError, Unsayable) as error:
        raise WrapperError(f"{name}: {error}") from None
    return Imported(_checked(model.from_json(data, name), name), OWN_FORMAT, [])


def _is_own(data: Any) -> bool:
    return isinstance(data, dict) and (isinstance(data.get("format"), int) or isinstance(data.get("buckets"), list))


def _checked(wrapper: model.Wrapper, name: str) -> model.Wrapper:
    with faults_of(name):
        check(wrapper)
    return wrapper


def _parsed(content: bytes | str) -> Any:
    text = text_of(content)
    first = text.lstrip()[:1]
    if first == "<":
        raise WrapperError("is markup, which needs no import: `studio run` runs an XSLT stylesheet as it is")
    try:
        return json.loads(text) if first in ("{", "[") else _yaml(text)
    except json.JSONDecodeError as error:
        raise WrapperError(f"is not valid JSON: {error}") from None
    except ValueError as error:
        raise WrapperError(f"holds a value that cannot be read: {error}") from None


def _yaml(text: str) -> Any:
    import yaml

    if len(text) > YAML_BYTES:
        raise WrapperError(f"is not JSON, and is larger than the limit of {YAML_BYTES // 1024} KB for YAML")
    try:
        if sum(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)) > YAML_ALIASES:
            raise WrapperError(f"has more aliases than the limit of {YAML_ALIASES}")
        return yaml.safe_load(text)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = f"line {mark.line + 1}: {getattr(error, 'problem', '')}" if mark else str(error).partition("\n")[0]
        raise WrapperError(f"is neither JSON nor valid YAML: {cause}") from None
