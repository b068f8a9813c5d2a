"""Writes the page's types from the server's models: python scripts/page_types.py"""

import json
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from doorcard import protocol
from doorcard.protocol.tournament import TournamentCommand
from doorcard.table.commands import Command

TARGET = Path(__file__).parents[1] / "src/doorcard/web/js/protocol.d.ts"
SENT_BY_THE_PAGE = {command.__name__ for command in get_args(Command | TournamentCommand)}


def type_of(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(map(type_of, choices))
    if "prefixItems" in schema:
        return f"[{', '.join(map(type_of, schema['prefixItems']))}]"
    if schema["type"] == "array":
        return f"Array<{type_of(schema['items'])}>"
    if schema["type"] == "object":
        return f"Record<string, {type_of(schema['additionalProperties'])}>"
    return str(schema["type"]).replace("integer", "number")


def declarations() -> str:
    models = [
        (model, "validation")
        for module in iter_modules(protocol.__path__, "doorcard.protocol.")
        for model in vars(import_module(module.name)).values()
        if isinstance(model, type) and issubclass(model, BaseModel) and model is not BaseModel
    ]
    lines = ["// Written by scripts/page_types.py from doorcard.protocol. Do not edit."]
    for name, schema in models_json_schema(models)[1]["$defs"].items():
        if "properties" not in schema:
            lines.append(f"export type {name} = {type_of(schema)};")
            continue
        lines.append(f"export interface {name} {{")
        for field, kind in schema["properties"].items():
            needed = field == "type" or field in schema.get("required", ())
            optional = "?" if name in SENT_BY_THE_PAGE and not needed else ""
            lines.append(f"  {field}{optional}: {type_of(kind)};")
        lines.append("}")
    return "\n".join([*lines, 'export type Command = NonNullable<Request["command"]>;', ""])


if __name__ == "__main__":
    TARGET.write_text(declarations())
