"""The GUIDs that name comments, authors, rules and the like."""

from __future__ import annotations

from typing import TYPE_CHECKING

from officecli.opc.xml import serialise

if TYPE_CHECKING:
    from officecli.base.context import Context
    from officecli.opc.part import Part


def new_guid(context: Context, holder: Part) -> str:
    """Random, unless SOURCE_DATE_EPOCH asks for repeatable output.

    Then it is a hash of the part that will hold it, so store it there before asking for another.
    """
    from uuid import NAMESPACE_OID, uuid4, uuid5

    if not context.environ.get("SOURCE_DATE_EPOCH"):
        return f"{{{uuid4()}}}".upper()
    return f"{{{uuid5(NAMESPACE_OID, holder.name + serialise(holder.xml).decode())}}}".upper()
