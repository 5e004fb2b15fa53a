"""Turns the tokens in a wrapper's addresses into named secrets, and back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, count
from typing import NamedTuple

from studio.fetch import LocalSecrets, Secrets, filled_with_secrets, secret_names
from studio.model import Wrapper, host_of, replace_tokens, secret_places, with_addresses


class Separated(NamedTuple):
    wrapper: Wrapper  # With `{secret:NAME}` for each token.
    tokens: dict[str, str]  # By name.


@dataclass
class _Names:
    """Gives each token a name that no other token has in the wrapper, nor on this computer for the same host."""

    taken: set[str]
    local: LocalSecrets | None
    given: dict[tuple[str, str], str] = field(default_factory=dict)  # By host and token.
    untried: dict[str, Iterator[str]] = field(default_factory=dict)  # The names to come, by their stem.

    def place_for(self, host: str, parameter: str, token: str) -> str:
        if (host, token) not in self.given:
            self.given[host, token] = name = self._free_name(host, parameter, token)
            self.taken.add(name)
            if self.local and self.local.get(host, name) != token:
                self.local.keep(host, name, token)
        return f"{{secret:{self.given[host, token]}}}"

    def _free_name(self, host: str, parameter: str, token: str) -> str:
        stem = re.sub(r"[^a-z0-9]+", "_", parameter.lower()).strip("_") or "token"
        names = self.untried.setdefault(stem, chain([stem], (f"{stem}_{number}" for number in count(2))))
        free = (name for name in names if name not in self.taken)
        return next(name for name in free if not self.local or self.local.get(host, name) in (None, token))


def without_tokens(wrapper: Wrapper, keep: bool = False) -> Separated:
    """The wrapper and its tokens apart. With `keep`, the tokens become secrets of this computer."""
    names = _Names(set(secret_names(wrapper)), LocalSecrets() if keep else None)
    public = with_addresses(wrapper, lambda one: replace_tokens(one, partial(names.place_for, host_of(one))))
    return Separated(public, {name: token for (_, token), name in names.given.items()})


def with_secrets(wrapper: Wrapper, secrets: Secrets | None = None) -> Wrapper:
    """The wrapper with each `{secret:NAME}` filled in that `secrets`, by default this computer's, has for its host."""
    if not secret_places(wrapper):
        return wrapper
    return with_addresses(wrapper, partial(filled_with_secrets, secrets=secrets or LocalSecrets()))
