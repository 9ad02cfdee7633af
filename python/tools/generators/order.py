"""For each element name, the order of its children: `a b|c d`, where b and c may mix."""

from __future__ import annotations

from collections import defaultdict
from functools import cache, partial
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

from generators import standard
from generators.output import Output, constant
from generators.standard import Json
from officecli.opc.names import PREFIXES

_VOCABULARIES = (
    *("a", "am3d", "c", "cdr", "cs", "cx", "m", "p", "p14", "p188", "pic", "w", "w14", "wp"),
    *("wpg", "wps", "x", "x14", "x15", "xdr"),
)
Groups = list[list[str]]


def outputs() -> dict[str, Output]:
    inputs = Path(__file__).read_text(encoding="utf-8")
    return {
        f"order/{prefix}.py": Output(inputs, partial(_build, prefix)) for prefix in _VOCABULARIES
    }


def _build(prefix: str) -> str:
    orders = {}
    for tag, models in sorted(_models().items()):
        if tag.startswith(f"{prefix}:") and len(groups := _merge(models)) > 1:
            orders[tag.partition(":")[2]] = " ".join("|".join(group) for group in groups)
    return constant("ORDER", "dict[str, str]", orders).build()


def _tag(name: str) -> str | None:
    prefix, _, local = name.partition("/")[2].partition(":")
    ours = PREFIXES.get(standard.namespaces().get(prefix, ""))
    return f"{ours}:{local}" if ours and local else None


@cache
def _models() -> dict[str, list[Groups]]:
    by_class = {(t["Name"].partition("/")[0], t["ClassName"]): t for t in standard.types()}
    models = defaultdict(list)
    for found in standard.types():
        base = by_class.get((found["Name"].partition("/")[0], found.get("BaseClass")), {})
        if (tag := _tag(found["Name"])) and (
            particle := found.get("Particle", base.get("Particle"))
        ):
            models[tag].append(_without_repeats(_groups(particle)))
    return models


def _groups(particle: Json) -> Groups:
    if "Name" in particle:
        return [[tag]] if (tag := _tag(particle["Name"])) else []
    groups = [group for item in particle.get("Items", ()) for group in _groups(item)]
    repeats = any(bounds.get("Max", 2) > 1 for bounds in particle.get("Occurs", ()))
    return [[tag for group in groups for tag in group]] if repeats and groups else groups


def _without_repeats(groups: Groups) -> Groups:
    """A name that is allowed in several places keeps the last."""
    last = {tag: rank for rank, group in enumerate(groups) for tag in group}
    kept = ([t for t in dict.fromkeys(group) if last[t] == n] for n, group in enumerate(groups))
    return [group for group in kept if group]


def _merge(models: list[Groups]) -> Groups:
    """One order for all types that share a name (each `c:ser`); the larger wins a conflict."""
    models = sorted(models, key=lambda groups: -sum(map(len, groups)))
    leaders: dict[str, str] = {}
    for group in (group for groups in models for group in groups):
        leader = next((leaders[tag] for tag in group if tag in leaders), group[0])
        for tag in group:
            leaders.setdefault(tag, leader)
    before: dict[str, list[str]] = {leader: [] for leader in leaders.values()}
    for earlier, later in (pair for groups in models for pair in pairwise(groups)):
        before[leaders[later[0]]].append(leaders[earlier[0]])
        try:
            TopologicalSorter(before).prepare()
        except CycleError:
            before[leaders[later[0]]].pop()
    ordered = TopologicalSorter(before).static_order()
    return [[tag for tag in leaders if leaders[tag] == leader] for leader in ordered]
