"""`validate`: what would make Office refuse or repair the file."""

from __future__ import annotations

from officecli.check.validation import validate
from officecli.core.document import Document
from officecli.core.reply import Reply
from officecli.generated.models.commands.validate import Validate


def run(document: Document, command: Validate) -> Reply:
    findings = validate(document.package, document.context)
    heading = f"Found {len(findings)} validation error(s):"
    reply = Reply(
        {"count": len(findings), "errors": [finding._asdict() for finding in findings]},
        text="\n".join([heading, *map(str, findings)])
        if findings
        else "Validation passed: no errors found.",
    )
    reply.success = not findings
    return reply
