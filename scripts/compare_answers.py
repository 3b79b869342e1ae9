"""Checks that a program gives the command's answers.

    python3 scripts/compare_answers.py PROGRAM [ARGUMENT ...]

The program is given further arguments, a question and a file for each case, and prints a line for
each: the answer's JSON, or null if it is refused. The cases are each question on each example.
INROAD_CASES may name a folder with more: files of JSON lines, each with a `command` and a
`scenario`. INROAD may name the command.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
QUESTIONS = ["route", "tradeoffs", "field", "matrix", "connect", "softlock", "seal"]
CASES_OF_EACH_FILE = int(os.environ.get("INROAD_SAMPLE", "20"))
REFUSED = 2


def cases(scratch: Path) -> Iterator[tuple[str, Path]]:
    for example in sorted((ROOT / "examples").glob("*.toml")):
        # Those of a map in another file are large.
        if "map_file" not in example.read_text(encoding="utf-8"):
            yield from ((question, example) for question in QUESTIONS)
    folder = os.environ.get("INROAD_CASES")
    for file in sorted(Path(folder).iterdir()) if folder else []:
        lines = map(json.loads, file.read_text(encoding="utf-8").splitlines())
        known = [case for case in lines if case.get("scenario") and case["command"] in QUESTIONS]
        for position, case in enumerate(known[:: len(known) // CASES_OF_EACH_FILE + 1]):
            path = scratch / f"{file.stem}-{position}.toml"
            path.write_text(case["scenario"], encoding="utf-8")
            yield case["command"], path


def answer_of_command(question: str, path: Path) -> object:
    command = os.environ.get("INROAD", ROOT / "target/release/inroad")
    ran = subprocess.run([command, question, path, "--json"], capture_output=True, check=False)
    if ran.returncode == REFUSED:
        return None
    answer = json.loads(ran.stdout)
    answer.pop("why_not", None)  # The libraries search for these on request.
    return answer


def main() -> None:
    answered: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        asked = list(cases(Path(scratch)))
        output = subprocess.check_output(sys.argv[1:] + [str(x) for case in asked for x in case])
        for (question, path), line in zip(asked, output.splitlines(), strict=True):
            expected = answer_of_command(question, path)
            if json.loads(line) != expected:
                scenario = path.read_text(encoding="utf-8")
                sys.exit(f"{question} gives {line.decode()}\nand not {expected}\non\n{scenario}")
            answered[question] += expected is not None
    if not all(answered[question] for question in QUESTIONS):
        sys.exit(f"some question was never answered: {dict(answered)}")
    print(f"{len(asked)} cases agree with the command; answered: {dict(answered)}")


if __name__ == "__main__":
    main()
