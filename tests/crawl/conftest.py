from tests.crawl.fixtures import serve  # noqa: F401
