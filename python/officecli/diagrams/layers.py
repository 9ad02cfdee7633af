"""Put a graph in layers, and spread each layer so that nothing in it overlaps.

Whatever takes room is a `Slot` that spans one or more layers: a node, the lane of a link, a wall of
a subgraph. One order holds for all layers, so a lane is straight and a subgraph a rectangle.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean
from typing import TypeVar

K = TypeVar("K", bound=Hashable)
_ORDERING_ROUNDS, _SPREADING_ROUNDS = 8, 40


def ranks(nodes: Iterable[K], edges: Sequence[tuple[K, K]]) -> dict[K, int]:
    """Each edge points to a later layer, but for those that would close a cycle."""
    after: dict[K, list[K]] = {node: [] for node in nodes}
    for start, end in edges:
        after[start].append(end)
    finished: dict[K, int] = {}
    seen: set[K] = set()
    for root in after:
        stack = [] if root in seen else [(root, iter(after[root]))]
        seen.add(root)
        while stack:
            if (node := next((n for n in stack[-1][1] if n not in seen), None)) is None:
                finished[stack.pop()[0]] = len(finished)
            else:
                seen.add(node)
                stack.append((node, iter(after[node])))
    onward = {n: [m for m in after[n] if finished[m] < finished[n]] for n in after}
    rank = dict.fromkeys(after, 0)
    for node in reversed(finished):
        for follower in onward[node]:
            rank[follower] = max(rank[follower], rank[node] + 1)
    for node in finished:  # a late input stands just before what it feeds
        if rank[node] == 0 and onward[node]:
            rank[node] = min(rank[follower] for follower in onward[node]) - 1
    return rank


@dataclass(eq=False)
class Slot:
    first: int
    last: int
    room: float
    """Its breadth, with the space that it keeps around itself."""
    groups: tuple[str, ...] = ()
    """The subgraphs around it, outermost first."""
    wall: int = 0
    """-1 and 1 for the two walls of its innermost subgraph."""
    at: float = 0
    before: list[Slot] = field(default_factory=list)
    after: list[Slot] = field(default_factory=list)


def arrange(slots: list[Slot]) -> None:
    """Set each slot's `at`."""
    for index, slot in enumerate(slots):
        slot.at = index
    order = _ordered(slots)
    for round_ in range(_ORDERING_ROUNDS):
        _spread(order, _neighbours(order), {slot: slot.at for slot in slots})
        downwards = round_ % 2 == 0 or round_ == _ORDERING_ROUNDS - 1
        for slot in sorted(slots, key=lambda s: s.first if downwards else -s.last):
            if pulling := slot.before if downwards else slot.after:
                slot.at = fmean(other.at for other in pulling)
        order = _ordered(order)
    beside = _neighbours(order)
    for _ in range(_SPREADING_ROUNDS):
        wanted = {s: fmean(o.at for o in [s, *_near(s.before), *_near(s.after)]) for s in slots}
        _spread(order, beside, wanted | _walls(slots, wanted))
    _straighten(order, beside)


def _near(linked: list[Slot]) -> list[Slot]:
    """A long lane may bend away, so it pulls only where nothing else does."""
    return [slot for slot in linked if slot.first == slot.last] or linked


def _ordered(slots: list[Slot]) -> list[Slot]:
    members = defaultdict(list)
    for slot in slots:
        for group in slot.groups if not slot.wall else ():
            members[group].append(slot.at)
    middle = {group: fmean(places) for group, places in members.items()}

    def key(slot: Slot) -> list[tuple[float, str]]:
        own = slot.wall * float("inf") if slot.wall else round(slot.at, 3)
        return [*((middle[group], group) for group in slot.groups), (own, "")]

    return sorted(slots, key=key)


Beside = dict[Slot, tuple[list[Slot], list[Slot]]]


def _neighbours(order: list[Slot]) -> Beside:
    layers = defaultdict(list)
    for slot in order:
        for layer in range(slot.first, slot.last + 1):
            layers[layer].append(slot)
    beside: Beside = {slot: ([], []) for slot in order}
    for left, right in dict.fromkeys(pair for each in layers.values() for pair in pairwise(each)):
        beside[left][1].append(right)
        beside[right][0].append(left)
    return beside


def _gap(one: Slot, two: Slot) -> float:
    return (one.room + two.room) / 2


def _spread(order: list[Slot], beside: Beside, wanted: dict[Slot, float]) -> None:
    """Pushing right clears all overlaps, and so does pushing left; then so does their mean."""
    right: dict[Slot, float] = {}
    left: dict[Slot, float] = {}
    for slot in order:
        right[slot] = max([wanted[slot], *(right[o] + _gap(o, slot) for o in beside[slot][0])])
    for slot in reversed(order):
        left[slot] = min([wanted[slot], *(left[o] - _gap(o, slot) for o in beside[slot][1])])
    for slot in order:
        slot.at = (left[slot] + right[slot]) / 2


def _walls(slots: list[Slot], wanted: dict[Slot, float]) -> dict[Slot, float]:
    """Each wall hugs what is inside it."""
    found: dict[Slot, float] = {}
    for wall in sorted((s for s in slots if s.wall), key=lambda s: -len(s.groups)):
        inside = [s for s in slots if wall.groups[-1] in s.groups]
        inside = [s for s in inside if not s.wall or s.groups != wall.groups]
        reach = (wall.wall * found.get(s, wanted[s]) + _gap(s, wall) for s in inside)
        found[wall] = wall.wall * max(reach)
    return found


def _straighten(order: list[Slot], beside: Beside) -> None:
    """Line a slot up with one that it is linked to, where there is room."""

    def move(slot: Slot, places: Iterable[float]) -> None:
        low = max((o.at + _gap(o, slot) for o in beside[slot][0]), default=-1e9) - 0.01
        high = min((o.at - _gap(o, slot) for o in beside[slot][1]), default=1e9) + 0.01
        slot.at = next((place for place in places if low <= place <= high), slot.at)

    for slot in sorted(order, key=lambda slot: slot.first):
        single = [
            o.at for o in slot.before if _near(o.after) == [slot] and _near(slot.before) == [o]
        ]
        near = [o.at for o in slot.before if abs(o.at - slot.at) < 14]
        move(slot, single + near)
    for wall, place in _walls(order, {slot: slot.at for slot in order}).items():
        move(wall, [place])
    lanes = [slot for slot in order if slot.first % 2 and not slot.wall]
    for lane in lanes + lanes[::-1]:  # twice, since one that moves may make room for the next
        start, end = lane.before[0], lane.after[0]
        # A label belongs on the stretch that its link shares with no other.
        move(lane, [end.at] if start.after[1:] and not end.before[1:] else [start.at, end.at])
