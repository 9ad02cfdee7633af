"""How to start officecli again."""

import sys


def own_command() -> list[str]:
    """`-P` keeps a module in the working folder from standing in for ours."""
    frozen = getattr(sys, "frozen", False)
    return [sys.executable] if frozen else [sys.executable, "-P", "-m", "officecli"]
