"""The initiative of rounds that were undone. It has been read out, so it stands when they are played again."""

from collections.abc import Mapping

from gloaming.rules.character import Character
from gloaming.rules.encounter import Combatant, Encounter


class UndoneRounds:
    def __init__(self) -> None:
        self._orders: dict[str, dict[int, dict[str, tuple[Combatant, Character]]]] = {}

    def follow(self, was: Encounter, now: Encounter, cast: Mapping[str, Character]) -> None:
        if was.running and now.running and now.round < was.round:
            order = {each.id: (each, cast[each.id]) for each in was.combatants if each.id in cast}
            self._orders.setdefault(was.id, {})[was.round] = order
        elif was.running and not now.running:
            self._orders.pop(was.id, None)

    def order(self, encounter: Encounter) -> dict[str, tuple[Combatant, Character]]:
        """As they stood when its present round began before, if it has, and the sheets that they rolled from."""
        return self._orders.get(encounter.id, {}).get(encounter.round, {})

    def forget(self, encounter: Encounter) -> None:
        """Its present round, whose own dice are to be changed."""
        self._orders.get(encounter.id, {}).pop(encounter.round, None)
