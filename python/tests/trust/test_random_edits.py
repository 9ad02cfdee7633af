"""Seeded random commands: the file stays valid, failures change nothing, and undo restores all."""

import json
import random

import pytest
from generators import schema_files

from support import add_item, parts, set_item

STARTS = {
    "docx": [
        add_item("/body", "p", text="One two three"),
        add_item("/body", "table", data="a,b;c,d"),
    ],
    "xlsx": [
        set_item("/Sheet1/A1", values=[["k", "v"], ["a", 1], ["b", 2], ["Sum", "=SUM(B2:B3)"]])
    ],
    "pptx": [add_item("/", "slide", title="One two", text="three"), add_item("/", "slide")],
}


class Monkey:
    """Makes commands from the schemas' own examples, aimed at what the file now holds."""

    def __init__(self, extension, seed):
        self.dice = random.Random(seed)
        paths = schema_files.files(extension)
        self.kinds = {
            p.stem: schema_files.read(p) | {"all": schema_files.properties(p)} for p in paths
        }
        self.types = {kind.get("x-node-type", name): name for name, kind in self.kinds.items()}

    def props(self, kind, verb):
        usable = [
            (name, prop)
            for name, prop in kind["all"].items()
            if verb in schema_files.verbs_of(prop) and not {"{", "<"} & set(name)
        ]
        chosen = self.dice.sample(usable, min(len(usable), self.dice.randint(1, 3)))
        return {name: self.dice.choice(prop["examples"]) for name, prop in chosen}

    def item(self, nodes):
        pick = self.dice.choice
        node = pick(nodes)
        twin = pick([other for other in nodes if other["type"] == node["type"]])
        verb = pick(["add"] * 4 + ["set"] * 4 + ["copy", "move", "swap", "remove", "replace"])
        if verb == "add":
            name = pick(
                [name for name, kind in self.kinds.items() if "parent" in kind["x-example"]]
            )
            kind = self.kinds[name]
            homes = [n for n in nodes if self.name_of(n) in kind["x-parents"]] or nodes
            return add_item(
                pick(homes)["path"],
                name,
                kind["x-example"].get("props", {}) | self.props(kind, "add"),
            )
        return {
            "set": set_item(node["path"], self.props(self.kinds[self.name_of(node)], "set")),
            "copy": {
                "op": "add",
                "parent": node["path"].rpartition("/")[0] or "/",
                "from": twin["path"],
            },
            "move": {"op": "move", "path": node["path"], pick(["after", "before"]): twin["path"]},
            "swap": {"op": "swap", "path": node["path"], "path2": twin["path"]},
            "remove": {"op": "remove", "path": node["path"]},
            "replace": set_item("/", find=pick("aeot"), replace=pick(["", "<&>", "long er"])),
        }[verb]

    def name_of(self, node):
        return self.types.get(node["type"]) or ("shape" if "shape" in self.kinds else "run")


def flatten(node):
    return [node, *(found for child in node["children"] for found in flatten(child))]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("extension", STARTS)
def test_random_commands(cli, samples, extension, seed):
    cli.folder = samples
    file = cli.create(f"random{seed}.{extension}", *STARTS[extension])
    first, steps_before = parts(file), len(cli("history", file)["data"]["steps"])
    monkey = Monkey(extension, seed)
    for _ in range(30):
        item, before = monkey.item(flatten(cli.get(file, "/", depth=5))), file.read_bytes()
        print(json.dumps(item))
        if cli.run("batch", file, "--commands", json.dumps([item])).reply.success:
            cli.assert_valid(file)
        else:
            assert file.read_bytes() == before
    steps = len(cli("history", file)["data"]["steps"]) - steps_before
    assert steps > 5
    cli("undo", file, "--steps", steps)
    assert parts(file) == first
