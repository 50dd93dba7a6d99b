"""The services that an issuer uses, and how settings choose any that a program leaves out."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from entropy_core.errors import EntropyError, invalid

from ..common.settings import DATABASE_SCHEMES, Settings
from .clock import Clock, LocalClock, StampClock
from .guard import KeyGuard
from .relay import Relay
from .signer import KeyFile, MemorySigner, Signer
from .stores.base import Store
from .stores.file import FileStore
from .stores.memory import MemoryStore
from .witnesses import Witness


class Services(NamedTuple):
    store: Store
    signer: Signer
    clock: Clock
    relay: Relay
    witnesses: Callable[[], Sequence[Witness]]  # read when first needed, so a bad setting stops no other draw

    @property
    def guard(self) -> KeyGuard:
        return KeyGuard(self.store, self.signer)

    def with_retired(self) -> Iterator["Services"]:
        """These, and then those of each log that was set aside, newest first. A retired key asks no witness."""
        yield self
        for store, signer in reversed(self.store.retired()):
            yield self._replace(store=store, signer=signer, witnesses=tuple)


def assemble(
    settings: Settings,
    store: Store | str | os.PathLike[str] | None,
    signer: Signer | None,
    clock: Clock | None,
    relay: Relay,
    witnesses: Sequence[Witness] | None,
) -> Services:
    if not isinstance(store, Store):
        store = _store(
            os.fspath((settings.database_url() or settings.log_path()) if store is None else store), settings
        )
    return Services(
        store,
        signer or _own_signer(store, settings),
        clock or _clock(settings, store),
        relay,
        cache(lambda: Witness.all_in(settings.witnesses) if witnesses is None else witnesses),
    )


def _store(name: str, settings: Settings) -> Store:
    if name.startswith(DATABASE_SCHEMES):
        try:
            from .stores.postgres import PostgresStore
        except ImportError:
            raise EntropyError(
                "invalid_setting", "PostgreSQL needs the extra: install Entropy with [postgres]."
            ) from None
        return PostgresStore(name, settings.is_synchronous())
    if "://" in name or not name:
        raise invalid("store", "The store must be a log's path, a postgresql:// address, or a Store.")
    return FileStore(name)


def _own_signer(store: Store, settings: Settings) -> Signer:
    if isinstance(store, FileStore):
        return store.key_file
    return MemorySigner() if isinstance(store, MemoryStore) else KeyFile(settings.key_file())


def _clock(settings: Settings, store: Store) -> Clock:
    if settings.ntp_server == "off":
        return LocalClock()
    reading = store.beside("clock") if isinstance(store, FileStore) else None
    return StampClock(settings.ntp_server, settings.stamp_url, reading)
