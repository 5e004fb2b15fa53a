from functools import partial

from studio.crawl.browsing import browser_fetcher
from studio.crawl.plan.planning import plan_job
from studio.crawl.run import Run
from studio.model import Property, Wrapper
from studio.model.options import RunOptions
from studio.model.sequence import Browsing

MAKER = (Property(name="maker", css=".maker", key=True),)


def tools(*start, name=None, browser=True, sequence=(), onward=None, css="li.item", **browsing):
    name = Property(name="name", css="h3", key=True, **name or {})
    bucket = Property(name="tool", css=css, many=True, children=(name, Property(name="price", css=".price")))
    browsing = Browsing(**browsing) if browsing else None
    return Wrapper(start=start, browser=browser, sequence=sequence, next=onward, browsing=browsing, buckets=(bucket,))


def reports(wrapper, pool, secrets=None, keywords=(), run=None, trusted=True, **options):
    job = plan_job(wrapper, keywords=keywords, options=RunOptions(**options), trusted=trusted)
    return list(
        Run(job, fetcher=partial(browser_fetcher, pool=pool, secrets=secrets), verify=False, **run or {}).pages()
    )


def records(*arguments, **named):
    found = reports(*arguments, **named)
    assert not [problem for report in found for problem in report.problems]
    return [record for report in found for record in report.records]


def causes(found):
    return " ".join(problem.cause for report in found for problem in report.problems)
