"""`tools/list`: the published schemas, in the form that every client accepts."""

from typing import Any

from mcp import types

from entropy_core.encoding import Object, without
from entropy_core.schemas import schema

from . import card, files

_TITLES = {
    "random": "Draw at random",
    "commitment": "Draw with a receipt, or check one",
    "test": "Test a sequence for bias",
    "explore": "Pick the next option to try",
}


def describe(name: str, has_folder: bool = False) -> types.Tool:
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
    if has_folder:
        offered["properties"] |= {argument: _file_argument(argument, name) for argument in files.NAMES.get(name, ())}
    is_read_only = not keeps_a_log and not (has_folder and name in files.NAMES)
    hints = types.ToolAnnotations(read_only_hint=is_read_only, destructive_hint=False, open_world_hint=keeps_a_log)
    return types.Tool(
        name=name,
        title=_TITLES[name],
        description=arguments["description"],
        input_schema=offered,
        annotations=hints,
        _meta={"ui": {"resourceUri": card.URI}} if keeps_a_log else None,
    )


def _file_argument(argument: str, tool: str) -> Object:
    """Each is described once, and the options of a list only in words, to keep the list of tools short."""
    rule = schema(f"files.arguments#{argument}")
    is_repeated = tool != "random" and argument in files.NAMES["random"]
    offered = {"type": rule["type"], "description": "As in `random`." if is_repeated else rule["description"]}
    return offered | {"additionalProperties": True} if rule["type"] == "object" else offered


def _without_labels(rule: Object) -> Any:
    """A copy without what names a schema file. A property that is itself called `title` stays."""
    copy = without(rule, "$schema", "$defs", "title")
    if "properties" in copy:
        copy["properties"] = {name: _without_labels(inner) for name, inner in copy["properties"].items()}
    return copy
