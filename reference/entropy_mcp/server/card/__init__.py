"""The card that a host with MCP Apps shows for `ask_to_draw`: one HTML file, and the state that it asks for."""

from importlib.resources import files

from mcp import MCPError, types

from .state import state

URI = "ui://entropy/card"
_TYPE = "text/html;profile=mcp-app"

__all__ = ["URI", "list_resources", "list_templates", "read_resource", "state"]


async def list_resources(context: object, params: object) -> types.ListResourcesResult:
    return types.ListResourcesResult(resources=[types.Resource(uri=URI, name="card", mime_type=_TYPE)])


async def list_templates(context: object, params: object) -> types.ListResourceTemplatesResult:
    """There are none, but a client that sees resources asks."""
    return types.ListResourceTemplatesResult(resource_templates=[])


async def read_resource(context: object, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
    if params.uri != URI:
        raise MCPError(types.INVALID_PARAMS, f"The only resource is {URI}.")
    page = files(__name__).joinpath("card.html").read_text("utf-8")
    return types.ReadResourceResult(
        contents=[
            types.TextResourceContents(uri=URI, mime_type=_TYPE, text=page, _meta={"ui": {"prefersBorder": True}})
        ]
    )
