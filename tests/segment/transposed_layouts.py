"""Records that lie across rows or lists, and layouts that only seem to."""

from tests.learn.cases import case, rows

CASES = [
    case(
        "a comparison table with a gap",
        "<table><thead><tr><th><th>Basic<th>Plus<th>Max<tbody><tr><th>Price<td>$1<td>$2<td>$3<tr><th>Seats<td>4<td><td>50</table>",
        rows("n p s", ("Basic", "$1", "4"), ("Plus", "$2"), ("Max", "$3", "50")),
    ),
    case(
        "rows of other values are no further records",
        "<table><tr><th>Model<td>Ace<td>Bolt<td>Core<tr><th>Price<td>$10<td>$20<td>$30<tr><th>Colour<td>Red<td>Blue<td>Tan<tr><th>Weight<td>1 kg<td>2 kg<td>3 kg</table>",
        rows("m p", ("Ace", "$10"), ("Bolt", "$20"), ("Core", "$30")),
    ),
    case(
        "rows move, merge and go missing",
        "<table><tr><th>Model<td>Ace<td>Bolt<td>Core<tr><th>Price<td>$10<td>$20<td>$30<tr><th>Colour<td>Red<td>Blue<td>Tan<tr><th>Weight<td>1 kg<td>2 kg<td>3 kg</table>",
        rows("m p", ("Dot", "$1"), ("Eon", "$1")),
        examples=rows("m p w", ("Bolt", "$20", "2 kg")),
        page="<table><tr><th>Model<td>Dot<td>Eon<tr><th>Colour<td>Red<td>Blue<tr><th>Price<td colspan=2>$1</table>",
    ),
    case(
        "labels in plain cells",
        "<table><tr><td>Year<td>2019<td>2020<td>2021<tr><td>Sales<td>14<td>15<td>19<tr><td>Staff<td>3<td>4<td>6</table>",
        rows("y s t", ("2019", 14, 3), ("2020", 15, 4), ("2021", 19, 6)),
    ),
    case(
        "two examples in one row",
        "<table><tr><th>Model<td>Ace<td>Bolt<td>Core<tr><th>Price<td>$10<td>$20<td>$30<tr><th>Colour<td>Red<td>Blue<td>Tan<tr><th>Weight<td>1 kg<td>2 kg<td>3 kg</table>",
        rows("m c", ("Ace", "Red"), ("Bolt", "Blue"), ("Core", "Tan")),
        examples=2,
    ),
    case(
        "two lists under headings",
        "<div><h3>Names</h3><ul><li><a href=/t>Tea</a><li><a href=/j>Jam</a></ul></div><div><h3>Costs</h3><ol><li><b>$1</b> each<li><b>$2</b> each</ol></div>",
        rows("n c", ("Tea", "$1"), ("Jam", "$2")),
    ),
    case(
        "tabs and their panes",
        "<ul class=tabs><li>Tea<li>Jam<li>Egg</ul><div class=panes><div><p>Hot drink</p></div><div></div><div><p>Laid by hens</p></div></div>",
        rows("n c", ("Tea", "Hot drink"), ("Jam",), ("Egg", "Laid by hens")),
    ),
    case(
        "rows of names and of prices in turn",
        "<table><tr><td><b>Aa</b><td><b>Bb</b><tr><td>$1<td>$2<tr><td><b>Cc</b><td><b>Dd</b><tr><td>$3<td>$4</table>",
        rows("n k", ("Aa", "$1"), ("Bb", "$2"), ("Cc", "$3"), ("Dd", "$4")),
        examples=2,
    ),
    case(
        "pictures above their names",
        "<table><tr><td><img src=/a.png><td><img src=/b.png><tr><td>Ant<td>Bee<tr><td><img src=/c.png><td><img src=/d.png><tr><td>Cod<td>Doe</table>",
        rows(
            "i n",
            ("https://shop.example/a.png", "Ant"),
            ("https://shop.example/b.png", "Bee"),
            ("https://shop.example/c.png", "Cod"),
            ("https://shop.example/d.png", "Doe"),
        ),
    ),
    case(
        "row pairs are no parallel lists",
        "<table><tr><td>Ann<td>Rome<tr><td>Cook<td>Mondays<tr><td>Bo<td>Oslo<tr><td>Maid<td>Fridays</table>",
        rows("n j", ("Ann", "Cook"), ("Bo", "Maid")),
    ),
]
