"""Judge what the shared checkers left in a folder: check_shared.py SHARED OUT."""

import sys
import zipfile
from pathlib import Path

HERE = Path(__file__).parent
STRICT, TRANSITIONAL = b"purl.oclc.org/ooxml/", b"schemas.openxmlformats.org/"
NO_CELLS = 'is not a worksheet: it has no cells.", "code": "unsupported_type"}}'
VOCABULARIES = (b"wordprocessingml", b"spreadsheetml", b"presentationml", b"drawingml")


def regressions(out):
    """A conformance case that passed once never fails again."""
    passed = set((out / "passed").read_text().splitlines())
    for case in (HERE / "conformance-passing.txt").read_text().splitlines():
        if case not in passed:
            yield f"no longer passes: {case}"


def round_trips(out):
    """All real files but one, which has only chart sheets and so no cell for the checker to set."""
    *failures, summary = (out / "roundtrip").read_text().splitlines()
    yield from (line for line in failures if not line.endswith(NO_CELLS))
    if len(failures) > 1 or "files read, edited" not in summary:
        yield summary


def dialects(file):
    with zipfile.ZipFile(file) as package:
        data = {name: package.read(name) for name in package.namelist() if name.endswith(".xml")}
    roots = [root + name for root in (STRICT, TRANSITIONAL) for name in VOCABULARIES]
    return {(name, root) for name, xml in data.items() for root in roots if root in xml}


def strict_files(shared, out):
    """An edit brings no Transitional namespace into a Strict file, and takes no Strict one out."""
    count = 0
    for source in sorted(shared.glob("corpus/???x/*")):
        before = dialects(source)
        with zipfile.ZipFile(source) as package:
            if STRICT not in package.read("_rels/.rels"):
                continue
        count += 1
        after = dialects(out / "edited" / source.name)
        gained = [found for found in after - before if TRANSITIONAL in found[1]]
        if gained or before - after:
            yield f"{source.name} is no longer Strict: {gained or before - after}"
    print(f"{count} Strict files checked")
    if not count:
        yield "no Strict file was found"


def main():
    shared, out = map(Path, sys.argv[1:])
    faults = [*regressions(out), *round_trips(out), *strict_files(shared, out)]
    print(*faults, f"{len(faults)} faults", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
