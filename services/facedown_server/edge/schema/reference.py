"""The page at /schema. Litestar's own pages load scripts from other origins, which our security policy forbids."""

import json
from html import escape
from typing import Any

from litestar import Request
from litestar.openapi.plugins import OpenAPIRenderPlugin

from facedown_server.edge.responses import relative_root
from facedown_server.edge.schema import openapi


class ReferencePage(OpenAPIRenderPlugin):
    def __init__(self) -> None:
        super().__init__(path="/")

    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        document = openapi.document(request.app)
        routes = [
            _route(method, path, operation)
            for path, methods in document["paths"].items()
            for method, operation in methods.items()
        ]
        shapes = [_shape(name, schema) for name, schema in document["components"]["schemas"].items()]
        here = f"{relative_root(request)}schema"
        return (
            '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">'
            '<meta name="viewport" content="width=device-width"><title>Facedown HTTP API</title>'
            f"<h1>Facedown HTTP API</h1><p>Also as <a href='{here}/openapi.json'>OpenAPI JSON</a>. "
            f"The sockets and NATS subjects are described as <a href='{here}/asyncapi.json'>AsyncAPI</a>. "
            "A refusal is <code>{code, message}</code>.</p>"
            f"<h2>Routes</h2>{''.join(routes)}<h2>Shapes</h2>{''.join(shapes)}</html>"
        ).encode()


def _route(method: str, path: str, operation: dict[str, Any]) -> str:
    rows = [(f"{each['in']}: {each['name']}", each["schema"]) for each in operation.get("parameters", ())]
    bodies = {"body": operation.get("requestBody", {}), "answer": operation["responses"].get("200", {})}
    rows += [(name, kind["schema"]) for name, body in bodies.items() for kind in body.get("content", {}).values()]
    return f"<h3><code>{method.upper()} {escape(path)}</code></h3><p>{escape(operation['summary'])}</p>{_list(rows)}"


def _shape(name: str, schema: dict[str, Any]) -> str:
    required = schema.get("required", ())
    rows = [(key if key in required else f"{key}?", each) for key, each in schema.get("properties", {}).items()]
    return f'<h3 id="{escape(name)}">{escape(name)}</h3><p>{escape(schema.get("description", ""))}</p>{_list(rows)}'


def _list(rows: list[tuple[str, dict[str, Any]]]) -> str:
    return f"<ul>{''.join(f'<li><code>{escape(name)}</code> – {_type(schema)}' for name, schema in rows)}</ul>"


def _type(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        name = escape(schema["$ref"].removeprefix(openapi.SCHEMAS))
        return f'<a href="#{name}">{name}</a>'
    if choices := schema.get("oneOf") or schema.get("anyOf"):
        return " or ".join(map(_type, choices))
    if "const" in schema or "enum" in schema:
        return " or ".join(escape(json.dumps(value)) for value in schema.get("enum") or [schema["const"]])
    if schema.get("type") == "array":
        return f"list of {_type(schema.get('items', {}))}"
    return escape(str(schema.get("type", "anything")))
