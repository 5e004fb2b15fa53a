"""The ways in which sites draw a rating, a yes or no, and a chosen value. Each gives the markup for one value."""

WORDS = ["zero", "one", "two", "three", "four", "five"]


def row(full, empty, score):
    return full * score + empty * (5 - score)


RATINGS = {
    "class word": lambda n: f"<p class='star-rating {WORDS[n].title()}'>{'<i class=icon-star></i>' * 5}</p>",
    "class number": lambda n: f"<span class='rating rating-{n}0'></span>",
    "spoken": lambda n: f"<span role=img aria-label='Rated {n} out of 5'><svg></svg></span>",
    "tooltip": lambda n: f"<div title='{n} stars'><b></b></div>",
    "width": lambda n: f"<div class=stars><span class=bar style='width: {n * 20}%'></span></div>",
    "variable": lambda n: f"<div class=Stars style='--rating: {n};'></div>",
    "data": lambda n: f"<div class=rating data-max=5 data-rating={n}></div>",
    "glyphs": lambda n: f"<span>{row('★', '☆', n)}</span>",
    "coloured glyphs": lambda n: "<p class=stars>" + row("<b class=on>★</b>", "<b>★</b>", n) + "</p>",
    "font": lambda n: "<p>" + row("<i class='fas fa-star'></i>", "<i class='far fa-star'></i>", n) + "</p>",
    "bootstrap": lambda n: "<p>" + row("<i class='bi bi-star-fill'></i>", "<i class='bi bi-star'></i>", n) + "</p>",
    "only full": lambda n: "<p class=stars>" + row("<i class=icon-star></i>", "", n) + "</p>",
    "drawings": lambda n: (
        "<p class=rating>"
        + row("<svg class='h-4 text-yellow-400'><path/></svg>", "<svg class='h-4 text-gray-300'><path/></svg>", n)
        + "</p>"
    ),
    "ligatures": lambda n: (
        "<p>" + row("<i class=material-icons>star</i>", "<i class=material-icons>star_border</i>", n) + "</p>"
    ),
    "image": lambda n: f"<span><img src=/i/stars-{n}.gif></span>",
}
FLAGS = {
    "font": ("<i class='fa fa-check'></i>", "<i class='fa fa-times'></i>"),
    "sprite": ("<svg><use href='#icon-check'/></svg>", "<svg><use href='#icon-x'/></svg>"),
    "spoken": ("<svg aria-label=Yes></svg>", "<svg aria-label=No></svg>"),
    "image": ("<img src=/i/tick.png>", "<img src=/i/cross.png>"),
    "signs": ("✓", "✗"),
    "ligatures": ("<span class=material-icons>check</span>", "<span class=material-icons>close</span>"),
    "checkbox": ("<input type=checkbox checked disabled>", "<input type=checkbox disabled>"),
}
SIZES = ["Small", "Medium", "Large"]


def _options(chosen, template, mark):
    return "".join(template.format(size, mark if size == chosen else "") for size in SIZES)


CHOICES = {
    "input": lambda size: f"<input type=hidden value=7><input name=size value={size}>",
    "select": lambda size: f"<select>{_options(size, '<option {1}>{0}', 'selected')}</select>",
    "radio": lambda size: _options(size, "<label><input type=radio value=1 {1}> {0}</label>", "checked"),
}
NAMES = ["Harbour Inn", "Mill House", "The Old Forge", "Quay Rooms", "Park Lodge", "Station Hotel"]


def cards(values):
    parts = zip(NAMES, values, strict=False)
    return "".join(
        f"<article><h3><a href=/{len(name)}{name[0]}>{name}</a></h3>{value}<p class=note>Near {name[::-1]}</p></article>"
        for name, value in parts
    )


def table(heading, values):
    rows = (f"<tr><td>{name}<td>{name[::-1]}<td>{value}" for name, value in zip(NAMES, values, strict=False))
    return f"<table><thead><tr><th>Name<th>Town<th>{heading}<tbody>{''.join(rows)}</table>"
