"""The commands for witnessed draws: prove, and a witness of our own."""

import sys
from pathlib import Path

import click

from entropy_core.documents.checkpoints import LOG_KEY, NoteKey, origin_of
from entropy_core.errors import require
from entropy_core.schemas import check

from ..common.arguments import read_arguments
from ..lists.new_files import check_output, free_name
from ..lists.records import tidy_hex
from ..tools.results import with_notices
from . import show, terminal
from .common import command, hex_option, json_option, output_option, person, toolbox
from .saving import save
from .terminal import say

_state_option = click.option(
    "--state", type=click.Path(path_type=Path), required=True, help="The folder for the witness's key and memory."
)


@command("prove")
@click.argument("topic")
@click.option("--seed", help="The seed that commit gave. A public draw needs none.")
@hex_option("--beacon-signature", help="The round's signature, if no relay can be reached.")
@output_option("the proof")
@json_option
def prove(topic: str, seed: str | None, beacon_signature: str | None, output: Path | None, as_json: bool) -> None:
    """After its round, give the proof of the witnessed draw under TOPIC. Before it, ask any missing witness again."""
    check_output(output)
    tools = toolbox()
    with terminal.progress() as progress:
        arguments = read_arguments("prove", {"topic": topic, "seed": seed, "beacon_signature": beacon_signature})
        proved = tools.backend.prove(arguments, person(progress))
    proof = terminal.told(proved)
    path = output or (None if as_json else free_name(f"proof-{topic.replace('/', '-')}"))
    saved = save(path, proof.to_dict())
    if as_json:
        terminal.as_json(with_notices(proof.to_dict(), proved.all_notices()))
    else:
        show.outcome(proof.receipt.commitment, proof.receipt.outcome, show.PREVIEW if saved else None)
        say("")
        show.verdict(proof.verify(**tools.with_configured_chain({})))
        if saved:
            say("", f"Proof saved in {path}. It names the topics of this issuer's earlier witnessed draws.")
    sys.exit(2 if path and not saved else 0)


@click.group("witness")
def witness() -> None:
    """Cosign another party's witnessed draws. It is worth something only if that party cannot reach it."""


@command("key")
@_state_option
@click.option("--name", help="A name for a new witness, such as witness.example.org. Default: one from its key.")
def key(state: Path, name: str | None) -> None:
    """Print the witness's verifier key. It is made on first use."""
    from ..service.witness.state import StateFolder

    say(str(StateFolder(state).key(name)))


def _issuer_key(text: str) -> NoteKey:
    if "+" not in text:
        check(tidy_hex(text), "common/hash", "--issuer")
        return NoteKey.of_issuer(tidy_hex(text))
    given = NoteKey.read(text.strip(), LOG_KEY)
    require(given.name == origin_of(given.public.hex()), "issuer", "That is not the verifier key of an Entropy issuer.")
    return given


@command("serve")
@_state_option
@click.option(
    "--issuer", "issuers", metavar="KEY", multiple=True, required=True, help="An issuer to serve. Repeatable."
)
@click.option("--host", default="127.0.0.1", help="The address to listen on. Default: 127.0.0.1.")
@click.option("--port", default=8002, type=click.IntRange(1, 65_535), help="Default: 8002.")
def serve(state: Path, issuers: tuple[str, ...], host: str, port: int) -> None:
    """Answer POST /add-checkpoint, as C2SP's tlog-witness says."""
    from ..service.witness import serving
    from ..service.witness.protocol import Cosigner
    from ..service.witness.state import StateFolder

    keys, folder = list(map(_issuer_key, issuers)), StateFolder(state)
    with folder.held() as own:
        require(own.note_key.public not in [each.public for each in keys], "issuer", "That is the witness's own key.")
        say(f"Witness {own.note_key} on {host}, port {port}", err=True)
    serving.serve(Cosigner(folder, keys), host, port)


for each_command in key, serve:
    witness.add_command(each_command)

COMMANDS = [prove, witness]
