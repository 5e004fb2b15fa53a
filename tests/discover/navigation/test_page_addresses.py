import pytest

from studio.discover import is_page_of


@pytest.mark.parametrize(
    ("first", "address", "is_page"),
    [
        ("/desks/index.html", "/desks/page-2.html", True),
        ("/desks?page=1&sort=new", "/desks?sort=new&page=2", True),
        ("/desks?utm_source=menu", "/desks?page=2", True),
        ("/wiki/Category:Towns_in_Kent", "/w?title=Category:Towns+in+Kent&from=Ivy", True),
        ("/product/12", "/product/13", False),
        ("/product/12/reviews", "/product/13/reviews", False),
        ("/view?id=12", "/view?id=13", False),
        ("/view?p=1", "/view?p=2", True),
        ("/guide/index.html", "/guide/installing.html", False),
        ("/guide/", "/guide/first-steps/", False),
        ("/authors/", "/authors/b", True),
        ("/blog/first-post", "/blog/second-post", False),
    ],
)
def test_a_later_page_keeps_the_name_of_its_list(first, address, is_page):
    assert is_page_of(f"https://s.example{first}", f"https://s.example{address}") is is_page
