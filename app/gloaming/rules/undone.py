"""The initiative of rounds that were undone. It has been read out, so it stands when they are played again."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gloaming.rules.character import Character
from gloaming.rules.encounter import Combatant, Encounter
from gloaming.rules.events import Event


class Undone(NamedTuple):
    """How someone stood in such a round, with the sheet that they rolled from and the log's lines for their dice."""

    combatant: Combatant
    sheet: Character
    dice: list[str]


def _dice_of(name: str, lines: list[str]) -> list[str]:
    return [each for each in lines if each.startswith((f"{name}, initiative: ", f"{name} rolls initiative: "))]


class UndoneRounds:
    def __init__(self) -> None:
        self._orders: dict[str, dict[int, dict[str, Undone]]] = {}

    def follow(self, was: Encounter, now: Encounter, cast: Mapping[str, Character], removed: Iterable[Event]) -> None:
        if was.running and now.running and now.round < was.round:
            headings = (each for each in removed if each.kind == "round" and each.text == f"Round {was.round}")
            lines = [detail.text for each in headings for detail in each.details]
            sheets = ((each, cast[each.id]) for each in was.combatants if each.id in cast)
            order = {sheet.id: Undone(each, sheet, _dice_of(sheet.name, lines)) for each, sheet in sheets}
            self._orders.setdefault(was.id, {})[was.round] = order
        elif was.running and not now.running:
            self._orders.pop(was.id, None)

    def order(self, encounter: Encounter) -> dict[str, Undone]:
        """As they stood when its present round began before, if it has."""
        return self._orders.get(encounter.id, {}).get(encounter.round, {})

    def forget(self, encounter: Encounter) -> None:
        """Its present round, whose own dice are to be changed."""
        self._orders.get(encounter.id, {}).pop(encounter.round, None)
