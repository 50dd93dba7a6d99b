"""`tools/list`: the published schemas, in the form that every client accepts."""

from typing import Any

from mcp import types

from entropy_core.encoding import Object, without
from entropy_core.schemas import schema

from . import card, files

_NOT_ADVERTISED = "assign", "quota"
_FAR = 10**12
_TITLES = {
    "random": "Draw at random",
    "ask_to_draw": "Ask the user to draw",
    "commitment": "Draw with a receipt, or check one",
    "test": "Test a sequence for bias",
    "explore": "Pick the next option to try",
}


def describe(name: str, has_folder: bool = False) -> types.Tool:
    # No output schema: some clients check errors against it too, and it would double the size of this list.
    arguments = schema(f"{name}.arguments")
    # Clients refuse allOf at the root. There it only says which arguments go with each operation, as the
    # descriptions do, and the tool still checks it.
    offered = _shortened(without(arguments, "description", "allOf"))
    arguments_offered = offered["properties"]
    if name == "commitment":
        _shorten_expect(arguments_offered["expect"]["properties"])
        arguments_offered["card"] = {"type": "boolean", "description": "Only for the card's own calls."}
        del arguments_offered["limit"]["default"]  # a client would send it with every operation
    if has_folder:
        arguments_offered |= {argument: _file_argument(argument, name) for argument in files.NAMES.get(name, ())}
    writes = name in ("commitment", "ask_to_draw") or (has_folder and name in files.NAMES)
    # `commitment` can reach a drand relay and witnesses.
    hints = types.ToolAnnotations(
        read_only_hint=not writes, destructive_hint=False, open_world_hint=name == "commitment"
    )
    return types.Tool(
        name=name,
        title=_TITLES[name],
        description=arguments["description"],
        input_schema=offered,
        annotations=hints,
        _meta={"ui": {"resourceUri": card.URI}} if name == "ask_to_draw" else None,
    )


def _shorten_expect(members: Object) -> None:
    members["commitment_id"] = {
        "type": "string",
        "description": "The one id, code or link that you got before the reveal.",
    }
    about_chain = members["beacon_chain"]["description"]  # a model passes one on whole, and never writes one
    members["beacon_chain"] = {"type": "object", "additionalProperties": True, "description": about_chain}


def _file_argument(argument: str, tool: str) -> Object:
    """Each is described once, and the options of a list only in words, to keep the list of tools short."""
    rule = schema(f"files.arguments#{argument}")
    is_repeated = tool != "random" and argument in files.NAMES["random"]
    offered = {"type": rule["type"], "description": "As in `random`." if is_repeated else rule["description"]}
    return offered | {"additionalProperties": True} if rule["type"] == "object" else offered


def _shortened(rule: Object) -> Any:
    """A copy without the schema's own names, the older operations, or limits that a model will not meet.

    The tool still checks those limits.
    """
    copy = without(rule, "$schema", "$defs", "title", "minLength", "maxLength", "maxItems")
    for bound in "minimum", "maximum":
        if abs(copy.get(bound, 0)) > _FAR:
            del copy[bound]
    if "anyOf" in copy:
        copy["anyOf"] = list(map(_shortened, copy["anyOf"]))
    for inner in "items", "additionalProperties":
        if isinstance(copy.get(inner), dict):
            copy[inner] = _shortened(copy[inner])
    if "enum" in copy:
        copy["enum"] = [name for name in copy["enum"] if name not in _NOT_ADVERTISED]
    if "properties" in copy:
        copy["properties"] = {name: _shortened(inner) for name, inner in copy["properties"].items()}
    return copy
