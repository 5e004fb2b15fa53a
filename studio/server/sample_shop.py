"""The sample shop, from which a new server can start without a network."""

from pathlib import Path
from urllib.parse import urlsplit

from studio import model
from studio.demo.site import SampleSite

_PORT_FILE = "sample-port"


def open_sample_shop(folder: Path) -> tuple[SampleSite, int]:
    """Start the shop on its last port, so that its wrappers go on working, or else on a free one."""
    file = folder / _PORT_FILE
    try:
        shop = SampleSite(int(file.read_text()))
    except (OSError, ValueError, OverflowError):
        shop = SampleSite()
    port = urlsplit(shop.url).port or 0
    file.write_text(str(port))
    return shop.start(), port


def sample_wrapper(shop: SampleSite) -> model.Wrapper:
    columns = [
        {"name": "title", "css": "h3.title", "key": True},
        {"name": "publisher", "css": ".publisher"},
        {"name": "price", "css": ".price", "type": "money"},
        {"name": "link", "css": "h3 a", "attribute": "href", "url": True},
    ]
    return model.from_json(
        {
            "format": 1,
            "name": "Sample shop",
            "start": [f"{shop.url}books"],
            "next": {"css": "a.next"},
            "buckets": [{"name": "book", "css": "li.book", "many": True, "children": columns}],
        }
    )
