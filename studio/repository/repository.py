"""Everything that a server keeps, on one database."""

from studio.repository.accounts import Accounts
from studio.repository.claims import Claims
from studio.repository.data_links import DataLinks
from studio.repository.database import Database
from studio.repository.observations import Observations
from studio.repository.policy import Policies
from studio.repository.repairs import Repairs
from studio.repository.runs import Runs
from studio.repository.schedules import Schedules
from studio.repository.secrets import Secrets
from studio.repository.subscriptions import Subscriptions
from studio.repository.tokens import Tokens
from studio.repository.versions import Versions
from studio.repository.workers import Workers
from studio.repository.wrappers import Wrappers


class Repository:
    def __init__(self, url: str, key: str) -> None:
        self.database = database = Database(url)
        self.accounts = Accounts(database)
        self.tokens = Tokens(database)
        self.versions = Versions(database)
        self.secrets = Secrets(database, key)
        self.wrappers = Wrappers(database, self.secrets)
        self.runs = Runs(database)
        self.claims = Claims(database)
        self.observations = Observations(database)
        self.schedules = Schedules(database)
        self.subscriptions = Subscriptions(database, self.secrets)
        self.data_links = DataLinks(database)
        self.repairs = Repairs(database)
        self.workers = Workers(database)
        self.policies = Policies(database)
