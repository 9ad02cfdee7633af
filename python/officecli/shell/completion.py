"""`completion`: shell scripts made from the verbs' tables."""

from __future__ import annotations

from collections.abc import Iterator

from officecli.base.context import Context
from officecli.commands.formats import PACKAGES
from officecli.commands.verbs import verb
from officecli.core.reply import Reply
from officecli.core.schema import kinds
from officecli.generated.models.commands.completion import Completion
from officecli.generated.tables.commands import VERBS
from officecli.shell.argv import flags_of


def run(context: Context, command: Completion) -> Reply:
    if command.shell == "fish":
        return Reply("\n".join(_fish()))
    bridge = ["autoload -U +X bashcompinit && bashcompinit"] if command.shell == "zsh" else []
    return Reply("\n".join([*bridge, *_bash()]))


def _choices(name: str) -> dict[str, list[str]]:
    """What may follow each option of a verb; under the empty key, what may stand anywhere."""
    chosen = verb(name)
    found = {flag: a.row["values"] for flag, a in flags_of(chosen).items() if "values" in a.row}
    if name == "add":
        every = (kind for format_name in PACKAGES for kind in kinds(format_name).values())
        found["--type"] = sorted({kind.name for kind in every if "a" in kind.verbs})
    positional = (chosen.table.properties[key].row for key in chosen.row["positional"])
    words = [value for row in positional for value in row.get("values", ())]
    return found | {"": [*words, *flags_of(chosen), "--json", "--help"]}


def _bash() -> Iterator[str]:
    yield "_officecli() {"
    yield '  local now="${COMP_WORDS[COMP_CWORD]}" words'
    yield '  case "$COMP_CWORD ${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD-1]}" in'
    yield f'    "1 "*) words="{" ".join(VERBS)}" ;;'
    yield '    "2 "*) [[ $now == -* ]] && words="--help" ;;'
    for name in VERBS:
        for flag, words in _choices(name).items():
            yield f'    *" {name} {flag}"{"" if flag else "*"}) words="{" ".join(words)}" ;;'
    yield "  esac"
    yield '  COMPREPLY=($(compgen -W "$words" -- "$now"))'
    yield "}"
    yield "complete -o default -F _officecli officecli"


def _fish() -> Iterator[str]:
    yield f"complete -c officecli -f -n __fish_use_subcommand -a '{' '.join(VERBS)}'"
    for name in VERBS:
        start = f"complete -c officecli -n '__fish_seen_subcommand_from {name}'"
        for flag, words in _choices(name).items():
            option = f" -x -l {flag[2:]}" if flag else ""
            yield f"{start}{option} -a '{' '.join(words)}'"
