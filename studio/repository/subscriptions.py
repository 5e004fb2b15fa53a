"""Each user's settings for notices of a wrapper. They hold secret addresses, so they are stored encrypted."""

from sqlalchemy import update

from studio.notices import NoticeSettings
from studio.repository.database import Database
from studio.repository.secrets import Secrets
from studio.repository.tables import Subscription


class Subscriptions:
    def __init__(self, database: Database, secrets: Secrets) -> None:
        self._database, self._secrets = database, secrets

    def get(self, user_id: int, wrapper_id: int) -> Subscription | None:
        with self._database.begin() as session:
            return session.get(Subscription, {"user_id": user_id, "wrapper_id": wrapper_id})

    def settings_of(self, subscription: Subscription) -> NoticeSettings:
        return NoticeSettings.loads(self._secrets.unseal(subscription.sealed))

    def put(self, user_id: int, wrapper_id: int, settings: NoticeSettings, server_url: str) -> None:
        settings.check(on_server=True)
        columns = {"sealed": self._secrets.seal(settings.dumps()), "server_url": server_url, "remark": ""}
        with self._database.begin() as session:
            session.merge(Subscription(user_id=user_id, wrapper_id=wrapper_id, **columns))

    def remark(self, user_id: int, wrapper_id: int, text: str) -> None:
        with self._database.begin() as session:
            session.execute(update(Subscription).filter_by(user_id=user_id, wrapper_id=wrapper_id).values(remark=text))
