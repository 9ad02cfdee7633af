"""The SDK's attribute and text types, in the notation of `officecli.check.values`."""

from __future__ import annotations

import json
import re
from collections import Counter, defaultdict
from functools import cache

from generators import standard
from generators.standard import Json

_RANGES: dict[str, tuple[int | None, int | None]] = {
    name: bounds
    for names, bounds in {
        "Byte unsignedByte": (0, 255),
        "SByte byte": (-128, 127),
        "Int16 short": (-(2**15), 2**15 - 1),
        "UInt16 unsignedShort": (0, 2**16 - 1),
        "Int32 int ST_DecimalNumber ST_Angle ST_Percentage ST_PositionOffset": (
            -(2**31),
            2**31 - 1,
        ),
        "UInt32 unsignedInt ST_UnsignedDecimalNumber ST_DrawingElementId": (0, 2**32 - 1),
        "Int64 long": (-(2**63), 2**63 - 1),
        "UInt64 unsignedLong nonNegativeInteger ST_TwipsMeasure_O12": (0, None),
        "Integer integer": (None, None),
    }.items()
    for name in names.split()
}
_PLAIN = {
    name: spec
    for names, spec in {
        "Boolean boolean": "one true false 1 0",
        "OnOff": "one true false 1 0 on off",
        "TrueFalse": "one t f true false",
        "TrueFalseBlank ST_TrueFalseBlank": "one t f true false ",
        "DateTime dateTime": "date",
        "Base64Binary base64Binary ST_Ref ST_Point": "text",
    }.items()
    for name in names.split()
}
_REAL = ("Double", "Decimal", "Single", "double", "decimal", "float", "ST_MarkerCoordinate")
_UNTYPED = ("String", "string")


@cache
def _listed_enums() -> list[Json]:
    files = sorted((standard.data_folder() / "schemas").glob("*.json"))
    return [enum for file in files for enum in json.loads(file.read_bytes()).get("Enums", ())]


def enums() -> dict[str, str]:
    return {e["Type"]: "|".join(f.get("Value", "") for f in e["Facets"]) for e in _listed_enums()}


@cache
def _enum_types() -> dict[str, str]:
    """By .NET name. A name used twice goes to the vocabulary that its .NET namespace stands for."""
    by_name = defaultdict(list)
    for enum in _listed_enums():
        by_name[enum["Name"]].append(enum["Type"])
    types = (a["Type"] for t in standard.types() for a in t.get("Attributes", ()))
    used = sorted({name for kind in types for name in re.findall(r"EnumValue<([\w.]+)>", kind)})
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for found in standard.types():
        for space in re.findall(r"EnumValue<([\w.]+)\.", str(found.get("Attributes"))):
            votes[space][found["Name"].partition(":")[0]] += 1
    for space, _, name in (full.rpartition(".") for full in used):
        for kind in by_name[name]:
            votes[space][kind.partition(":")[0]] += 1 if len(by_name[name]) > 1 else 100
    return {
        f"{space}.{name}": max(by_name[name], key=lambda t: votes[space][t.partition(":")[0]])
        for space, _, name in (full.rpartition(".") for full in used)
    }


@cache
def _constraints() -> list[Json]:
    """Office's own limits, beyond the standard's."""
    listed: list[Json] = json.loads((standard.data_folder() / "schematrons.json").read_bytes())
    own = {"Word": "w:", "Excel": "x", "PowerPoint": "p:"}
    return [c for c in listed if c["Context"].startswith(own.get(c["App"], ""))]


@cache
def _office_limits() -> dict[tuple[str, str], dict[str, str]]:
    limits: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    clause = re.compile(r"(string-length\()?@\w*:(\w+)\)? ([<>])= (-?\d+)")
    for constraint in _constraints():
        clauses = [clause.fullmatch(text) for text in constraint["Test"].split(" and ")]
        for found in filter(None, clauses if all(clauses) else ()):
            facet = ("Min" if found[3] == ">" else "Max") + ("Length" if found[1] else "Inclusive")
            limits[constraint["Context"], found[2]][facet] = found[4]
    del limits["x:col", "width"]  # leaves out the padding that Excel adds to its widest column
    return limits


def unique_attributes() -> dict[str, str]:
    """For each element name, the attributes whose values may not repeat in a part."""
    known = {found["Name"].partition("/")[2] for found in standard.types()}
    unique: dict[str, dict[str, None]] = defaultdict(dict)
    for constraint in _constraints():
        if found := re.match(r"count\(distinct-values\(//[\w:/]+/@\w*:(\w+)\)", constraint["Test"]):
            unique[constraint["Context"]][found[1]] = None
    return {tag: " ".join(names) for tag, names in sorted(unique.items()) if tag in known}


def of_attribute(tag: str, attribute: Json) -> str:
    validators = attribute.get("Validators", [])
    limits = _office_limits().get((tag, attribute["QName"].partition(":")[2]), {})
    required = [v for v in validators if v["Name"] == "RequiredValidator" and _is_current(v)]
    mark = "!" if required and _facets(required[-1]).get("IsRequired") != "False" else ""
    return mark + _union(attribute["Type"], validators, limits)


def of_text(kind: str, validators: list[Json]) -> str:
    prefix, _, name = kind.partition(":")
    known = prefix == "xsd" and (name in _RANGES or name in _PLAIN or name in _REAL)
    return _union(name if known else "String", validators, {})


def _is_current(validator: Json) -> bool:
    return "Version" not in validator or bool(validator.get("IsInitialVersion"))


def _facets(validator: Json) -> dict[str, str]:
    return {a.get("Name", ""): a["Value"] for a in validator.get("Arguments", ())}


def _union(kind: str, validators: list[Json], limits: dict[str, str]) -> str:
    typed = [v for v in validators if v["Name"][:-9] in ("String", "Number", "Enum")]
    current = [v for v in typed if _is_current(v)]
    if current and "UnionId" in current[-1]:
        members = [v for v in typed if v.get("UnionId") == current[-1]["UnionId"]]
        return " || ".join(dict.fromkeys(_spec(kind, member, {}) for member in members))
    return _spec(kind, current[-1] if current else {}, limits)


def _spec(kind: str, validator: Json, limits: dict[str, str]) -> str:
    if kind.startswith("ListValue<"):
        return "list " + _spec(kind[10:-1], {}, {})
    if kind.startswith("EnumValue<"):
        return f"enum {_enum_types()[kind[10:-1]]}"
    kind, named = kind.removesuffix("Value"), validator.get("Type", "")
    facets = _facets(validator) | limits
    if validator.get("Name") == "EnumValidator":
        return f"enum {named}"
    if validator.get("Name") == "NumberValidator" and kind in _UNTYPED:
        kind = named.partition(":")[2] or "Integer"
    if kind in _PLAIN:
        return _PLAIN[kind]
    if kind == "HexBinary" or "Hex" in named:
        return f"hex {facets.get('Length', '')}".strip()
    return _text(facets) if kind in _UNTYPED else _number(kind, facets)


def _text(facets: dict[str, str]) -> str:
    least, most = (facets.get(key, facets.get("Length")) for key in ("MinLength", "MaxLength"))
    if not (least or most or "Pattern" in facets):
        return "text"
    return f"text {least or 0} {most or '*'} {facets.get('Pattern', '')}".strip()


def _number(kind: str, facets: dict[str, str]) -> str:
    least, most = _RANGES.get(kind, (None, None))
    step = int(kind not in _REAL)
    if "IsPositive" in facets or "IsNonNegative" in facets:
        least = step * ("IsPositive" in facets)
    if "MinExclusive" in facets:
        least = int(facets["MinExclusive"]) + step
    if "MaxExclusive" in facets:
        most = int(facets["MaxExclusive"]) - step
    bounds = facets.get("MinInclusive", least), facets.get("MaxInclusive", most)
    return " ".join(["int" if step else "number", *("*" if b is None else str(b) for b in bounds)])
