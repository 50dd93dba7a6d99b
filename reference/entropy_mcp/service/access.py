"""Who is calling, and how often they may."""

import hmac
import math
import time
from collections.abc import Callable
from pathlib import Path

from mcp.server.auth.provider import AccessToken, TokenVerifier

from entropy_core.errors import EntropyError
from entropy_core.schemas import with_defaults

from ..server.visits import UNBOUNDED, Account
from .oauth import Provider
from .tokens import read_callers, token_hash


class Granted(AccessToken):
    account: Account


class UnknownSubjectError(Exception):
    """Someone has signed in whom the file of callers does not name."""


class Accounts(TokenVerifier):
    """ENTROPY_TOKEN, and the callers of a file that is read again whenever it changes."""

    def __init__(
        self, token: str | None, path: Path | None, report: Callable[[str], None], provider: Provider | None = None
    ) -> None:
        self.provider = provider
        self._own_hash = token_hash(token.encode()) if token else None
        self._path, self._report = path, report
        self._stamp = self._stamp_now()
        self._known = _read(path) if path else {}

    @property
    def guarded(self) -> bool:
        return bool(self._own_hash or self._path)

    def _stamp_now(self) -> object:
        try:
            status = self._path.stat() if self._path else None
        except OSError:
            return None
        return status and (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)

    def _refresh(self) -> None:
        stamp = self._stamp_now()
        if self._path and stamp != self._stamp:
            self._stamp = stamp
            try:
                self._known = _read(self._path)
            except EntropyError as error:
                self._report(f"{error} The last good file still applies.")

    async def verify_token(self, token: str) -> Granted | None:
        self._refresh()
        given = token_hash(token.encode("latin-1"))  # as the header's bytes were
        is_own = self._own_hash is not None and hmac.compare_digest(given, self._own_hash)
        account = UNBOUNDED if is_own else self._known.get(given)
        if account is None and self.provider:
            subject = await self.provider.subject_of(token)
            account = self._known.get((self.provider.issuer.rstrip("/"), subject))
            if account is None:
                raise UnknownSubjectError(subject)
        return Granted(token="", client_id=account.name, scopes=[], account=account) if account else None


def _read(path: Path) -> dict[object, Account]:
    """Each account, by each hash of a token, and by each pair of a provider and a subject."""
    accounts: dict[object, Account] = {}
    for name, entry in read_callers(path).items():
        topics = None if entry["topics"] is None else tuple(entry["topics"])
        account = Account(name, topics, with_defaults(entry, "callers/caller")["rate"])
        accounts |= dict.fromkeys(entry["tokens"], account)
        accounts |= {(each["issuer"].rstrip("/"), each["subject"]): account for each in entry.get("subjects", [])}
    return accounts


class Rates:
    """A bucket for each caller, which holds a minute's calls and fills evenly. It is used from one thread."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}  # the calls in it, and when that was

    def give_back(self, account: Account) -> None:
        """Undo the counting of one call."""
        if account.name in self._buckets:
            level, then = self._buckets[account.name]
            self._buckets[account.name] = level + 1, then

    def seconds_to_wait(self, account: Account, calls: int = 1) -> int:
        """0 if the calls may go on, and are then counted."""
        if account.rate is None:
            return 0
        now = time.monotonic()
        level, then = self._buckets.get(account.name, (account.rate, now))
        level = min(account.rate, level + (now - then) * account.rate / 60)
        if level < calls:
            return math.ceil((calls - level) * 60 / account.rate)
        self._buckets[account.name] = level - calls, now
        return 0
