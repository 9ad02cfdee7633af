"""The one exception that commands raise, and help in wording it."""

from __future__ import annotations

from collections.abc import Iterable


class OfficeError(Exception):
    """A refusal with a stable `code`, its cause, and where possible the next step."""

    def __init__(self, code: str, message: str, suggestion: str | None = None) -> None:
        super().__init__(code, message, suggestion)
        self.code = code
        self.message = message
        self.suggestion = suggestion

    def __str__(self) -> str:
        return f"{self.message} {self.suggestion}" if self.suggestion else self.message


def invalid(message: str, suggestion: str | None = None) -> OfficeError:
    return OfficeError("invalid_value", message, suggestion)


def not_found(message: str, suggestion: str | None = None) -> OfficeError:
    return OfficeError("not_found", message, suggestion)


def corrupt(message: str) -> OfficeError:
    return OfficeError("corrupt_file", message, "Restore the file from a copy that opens.")


def from_os_error(fault: OSError, action: str, path: str) -> OfficeError:
    if isinstance(fault, FileNotFoundError):
        return OfficeError("file_not_found", f"Cannot {action} {path}: no such file or folder.")
    if getattr(fault, "winerror", 0) in (32, 33):  # a sharing violation
        return OfficeError("file_locked", f"Another program holds {path} open.", "Close it there.")
    return OfficeError("io_error", f"Cannot {action} {path}: {fault.strerror or fault}.")


def nearest(name: str, known: Iterable[str], most_listed: int = 30) -> str | None:
    """Suggest the closest of `known`, and list them all when they are few."""
    from difflib import get_close_matches

    spellings = {choice.lower(): choice for choice in known}
    hints = [f"Did you mean {spellings[m]}?" for m in get_close_matches(name.lower(), spellings, 1)]
    if 0 < len(spellings) <= most_listed:
        hints.append(f"Valid: {', '.join(spellings.values())}.")
    return " ".join(hints) or None
