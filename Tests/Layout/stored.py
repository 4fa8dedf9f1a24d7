"""Checks that what files hold keeps its order: a struct's Fields never change, and an enum grows only at its end.

A kept file cannot show this, as it is read back through the same list. --add pins what is new.
"""

import re
import sys
from pathlib import Path

from sources import ROOT, list_sources, report

PINS = Path(__file__).with_name("Stored.txt")
FIELDS = re.compile(r"^( *)void Fields\(auto& visit\)\s*\{.*?visit\((.*?)\);", re.MULTILINE | re.DOTALL)
ENUM = re.compile(r"enum class (\w+) : ([\w:]+)\s*\{(.*?)\}", re.DOTALL)


def split(members):
    return [" ".join(member.split()) for member in members.split(",") if member.strip()]


def list_layouts(file):
    """Yields names and lists. Any public enum may be in a game's files, and so may a private one beside Fields."""
    text = re.sub(r"//.*", "", file.read_text(encoding="utf-8"))
    library = file.relative_to(ROOT).parts[0]
    for fields in FIELDS.finditer(text):
        opening = rf"^{fields[1][4:]}(?:struct|class) (?:alignas\(\w+\) )?([\w:]+(?:<.*>)?)[^;\n]*$"
        yield f"{library} struct {re.findall(opening, text[:fields.start()], re.MULTILINE)[-1]}", split(fields[2])
    if "include" in file.relative_to(ROOT).parts or FIELDS.search(text):
        for name, base, values in ENUM.findall(text):
            yield f"{library} enum {name}", [base, *split(values)]


def fits(name, pinned, members):
    return pinned == (members[:len(pinned)] if " enum " in name else members)


def main():
    layouts = [(file, *layout) for file in list_sources("Lib*/**/*") for layout in list_layouts(file)]
    lines = [line.partition(": ") for line in PINS.read_text(encoding="utf-8").splitlines()]
    pins = [(name, split(members)) for name, _, members in lines]
    faults = [(PINS, f"no longer holds: {name}: {', '.join(pinned)}") for name, pinned in pins
              if not any(name == found and fits(name, pinned, members) for _, found, members in layouts)]
    new = [(file, name, members) for file, name, members in layouts if (name, members) not in pins]
    if "--add" in sys.argv and not faults:
        PINS.write_text("".join(sorted(f"{name}: {', '.join(members)}\n" for _, name, members in layouts)), encoding="utf-8")
        return 0
    return report(faults + [(file, f"{name} is not pinned; run stored.py --add") for file, name, _ in new])


if __name__ == "__main__":
    sys.exit(main())
