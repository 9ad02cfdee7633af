"""`[Content_Types].xml`: the media type of each part."""

from __future__ import annotations

from typing import TYPE_CHECKING

from officecli.opc.names import qn
from officecli.opc.xml import Xml, new

if TYPE_CHECKING:
    from officecli.opc.package import Package

NAME = "/[Content_Types].xml"


class ContentTypes:
    def __init__(self, package: Package) -> None:
        self._package = package

    def of(self, name: str) -> str:
        """Empty when the package does not say."""
        rules = self._rules()
        rule = rules.get(name.lower())
        if rule is None:
            rule = rules.get(_extension(name))
        return "" if rule is None else rule.get("ContentType", "")

    def declare(self, name: str, media_type: str) -> None:
        if self.of(name) == media_type:
            return
        self.forget(name)
        root, key = self._package[NAME].xml, _extension(name)
        if key in self._rules() or key == "xml":
            key = name.lower()
            rule = new("ct:Override", {"PartName": name, "ContentType": media_type})
            self._package.append(root, rule)
        else:
            rule = new("ct:Default", {"Extension": key, "ContentType": media_type})
            self._package.insert(root, rule, next(iter(root), None))
        self._package.journal.put(self._rules(), key, rule)

    def forget(self, name: str) -> None:
        self._package.remove(self._rules().get(name.lower()))
        self._package.journal.pop(self._rules(), name.lower())

    def _rules(self) -> dict[str, Xml]:
        """Overrides by part name and defaults by extension; only the former start with a slash."""
        part = self._package[NAME]
        return part.memo(
            "rules",
            lambda: {
                (rule.get("PartName") or rule.get("Extension", "")).lower(): rule
                for rule in part.xml.iterchildren(qn("ct:Default"), qn("ct:Override"))
            },
        )


def _extension(name: str) -> str:
    return name.rpartition(".")[2].lower()
