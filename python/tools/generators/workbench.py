"""The workbench tools' definitions, as `tools/list` gives them."""

from __future__ import annotations

from pathlib import Path

from generators import schema_files
from generators.output import Output, constant
from generators.schema_files import Json


def outputs() -> dict[str, Output]:
    tools = {path.stem: _tool(path) for path in schema_files.files("tools")}
    return {"workbench_tools.py": constant("TOOLS", "dict[str, dict[str, Any]]", tools)}


def _tool(path: Path) -> Json:
    schema, arguments = schema_files.read(path), schema_files.properties(path)
    shown = {
        name: {key: value for key, value in argument.items() if not key.startswith("x-")}
        for name, argument in arguments.items()
    }
    required = {"required": schema["required"]} if "required" in schema else {}
    if any(
        arguments[name].get("x-since", 0) > schema["x-since"] for name in schema.get("required", ())
    ):
        raise SystemExit(f"{path}: a tool may gain only optional arguments")
    return {
        "handler": schema["x-handler"],
        "since": schema["x-since"],
        "deprecated": schema.get("x-deprecated"),
        "arguments_since": {k: v["x-since"] for k, v in arguments.items() if "x-since" in v},
        "definition": {
            "name": path.stem,
            "description": schema["description"],
            "inputSchema": {"type": "object", "properties": shown, **required},
            "annotations": schema["x-annotations"],
        },
    }
