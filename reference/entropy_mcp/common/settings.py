"""Settings, read from the environment once, at the edge. An empty variable counts as unset."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from entropy_core.documents.beacon import Chain
from entropy_core.encoding import normalise
from entropy_core.errors import EntropyError

PUBLIC_RELAYS = "https://api.drand.sh", "https://api2.drand.sh", "https://api3.drand.sh", "https://drand.cloudflare.com"
DATABASE_SCHEMES = "postgresql://", "postgres://"
_V1_NAMES = {"chain_hash": "hash", "genesis_seed": "groupHash", "scheme": "schemeID"}


def _text(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None


def _words(name: str) -> tuple[str, ...]:
    return tuple(os.environ.get(name, "").replace(",", " ").split())


def _working_folder() -> str:
    """A folder that has been deleted matters only to a relative path, which then fails where it is used."""
    try:
        return os.getcwd()
    except FileNotFoundError:
        return os.devnull


def real_path(name: str | os.PathLike[str]) -> Path:
    """One name for each file, so that two names for one log share its key and its lock."""
    return Path(os.path.realpath(os.path.expanduser(name)))


def _path(name: str, text: str, folder: str) -> Path:
    """A setting that names a file. An address, or a variable that no shell expanded, would make a stray folder."""
    if re.match(r"[a-z][a-z0-9+.-]+://", text, re.IGNORECASE):
        advice = " A database's address goes in ENTROPY_DATABASE_URL." if text.startswith(DATABASE_SCHEMES) else ""
        raise EntropyError("invalid_setting", f"{name} must be the path of a file, and not an address.{advice}")
    path = Path(folder, os.path.expanduser(text))
    if re.match(r"""["'$]|%\w+%""", text) and not path.exists():
        message = f"{name} starts with a quotation mark or a variable, which nothing expands here. Give a plain path."
        raise EntropyError("invalid_setting", message)
    return path


def as_v1_chain(info: Any) -> Any:
    """A chain's info from drand's v2 API, in the v1 form that the spec takes. Anything else is left as it is."""
    if not isinstance(info, dict) or "beacon_id" not in info or info.keys() & {"metadata", *_V1_NAMES.values()}:
        return info
    renamed = {_V1_NAMES.get(name, name): value for name, value in info.items() if name != "beacon_id"}
    return renamed | {"metadata": {"beaconID": info["beacon_id"]}}


def _integer(name: str, text: str | None, default: int, greatest: int) -> int:
    if text is None:
        return default
    if not (text.isdecimal() and len(text) < 12 and 0 < int(text) <= greatest):
        raise EntropyError("invalid_setting", f"{name} must be a whole number from 1 to {greatest}.")
    return int(text)


@dataclass(frozen=True, repr=False)
class Settings:
    """The variables as they were set. Each is checked where it is used, so a bad one stops only what needs it."""

    raw_log_path: str
    folder_at_start: str  # where a relative path starts, even if a program then changes its folder
    ntp_server: str | None  # None leaves the choice to Stamp
    stamp_url: str | None
    beacon_urls: tuple[str, ...]
    host: str
    token: str | None
    allowed_hosts: tuple[str, ...]
    raw_callers: str | None
    witnesses: str | None
    raw_database_url: str | None
    raw_key_file: str | None
    raw_beacon_chain: str | None
    raw_verify_url: str | None
    issuer_url: str | None
    raw_issuer_key: str | None
    raw_synchronous: str | None
    oauth_issuer: str | None
    oauth_audiences: tuple[str, ...]
    oauth_scope: str | None
    public_url: str | None
    raw_folder: str | None
    raw_port: str | None
    raw_max_result_chars: str | None

    @classmethod
    def from_env(cls) -> Self:
        return cls(
            raw_log_path=os.environ.get("ENTROPY_COMMITMENT_LOG") or os.path.expanduser("~/.entropy/commitments.jsonl"),
            folder_at_start=_working_folder(),
            ntp_server=_text("ENTROPY_NTP_SERVER"),
            stamp_url=_text("ENTROPY_STAMP_URL"),
            beacon_urls=_words("ENTROPY_BEACON_URL") if _text("ENTROPY_BEACON_URL") else PUBLIC_RELAYS,
            host=_text("ENTROPY_HOST") or "127.0.0.1",
            token=_text("ENTROPY_TOKEN"),
            allowed_hosts=_words("ENTROPY_ALLOWED_HOSTS"),
            raw_callers=_text("ENTROPY_CALLERS"),
            witnesses=_text("ENTROPY_WITNESSES"),
            raw_database_url=_text("ENTROPY_DATABASE_URL"),
            raw_key_file=_text("ENTROPY_KEY_FILE"),
            raw_beacon_chain=_text("ENTROPY_BEACON_CHAIN"),
            raw_verify_url=_text("ENTROPY_VERIFY_URL"),
            issuer_url=_text("ENTROPY_ISSUER_URL"),
            raw_issuer_key=_text("ENTROPY_ISSUER_KEY"),
            raw_synchronous=_text("ENTROPY_SYNCHRONOUS_REPLICATION"),
            oauth_issuer=_text("ENTROPY_OAUTH_ISSUER"),
            oauth_audiences=_words("ENTROPY_OAUTH_AUDIENCE"),
            oauth_scope=_text("ENTROPY_OAUTH_SCOPE"),
            public_url=_text("ENTROPY_PUBLIC_URL"),
            raw_folder=_text("ENTROPY_FOLDER"),
            raw_port=_text("ENTROPY_PORT"),
            raw_max_result_chars=_text("ENTROPY_MAX_RESULT_CHARS"),
        )

    def log_path(self) -> Path:
        return real_path(_path("ENTROPY_COMMITMENT_LOG", self.raw_log_path, self.folder_at_start))

    def callers(self) -> Path | None:
        """A link is not followed here, since it may be pointed at a new file while the server runs."""
        return _path("ENTROPY_CALLERS", self.raw_callers, self.folder_at_start) if self.raw_callers else None

    def folder(self) -> Path | None:
        """The one folder whose files a server on stdio may read, and add to."""
        if self.raw_folder is None or self.raw_folder.startswith("${user_config."):  # a bundle's, if none was picked
            return None
        folder = real_path(_path("ENTROPY_FOLDER", self.raw_folder, self.folder_at_start))
        if not folder.is_dir():
            raise EntropyError("invalid_setting", f"ENTROPY_FOLDER must be a folder, and {folder} is not.")
        return folder

    def database_url(self) -> str | None:
        if self.raw_database_url and not self.raw_database_url.startswith(DATABASE_SCHEMES):
            raise EntropyError("invalid_setting", "ENTROPY_DATABASE_URL must start with postgresql://.")
        return self.raw_database_url

    def is_synchronous(self) -> bool:
        if self.raw_synchronous not in (None, "on", "off"):
            raise EntropyError("invalid_setting", "ENTROPY_SYNCHRONOUS_REPLICATION must be on or off.")
        return self.raw_synchronous == "on"

    def issuer_key(self) -> str | None:
        if self.raw_issuer_key and not re.fullmatch("[0-9a-fA-F]{64}", self.raw_issuer_key):
            raise EntropyError("invalid_setting", "ENTROPY_ISSUER_KEY must be a public key: 64 hex digits.")
        return self.raw_issuer_key and self.raw_issuer_key.lower()

    def key_file(self) -> Path:
        """The key for a database. A file log always keeps its key beside it."""
        if self.raw_key_file is None:
            return real_path(f"{self.log_path()}.key")
        return real_path(_path("ENTROPY_KEY_FILE", self.raw_key_file, self.folder_at_start))

    def beacon_chain(self) -> Chain | None:
        """None means quicknet."""
        if self.raw_beacon_chain is None:
            return None
        try:
            info = normalise(json.loads(Path(self.raw_beacon_chain).expanduser().read_bytes()))
            return Chain.read(as_v1_chain(info), "chain")
        except (OSError, ValueError, RecursionError, EntropyError) as error:
            message = f"ENTROPY_BEACON_CHAIN must name a file with a drand chain's info: {error}"
            raise EntropyError("invalid_setting", message) from None

    def verify_url(self) -> str | None:
        if self.raw_verify_url and not re.fullmatch(r"(https?|file)://[!-~]{1,500}", self.raw_verify_url):
            message = (
                "ENTROPY_VERIFY_URL must be the address of a verify page: https://, and then ASCII with no spaces."
            )
            raise EntropyError("invalid_setting", message)
        return self.raw_verify_url

    def port(self) -> int:
        return _integer("ENTROPY_PORT", self.raw_port, 8001, 65_535)

    def max_result_chars(self) -> int:
        # A result travels twice, once escaped as text, and must fit a message of 4 MiB.
        return _integer("ENTROPY_MAX_RESULT_CHARS", self.raw_max_result_chars, 40_000, 1_000_000)
