"""Validate every file in a folder, and measure the validator: check_validation.py SHARED FOLDER."""

import sys
from pathlib import Path

from officecli.base.errors import OfficeError
from officecli.check.validation import Validator

LEAST_CAUGHT, MOST_ACCUSED = 0.90, 0.02
GRAMMAR_RULES = ("schema-", "compatibility", "ignorable-prefix", "xml-syntax")


def rows(file):
    return [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()[1:]]


def written_files(folder):
    validator, files = Validator(), sorted(file for file in folder.rglob("*") if file.is_file())
    if not files:
        yield f"no files in {folder}"
    for file in files:
        try:
            yield from (f"{file.name}: {f}" for f in validator.validate(file.read_bytes())[:3])
        except OfficeError as error:
            yield f"{file.name}: {error}"
    print(f"validated {len(files)} written files")


def corpus_files(corpus):
    verdicts = {row[0]: row[1] for row in rows(corpus / "sdk-verdicts.tsv")}
    flagged = {"valid": [], "invalid": []}
    for name, *_, features in rows(corpus / "MANIFEST.tsv"):
        if name.split("/")[0] not in ("docx", "xlsx", "pptx"):
            continue
        findings = Validator().validate((corpus / name).read_bytes())
        repairs = [found for found in findings if not found.rule.startswith(GRAMMAR_RULES)]
        if name in verdicts:
            flagged[verdicts[name]].append(len(findings) > len(repairs))
        if repairs and "by-ms" in features:
            yield f"Office saved {name}, so this rule is wrong: {repairs[0]}"
    for verdict, results in flagged.items():
        print(f"schema errors in {sum(results)} of {len(results)} {verdict} files")
    if sum(flagged["invalid"]) < LEAST_CAUGHT * len(flagged["invalid"]):
        yield "too few of the invalid files are caught"
    if sum(flagged["valid"]) > MOST_ACCUSED * len(flagged["valid"]):
        yield "too many of the valid files are accused"


if __name__ == "__main__":
    shared, folder = map(Path, sys.argv[1:])
    problems = [*written_files(folder), *corpus_files(shared / "corpus")]
    print(*problems, sep="\n")
    sys.exit(bool(problems))
