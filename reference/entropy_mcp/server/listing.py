"""`tools/list`: the published schemas, in the form that every client accepts."""

from typing import Any

from mcp import types

from entropy_core.encoding import Object, without
from entropy_core.schemas import schema

_TITLES = {
    "random": "Draw at random",
    "commitment": "Draw with a receipt, or check one",
    "test": "Test a sequence for bias",
    "explore": "Pick the next option to try",
}


def describe(name: str) -> types.Tool:
    # No output schema: some clients check errors against it too, and it would double the size of this list.
    arguments = schema(f"{name}.arguments")
    # Clients refuse allOf at the root. There it only says which arguments go with each operation, as the
    # descriptions do, and the tool still checks it.
    offered = _without_labels(without(arguments, "description", "allOf"))
    keeps_a_log = name == "commitment"  # it also asks an NTP server and a drand relay
    if keeps_a_log:
        held = offered["properties"]["expect"]["properties"]
        held["commitment_id"] = {
            "type": "string",
            "description": "The one id, code or link that you got before the reveal.",
        }
        about_chain = held["beacon_chain"]["description"]  # a model passes one on whole, and never writes one
        held["beacon_chain"] = {"type": "object", "additionalProperties": True, "description": about_chain}
    hints = types.ToolAnnotations(read_only_hint=not keeps_a_log, destructive_hint=False, open_world_hint=keeps_a_log)
    return types.Tool(
        name=name, title=_TITLES[name], description=arguments["description"], input_schema=offered, annotations=hints
    )


def _without_labels(rule: Object) -> Any:
    """A copy without what names a schema file. A property that is itself called `title` stays."""
    copy = without(rule, "$schema", "$defs", "title")
    if "properties" in copy:
        copy["properties"] = {name: _without_labels(inner) for name, inner in copy["properties"].items()}
    return copy
