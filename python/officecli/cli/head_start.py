"""Work that another core or the disk can do while a new process imports its code."""

import os
from _thread import start_new_thread

BRIEF = {"add", "batch", "get", "import", "move", "query", "remove", "set", "swap", "view"}
"""The verbs that read one file's content and are soon done."""
_WRITING = {"add", "batch", "import", "move", "raw-set", "remove", "set", "swap"}


def start(verb: str, file: str) -> None:
    """Only a guess at the command: a wrong one costs a little time and changes nothing."""
    if verb in _WRITING and os.path.isfile(file):
        from officecli.base.atomic import sync_folder

        # A sync waits for all that is in the disk's cache, such as the copy that made this file.
        start_new_thread(sync_folder, (os.path.dirname(file) or ".",))
    if verb in BRIEF and file.lower().endswith((".xlsx", ".xlsm", ".docx", ".docm")):
        from officecli.opc import read_ahead

        read_ahead.start(file)
