"""`load_skill` and `skills`: the guides that teach an agent each craft."""

from __future__ import annotations

import os
import re

import officecli
from officecli.base.atomic import replacing
from officecli.base.context import Context
from officecli.base.errors import from_os_error, nearest, not_found
from officecli.base.folders import home
from officecli.clients.table import client_named
from officecli.core.reply import Reply
from officecli.generated.models.commands.load_skill import LoadSkill
from officecli.generated.models.commands.skills import Skills

_OTHER_NAMES = {"docx": "word", "xlsx": "excel", "ppt": "pptx", "powerpoint": "pptx"}


def all_skills() -> dict[str, str]:
    """Each SKILL.md by its short name, from the wheel or else from the source checkout."""
    package = os.path.dirname(officecli.__file__)
    root = os.path.join(package, "skills")
    root = root if os.path.isdir(root) else os.path.join(package, "..", "..", "skills")
    texts = {}
    for name in sorted(os.listdir(root)):
        if os.path.isfile(path := os.path.join(root, name, "SKILL.md")):
            with open(path, encoding="utf-8") as file:
                texts[name] = file.read()
    return texts


def _known(name: str, skills: dict[str, str]) -> str | None:
    name = name.lower().removeprefix("officecli-")
    return found if (found := _OTHER_NAMES.get(name, name)) in skills else None


def _listing() -> Reply:
    rows = [
        {"name": name, "description": re.findall(r"(?m)^description: *(.*)", text)[0].strip("\"'")}
        for name, text in all_skills().items()
    ]
    return Reply(rows, text="\n".join(f"{row['name']:16} {row['description']}" for row in rows))


def load_skill(context: Context, command: LoadSkill) -> Reply:
    if not command.name:
        return _listing()
    if (name := _known(command.name, skills := all_skills())) is None:
        raise not_found(f"There is no skill {command.name}.", nearest(command.name, skills))
    return Reply(skills[name].split("---", 2)[2].strip())


def manage(context: Context, command: Skills) -> Reply:
    words, skills = [word for word in command.words or ["list"] if word != "install"], all_skills()
    if words == ["list"]:
        return _listing()
    names = [name for word in words if (name := _known(word, skills))]
    targets = [
        client_named(word).name for word in words if word != "all" and not _known(word, skills)
    ]
    folders = install_skills(context, targets, names)
    return Reply({"folders": folders}, text="\n".join(f"Installed skills in {f}" for f in folders))


def install_skills(
    context: Context, clients: list[str], only: list[str] | None = None
) -> list[str]:
    """With no client named, into both folders that clients read."""
    roots = {".claude" if name.startswith("claude") else ".agents" for name in clients}
    folders = [
        os.path.join(home(context), root, "skills")
        for root in sorted(roots or {".claude", ".agents"})
    ]
    for folder in folders:
        for name, text in all_skills().items():
            if not only or name in only:
                _install(folder, name, text)
    return folders


def _install(folder: str, name: str, text: str) -> None:
    # A name like `pptx` is too likely to be somebody else's skill.
    full = name if name == "officecli" else f"officecli-{name}"
    text = re.sub(r"(?m)^name: .*", f"name: {full}", text, count=1)
    path = os.path.join(folder, full, "SKILL.md")
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        if os.path.exists(path):
            with open(path, "rb") as old:
                if old.read() == text.encode():
                    return
            os.replace(path, f"{path}.officecli-backup")
    except OSError as fault:
        raise from_os_error(fault, "write", path) from None
    with replacing(path) as file:
        file.write(text.encode())
