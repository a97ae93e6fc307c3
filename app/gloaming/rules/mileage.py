"""How far each combatant has moved in a round. The log is its only record, so it is added up from there."""

import re
from collections.abc import Iterable

from gloaming.rules.events import Event

_MOVE = re.compile(r"moves ([0-9.]+) \S+( first)?")


def remark(distance: float, unit: str) -> str:
    """For an event that names the mover first."""
    return f"moves {round(distance, 1):.10g} {unit}"


class Mileage:
    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._totals: dict[tuple[str, int], float] = {}
        self.count(events)

    def count(self, events: Iterable[Event], sign: int = 1) -> None:
        """With −1, for those that are undone."""
        for event in events:
            for move in filter(None, map(_MOVE.fullmatch, event.remarks if event.who else ())):
                total = self.of(event.who[0], event.time) + sign * float(move[1])
                self._totals[event.who[0], event.time] = max(0, round(total, 1))

    def of(self, who: str, now: int) -> float:
        return self._totals.get((who, now), 0)
