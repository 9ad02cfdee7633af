"""Lay out a flowchart. Nodes take the even layers, and the labels of links the odd ones.

Everything is worked out top-down, as (across, along), and turned at the end. Between layers run
channels, in which links move sideways on tracks of their own.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise, product

from officecli.diagrams.figure import LINE, Block, Figure, Point, Wire, measure
from officecli.diagrams.flowchart import Flowchart, Link
from officecli.diagrams.layers import Slot, arrange, ranks

_NODE_GAP, _LANE_GAP, _CHANNEL, _TRACK, _FRAME_PAD, _LOOP = 28, 14, 18, 8, 10, 12
_TURNED = {
    "TB": ("top", "bottom", "left", "right"),
    "BT": ("bottom", "top", "left", "right"),
    "LR": ("left", "right", "top", "bottom"),
    "RL": ("right", "left", "top", "bottom"),
}
"""The sides that face earlier layers, later ones, and lower and higher places across."""
_ROOMIER = {
    **{"diamond": (1.75, 1.9), "ellipse": (1.25, 1.3), "can": (1.05, 1.6)},
    **dict.fromkeys(("flowChartInputOutput", "flowChartPreparation"), (1.5, 1)),
    **dict.fromkeys(("flowChartManualOperation", "trapezoid"), (1.5, 1)),
    **{"flowChartPredefinedProcess": (1.25, 1), "stadium": (1.1, 1), "flowChartDelay": (1.15, 1.2)},
}


def _size(node: Block) -> None:
    across, down = _ROOMIER.get(node.preset, (1, 1))
    pointed = node.preset in ("diamond", "ellipse")
    node.fit(8 if pointed else 13, 5 if pointed else 10, 90 if pointed else 150)
    node.width, node.height = max(60, node.width * across), node.height * down
    if node.preset == "ellipse":
        node.width = node.height = max(node.width, node.height)


@dataclass(eq=False)
class _Route:
    link: Link
    upper: Slot
    lower: Slot
    backward: bool
    label: Block | None
    lane: Slot | None = None
    sideways: tuple[bool, bool] = (False, False)
    """Whether it meets its upper and its lower block at the side."""


class _Layout:
    def __init__(self, chart: Flowchart) -> None:
        self._chart, self._blocks = chart, chart.nodes | chart.groups
        self._lying = chart.direction in ("LR", "RL")
        self._slots: list[Slot] = []
        self._of: dict[str, Slot] = {}
        """A node's slot; for a subgraph, one that only stands for its extent."""
        self._walls: dict[str, list[Slot]] = {}
        self._tracks: dict[tuple[_Route, int], int] = {}

    def _extent(self, block: Block) -> tuple[float, float]:
        return (block.height, block.width) if self._lying else (block.width, block.height)

    def _around(self, key: str) -> tuple[str, ...]:
        outer = self._chart.inside.get(key)
        return (*self._around(outer), outer) if outer else ()

    def _members(self, key: str) -> list[str]:
        nodes = self._chart.nodes
        return [key] if key in nodes else [node for node in nodes if key in self._around(node)]

    def figure(self) -> Figure:
        self._make_slots()
        routes = self._make_routes()
        arrange(self._slots)
        for key, (left, right) in self._walls.items():
            self._of[key].at = (left.at + right.at) / 2
        self._assign_tracks(routes)
        self._stack(routes)
        for key, node in self._chart.nodes.items():
            node.centre_on(*self._turn(self._of[key].at, self._middle(self._of[key].first)))
        frames = [self._frame(key) for key in self._chart.groups]
        wires = [w for route in routes for w in self._wires(route) if route.link.stroke != "hidden"]
        labels = [route.label for route in routes if route.label]
        return Figure([*frames, *wires, *self._chart.nodes.values(), *labels])

    def _make_slots(self) -> None:
        chart = self._chart
        pairs = [p for k in chart.links for p in product(*map(self._members, (k.start, k.end)))]
        for key, rank in ranks(chart.nodes, [(a, b) for a, b in pairs if a != b]).items():
            _size(node := chart.nodes[key])
            room = self._extent(node)[0] + _NODE_GAP
            self._of[key] = Slot(2 * rank, 2 * rank, room, self._around(key))
        self._slots += self._of.values()
        for key, frame in chart.groups.items():
            inside = [self._of[member] for member in self._members(key)]
            span = min(s.first for s in inside), max(s.last for s in inside)
            self._of[key] = Slot(*span, 0, self._around(key))
            lacking = measure(frame.text, 1e9)[0] + 12 - max(s.room for s in inside)
            room = _LANE_GAP + (2 * LINE if self._lying else max(0, lacking))
            self._walls[key] = [Slot(*span, room, (*self._around(key), key), n) for n in (-1, 1)]
            self._slots += self._walls[key]

    def _make_routes(self) -> list[_Route]:
        routes = []
        for link in self._chart.links:
            start, end = self._of[link.start], self._of[link.end]
            label = Block(f"{link.start} to {link.end}", link.text, "label").fit(4, 1, 120)
            backward = end.first <= start.last
            ends = (end, start) if backward else (start, end)
            routes.append(_Route(link, *ends, backward, label if link.text else None))
        for route in routes:
            upper, lower, link = route.upper, route.lower, route.link
            room = self._extent(route.label)[0] if route.label else 0
            if upper is lower:
                upper.room += 2 * room + _LOOP
                continue
            pulls = [self._of[self._members(key)[0]] for key in (link.start, link.end)]
            pulls = pulls[::-1] if route.backward else pulls
            shared = zip(upper.groups, lower.groups, strict=False)
            groups = tuple(one for one, two in shared if one == two)
            if route.backward:  # it runs beside both of its ends
                span = min(upper.first, lower.first), max(upper.last, lower.last)
                route.lane = Slot(
                    *span, room + _LANE_GAP, groups, before=pulls[:1], after=pulls[1:]
                )
            elif lower.first - upper.last > 2 or route.label:
                route.lane = Slot(upper.last + 1, lower.first - 1, room + _LANE_GAP, groups)
                pulls.insert(1, route.lane)
            for one, two in pairwise(pulls) if not route.backward else ():
                one.after.append(two)
                two.before.append(one)
            self._slots += [route.lane] if route.lane else []
        return routes

    def _label_layer(self, route: _Route) -> int:
        return min(route.upper.last, route.lower.last) + 1

    def _assign_tracks(self, routes: list[_Route]) -> None:
        """Channel N follows layer N. Links share a track only where they share an end."""
        taken: dict[int, list[tuple[_Route, float, float, int]]] = defaultdict(list)
        for route in routes:
            upper, lower, lane = route.upper, route.lower, route.lane
            moves = [(upper.last, upper.at, lane.at if lane else lower.at)]
            if lane and route.backward:
                route.sideways = self._in_sight(upper, lane), self._in_sight(lower, lane)
                moves.append((lower.first - 1, lane.at, lower.at))
                moves = [m for m, direct in zip(moves, route.sideways, strict=True) if not direct]
            elif lane:
                moves.append((lower.first - 1, lane.at, lower.at))
            for channel, *places in moves:
                low, high = sorted(places)
                busy = {
                    track
                    for other, start, end, track in taken[channel]
                    if start <= high + 4 and low <= end + 4 and not _merge(route, other)
                }
                track = self._tracks[route, channel] = min(set(range(len(busy) + 1)) - busy)
                taken[channel] += [(route, low, high, track)] * (high - low > 1)

    def _in_sight(self, slot: Slot, lane: Slot) -> bool:
        low, high = sorted((slot.at, lane.at))
        others = (self._of[key] for key in self._chart.nodes)
        return not slot.room or not any(o.first == slot.first and low < o.at < high for o in others)

    def _stack(self, routes: list[_Route]) -> None:
        """Where along the flow each layer and each channel begins."""
        depth: dict[int, float] = defaultdict(float)
        for key, node in self._chart.nodes.items():
            depth[self._of[key].first] = max(depth[self._of[key].first], self._extent(node)[1])
        for route in routes:
            if route.label and route.upper is not route.lower:
                layer = self._label_layer(route)
                depth[layer] = max(depth[layer], self._extent(route.label)[1])
        tracks: dict[int, int] = defaultdict(int)
        for (_, channel), track in self._tracks.items():
            tracks[channel] = max(tracks[channel], track)
        self._layers: dict[int, tuple[float, float]] = {}
        self._channels: dict[int, float] = {-1: -_CHANNEL}
        at = 0.0
        for layer in range(max(slot.last for slot in self._slots) + 2):
            at += max(
                (self._pad(k, 0) for k in self._walls if self._of[k].first == layer), default=0
            )
            self._layers[layer] = at, at + depth[layer]
            at += depth[layer]
            at += max(
                (self._pad(k, 1) for k in self._walls if self._of[k].last == layer), default=0
            )
            self._channels[layer] = at + (_CHANNEL - 4 if layer % 2 == 0 else 6)
            at += _CHANNEL + 2 + _TRACK * tracks[layer]

    def _pad(self, key: str, end: int) -> float:
        """How far a subgraph's frame reaches beyond its first (0) or last (1) layer."""
        inner = [k for k in self._walls if self._chart.inside.get(k) == key]
        span = self._of[key].first, self._of[key].last
        flush = [k for k in inner if (self._of[k].first, self._of[k].last)[end] == span[end]]
        titled = _TURNED[self._chart.direction][end] == "top"
        return _FRAME_PAD + LINE * titled + max((self._pad(k, end) for k in flush), default=0)

    def _middle(self, layer: int) -> float:
        return sum(self._layers[layer]) / 2

    def _turn(self, across: float, along: float) -> Point:
        along *= -1 if self._chart.direction in ("BT", "RL") else 1
        return (along, across) if self._lying else (across, along)

    def _frame(self, key: str) -> Block:
        (left, right), frame = self._walls[key], self._chart.groups[key]
        one = self._turn(left.at, self._layers[left.first][0] - self._pad(key, 0))
        two = self._turn(right.at, self._layers[left.last][1] + self._pad(key, 1))
        frame.width, frame.height = abs(one[0] - two[0]), abs(one[1] - two[1])
        return frame.centre_on((one[0] + two[0]) / 2, (one[1] + two[1]) / 2)

    def _wires(self, route: _Route) -> list[Block | Wire]:
        link, upper, lower, lane = route.link, route.upper, route.lower, route.lane
        early, late, low, high = _TURNED[self._chart.direction]
        keys = (link.end, link.start) if route.backward else (link.start, link.end)
        blocks, sides = [self._blocks[key] for key in keys], [late, early]

        def track(channel: int) -> float:
            return self._channels[channel] + _TRACK * self._tracks.get((route, channel), 0)

        if upper is lower:
            breadth, length = self._extent(blocks[0])
            out, level = upper.at + breadth / 2 + _LOOP, self._middle(upper.first)
            above, sides = level - length / 2 - _LOOP, [early, high]
            bends = [(upper.at, above), (out, above), (out, level)]
            spot = (
                out + 2 + (self._extent(route.label)[0] / 2 if route.label else 0),
                level - length / 4,
            )
        else:
            at = lane.at if lane else lower.at
            halves = [
                [(upper.at, track(upper.last)), (at, track(upper.last))],
                [(at, track(lower.first - 1)), (lower.at, track(lower.first - 1))],
            ]
            for n, slot in enumerate((upper, lower)):
                if route.sideways[n]:
                    sides[n] = high if at > slot.at else low
                    level = blocks[n].site(sides[n])[not self._lying]
                    halves[n] = [(at, level * (-1 if early in ("bottom", "right") else 1))]
                elif abs(at - slot.at) < 0.01:
                    halves[n] = []
            bends, spot = halves[0] + halves[1], (at, self._middle(self._label_layer(route)))
        if route.label:
            route.label.centre_on(*self._turn(*spot))
        step = -1 if route.backward else 1
        start, end = list(zip(blocks, sides, strict=True))[::step]
        turned = [self._turn(*bend) for bend in bends[::step]]
        wire = Wire(start, end, turned, link.stroke, link.heads, link.style)
        if upper is lower:
            return wire.cut(1, 1)
        lead = len(halves[route.backward])
        return wire.cut(lead - 1, lead) if all(halves) else [wire]


def _merge(one: _Route, two: _Route) -> bool:
    return not (one.backward or two.backward) and (one.upper is two.upper or one.lower is two.lower)


def lay_out(chart: Flowchart) -> Figure:
    return _Layout(chart).figure()
