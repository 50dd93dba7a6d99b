"""The commands for running an issuer that others share: callers and import."""

import sys
from pathlib import Path

import click

from entropy_core.encoding import Object
from entropy_core.english import plural, quote
from entropy_core.errors import EntropyError, require
from entropy_core.schemas import check, with_defaults

from ..service.tokens import editing_callers, new_token, read_callers, token_hash
from . import terminal
from .common import command, json_option, toolbox
from .terminal import say

_TOKEN_ID = 8  # hex digits of a token's hash


@click.group("callers")
def callers() -> None:
    """Give each team a token for its own topics, in the file that ENTROPY_CALLERS names."""


def _path() -> Path:
    path = toolbox().settings.callers()
    if path is None:
        raise EntropyError("invalid_setting", "Set ENTROPY_CALLERS to the file of callers, such as callers.json.")
    return path


@command("add")
@click.argument("name")
@click.option("--topics", metavar="PREFIX/,...", multiple=True, help="The topics that it may use, such as hr/.")
@click.option("--all-topics", is_flag=True, help="No bounds: it may use any topic, or none, and see everything.")
@click.option("--rate", type=click.IntRange(1, 10**9), help="Calls a minute, on each replica. Default: 60,000.")
@click.option("--subject", help="In place of a token: let in this subject of ENTROPY_OAUTH_ISSUER.")
def add(name: str, topics: tuple[str, ...], all_topics: bool, rate: int | None, subject: str | None) -> None:
    """Print a new token for NAME. If NAME exists, it gets one more, so that its old one can then be revoked."""

    check(name, "callers/name", "NAME")
    prefixes = [prefix.strip() for text in topics for prefix in text.split(",")]
    for prefix in prefixes:
        check(prefix, "callers/prefix", "--topics")
    require(not (prefixes and all_topics), "topics", "Give --topics or --all-topics, not both.")
    token = new_token()
    with editing_callers(_path()) as known:
        require(prefixes or all_topics or name in known, "topics", "Give --topics, such as hr/, or --all-topics.")
        caller = known.setdefault(name, {"tokens": []})
        if subject is None:
            caller["tokens"].append(token_hash(token.encode()))
        else:
            caller.setdefault("subjects", []).append(_person(subject))
        if prefixes or all_topics:
            caller["topics"] = prefixes or None
        if rate:
            caller["rate"] = rate
        for other in _sharing(name, known):
            terminal.warn(f"{other} can use some of the same topics, and so spend or read their attempts.")
    if subject is not None:
        say(f"{quote(subject)} can now sign in as {name}.")
        return
    say(f"Token {caller['tokens'][-1][:_TOKEN_ID]} of {name}. Only its hash is stored, so it is shown once:", err=True)
    say(token)


def _person(subject: str) -> Object:
    provider = toolbox().settings.oauth_issuer
    require(provider, "subject", "Set ENTROPY_OAUTH_ISSUER to the provider that knows this subject.")
    return {"issuer": provider, "subject": subject}


def _sharing(name: str, known: Object) -> list[str]:
    own = known[name]["topics"] or []
    return [
        other
        for other, caller in known.items()
        if other != name and any(a.startswith(b) or b.startswith(a) for a in own for b in caller["topics"] or [])
    ]


@command("list")
@json_option
def list_(as_json: bool) -> None:
    """Show each caller, with the ids of its tokens, oldest first."""

    known = read_callers(_path()) if _path().exists() else {}
    rows = [
        {
            "name": name,
            **with_defaults(caller, "callers/caller"),
            "tokens": [each[:_TOKEN_ID] for each in caller["tokens"]],
        }
        for name, caller in known.items()
    ]
    if as_json:
        terminal.as_json({"callers": rows})
        return
    for row in rows:
        topics = "all topics" if row["topics"] is None else ", ".join(row["topics"])
        ways = [f"tokens {', '.join(row['tokens'])}"] if row["tokens"] else []
        ways += [f"{each['subject']} at {each['issuer']}" for each in row.get("subjects", [])]
        say(f"{row['name']}: {topics} | {row['rate']:,} calls a minute | {' | '.join(ways)}")


@command("revoke")
@click.argument("name")
@click.option("--token", "token_id", metavar="ID", help="Only the token with this id, as `list` shows it.")
@click.option("--old", is_flag=True, help="Every token but the newest.")
@click.option("--subject", help="Only this subject.")
def revoke(name: str, token_id: str | None, old: bool, subject: str | None) -> None:
    """Remove the caller NAME, or some of its tokens. It takes effect at once."""

    parts = [token_id is not None, old, subject is not None]
    require(sum(parts) <= 1, "token", "Give only one of --token, --old and --subject.")
    with editing_callers(_path()) as known:
        require(name in known, "name", f"There is no caller {quote(name)}.")
        before = known[name]["tokens"]
        kept = before[-1:] if old else []
        if token_id is not None:
            kept = [each for each in before if each[:_TOKEN_ID] != token_id]
            require(kept != before, "token", f"{name} has no token with that id. See `entropy callers list`.")
        if subject is not None:
            kept, people = before, known[name].get("subjects", [])
            known[name]["subjects"] = [each for each in people if each["subject"] != subject]
            require(known[name]["subjects"] != people, "subject", f"{name} has no such subject.")
        known[name]["tokens"] = kept
        if not any(parts) or not (kept or known[name].get("subjects")):
            del known[name]
    if subject is not None:
        say(f"{quote(subject)} can no longer sign in as {name}.")
        return
    say(f"Revoked {plural(len(before) - len(kept), 'token')} of {name}, which has {len(kept)} left.")


for each_command in add, list_, revoke:
    callers.add_command(each_command)


@command("import")
@click.argument("log", required=False)
@json_option
def import_(log: str | None, as_json: bool) -> None:
    """Move a file log into ENTROPY_DATABASE_URL, and its key to ENTROPY_KEY_FILE. The old files then sign no more.

    LOG is ENTROPY_COMMITMENT_LOG unless given. If it is stopped, run it again.
    """
    tools = toolbox()
    report = tools.backend.administration().import_log(log or tools.settings.log_path())
    if as_json:
        terminal.as_json(report)
    else:
        whole = "whole" if report["whole"] else "NOT whole"
        moved = plural(report["commitments"], "commitment")
        say(f"{tools.backend.place} has {moved}, and its chain is {whole}.")
        say(f"The key is in {tools.settings.key_file()}. Give each replica a copy of that file.")
    sys.exit(0 if report["whole"] else 1)


COMMANDS = [callers, import_]
