"""Puts each roll for initiative on one line. The log keeps its modifiers, its dice and its total apart."""

from collections.abc import Iterable


def folded(details: Iterable[str]) -> tuple[str, ...]:
    lines: list[str] = []
    name = arithmetic = dice = ""
    for line in details:
        if name and not dice and line.startswith(rolls := f"{name} rolls initiative: "):
            dice = line.removeprefix(rolls)
            lines[-1] += f" dice, for {dice}" if not arithmetic.endswith(" = 1") else f" die, for {dice}"
        elif dice and line.startswith(total := f"{name}'s initiative comes to "):
            modifiers = arithmetic.rpartition(" = ")[0]
            lines[-1] = f"{name}, initiative: {dice} on the die, {modifiers} = {line.removeprefix(total)}"
        else:
            name, _, arithmetic = line.rpartition(", initiative: ")
            dice = ""
            lines.append(line)
    return tuple(lines)
