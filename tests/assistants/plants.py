"""A small shop, and a wrapper for it."""

import json


def listing(numbers, more="", price=4, link="/plant/{}"):
    rows = "".join(
        f'<li class="plant"><h3><a href="{link.format(n)}">Garden fern number {n}</a></h3>'
        f'<p class="note">Grows well in the shade of wall {n}, and needs little water.</p><b class="price">${price + n}.50</b></li>'
        for n in numbers
    )
    return f"<title>Plants</title><nav><a href=/>Home</a></nav><main><ul>{rows}</ul>{more}</main>"


def shop():
    return {"/": listing(range(1, 7), '<a rel="next" href="/2">Next</a>'), "/2": listing(range(7, 10))}


def write_wrapper(folder, start, *columns, name="plants", **more):
    bucket = {"name": "plant", "css": "li.plant", "many": True, "children": [{"name": "title", "css": "h3"}, *columns]}
    wrapper = {"format": 1, "name": name, "start": [start], "buckets": [bucket], **more}
    (folder / f"{name}.wrapper.json").write_text(json.dumps(wrapper))
