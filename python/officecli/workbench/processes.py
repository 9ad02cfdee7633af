"""Run the programs that the user has allowed. An allowed program is not sandboxed."""

from __future__ import annotations

import os
import shutil
import time

from officecli.base.errors import OfficeError, invalid, not_found
from officecli.generated.models.tools.read_process import ReadProcess
from officecli.generated.models.tools.run_command import RunCommand
from officecli.generated.models.tools.start_process import StartProcess
from officecli.generated.models.tools.stop_process import StopProcess
from officecli.mcp.protocol import Call, Json
from officecli.mcp.words import split_command
from officecli.workbench.bench import Bench
from officecli.workbench.process_tree import ProcessTree
from officecli.workbench.toolset import failure

DENIED = {
    *("rm", "rmdir", "shred", "dd", "mkfs", "fdisk", "parted", "wipefs", "format", "diskpart"),
    *("diskutil", "shutdown", "reboot", "halt", "poweroff", "sudo", "su", "doas", "runas"),
    *("chown", "kill", "killall", "pkill", "taskkill", "reg", "systemctl", "env", "xargs"),
}
SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "fish", "busybox", "cmd", "powershell", "pwsh"}
DEFAULT_SECONDS, MOST_PROCESSES = 30, 32


def is_allowed(bench: Bench, program: str) -> bool:
    """By name, or by the very path that was listed: `./python` is not `python`."""
    if program in bench.allowed:
        return True
    stem = os.path.basename(program).lower().partition(".")[0]
    is_shell = stem in SHELLS or program.lower().endswith((".bat", ".cmd"))
    return "*" in bench.allowed and stem not in DENIED and (bench.allows_shell or not is_shell)


def _start(bench: Bench, given: RunCommand | StartProcess) -> ProcessTree:
    cwd = bench.path(given.cwd, write=True)  # a program can write, so read-only mode runs none
    if not os.path.isdir(cwd):
        raise OfficeError("file_not_found", f"The folder {given.cwd} does not exist.")
    if len(bench.processes) >= MOST_PROCESSES:
        raise OfficeError("limit_exceeded", "Too many processes are running.", "Use stop_process.")
    if "\0" in "".join([given.command, *(given.args or ())]):
        raise invalid("The command holds a NUL character.")
    if given.shell and (not bench.allows_shell or given.args):
        hint = "Give the program and its args without shell."
        raise OfficeError(
            "not_allowed", "shell needs the server's --allow-shell, and no args.", hint
        )
    process = ProcessTree(given.command if given.shell else _argv(bench, given, cwd), cwd)
    bench.processes[process.process.pid] = process
    return process


def _argv(bench: Bench, given: RunCommand | StartProcess, cwd: str) -> list[str]:
    words = split_command(given.command) if given.args is None else [given.command, *given.args]
    program, *rest = words or [""]
    if not is_allowed(bench, program):
        hint = f"Allowed: {', '.join(bench.allowed) or 'none'}. The user can add --allow-command."
        raise OfficeError("not_allowed", f"The program {program!r} is not allowed.", hint)
    if not (
        found := shutil.which(os.path.join(cwd, program) if os.path.dirname(program) else program)
    ):
        hint = "Check its name with which."
        raise OfficeError(
            "program_not_found", f"The program {program} was not found (exit 127).", hint
        )
    return [found, *rest]


def _wait(process: ProcessTree, seconds: float, call: Call) -> bool:
    deadline = time.monotonic() + seconds
    while not process.wait(0.05):
        if call.cancelled() or time.monotonic() >= deadline:
            return False
    return True


def _finish(bench: Bench, process: ProcessTree) -> Json:
    process.end()
    bench.processes.pop(process.process.pid, None)
    return process.report()


def run_command(bench: Bench, given: RunCommand, call: Call) -> Json:
    try:
        process = _start(bench, given)
    except OfficeError as error:
        code = 127 if error.code == "program_not_found" else None
        return {"exit_code": code, "stdout": "", "stderr": "", "truncated": False, **failure(error)}
    seconds = given.timeout or DEFAULT_SECONDS
    finished, report = _wait(process, seconds, call), _finish(bench, process)
    if not finished:
        hint = "Raise timeout, or use start_process."
        problem = OfficeError(
            "timeout", f"It ran for {seconds:g} s, and was ended with its children.", hint
        )
    elif report["exit_code"] == 127:
        problem = OfficeError(
            "program_not_found", "Exit 127: a program was not found.", "Use which."
        )
    elif report["exit_code"]:
        problem = OfficeError("failed", f"It exited with {report['exit_code']}.", "Read stderr.")
    else:
        return report
    return {**report, **failure(problem)}


def start_process(bench: Bench, given: StartProcess, call: Call) -> Json:
    return {"id": _start(bench, given).process.pid}


def _started(bench: Bench, key: int) -> ProcessTree:
    if key not in bench.processes:
        raise not_found(f"There is no process {key}.", f"Running: {list(bench.processes)}.")
    return bench.processes[key]


def read_process(bench: Bench, given: ReadProcess, call: Call) -> Json:
    process = _started(bench, given.id)
    if _wait(process, given.wait or 0, call):
        return {"running": False, **_finish(bench, process)}
    return {"running": True, **process.report()}


def stop_process(bench: Bench, given: StopProcess, call: Call) -> Json:
    return {"running": False, **_finish(bench, _started(bench, given.id))}
