"""Clicks on a page, one after the other."""

from studio.extract import extract
from studio.learn.interactive.operations import pick, pick_otherwise
from studio.learn.locations import ValueLocation
from studio.model import Wrapper, dumps, loads
from studio.page import Page


class Session:
    """Every step goes through the wrapper's file, since clicks may keep nothing elsewhere."""

    def __init__(self, html, wrapper=None):
        self.page, self.wrapper = Page(html, "https://shop.example/"), wrapper or Wrapper()

    def at(self, css, attribute=None):
        return ValueLocation(self.page.document.select_one(css), attribute)

    def take(self, outcome):
        self.wrapper, self.outcome = loads(dumps(outcome.wrapper)), outcome
        return self

    def pick(self, *selectors, **options):
        for css in selectors:
            self.take(pick(self.wrapper, self.page, self.at(*css.split("@")), **options))
        return self

    def pick_otherwise(self, css):
        return self.take(pick_otherwise(self.wrapper, self.outcome.other_reading, self.page, self.at(css)))

    def correct(self, how, css, *names):
        return self.take(how(self.wrapper, (self.wrapper.buckets[0].name, *names), self.page, self.at(css)))

    @property
    def records(self):
        return extract(self.wrapper, self.page).records

    def column(self, name):
        return [record[name] for record in self.records]

    @property
    def values(self):
        """The last clicked column, as the page spells it."""
        return [record[self.outcome.trail[1]] for record in extract(self.wrapper, self.page, raw=True).records]
