"""`create`: a blank file."""

from __future__ import annotations

import os

from officecli.base.context import Context
from officecli.base.errors import OfficeError
from officecli.commands.formats import (
    FORMAT_NAMES,
    MAIN_TYPES,
    blank_document,
    extension_of,
)
from officecli.commands.saving import save_document
from officecli.commands.templates import from_template
from officecli.core.document import Document
from officecli.core.reply import Reply
from officecli.generated.models.commands.create import Create
from officecli.opc import disk


def run(context: Context, command: Create) -> Reply:
    name, extension = command.file, extension_of(command.file)
    if command.type:
        wanted = command.type.lower().lstrip(".")
        wanted = FORMAT_NAMES.get(wanted, wanted)
        if extension not in MAIN_TYPES:
            name, extension = name if extension else f"{name}.{wanted}", wanted
        elif wanted not in (extension, MAIN_TYPES[extension][0]):
            raise OfficeError("invalid_argument", f"{name} cannot be of type {command.type}.")
    document = new_document(context, command, extension)
    path = context.resolve_output(name)
    with disk.locked(path):
        if os.path.lexists(path) and not command.force:
            raise OfficeError(
                "file_exists", f"{name} exists already.", "Pass --force to replace it."
            )
        save_document(document, path, "create --force")
    reply = Reply.done(f"Created {name}", file=name, path="/")
    reply.warnings = document.warnings
    return reply


def new_document(context: Context, command: Create, extension: str) -> Document:
    if not command.template:
        return blank_document(extension, context, command.locale, bool(command.minimal))
    if command.locale or command.minimal:
        message = "--locale and --minimal shape a blank file, and cannot go with --template."
        raise OfficeError("invalid_argument", message)
    return from_template(command.template, extension, context)
