"""The one place where secrets are taken out of the log. No format sees an event that has not been through here."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from gloaming.rules.events import OVERRULED, Detail, Event
from gloaming.rules.values import evolve

PLAYERS = "Players' copy"
STORYTELLER = "Storyteller's copy: contains secrets"
_LIBERTIES = ("out of turn", "over the action limit", "beyond Speed")
_MOVE = re.compile(r"moves \S+ \S+ first")
_PACE = re.compile(r"[A-Z]\w+ [A-Z]\w+")
_WHY_THAT_WOUND = re.compile(r"\w+ is a bane|(?:silver|bullets) against a \w+|bulletproof armor")


@dataclass(frozen=True)
class Reader:
    storyteller: bool = False
    dice: bool = False
    """Every die and modifier, and not only the story."""

    @property
    def label(self) -> str:
        return STORYTELLER if self.storyteller else PLAYERS

    def event(self, event: Event) -> Event | None:
        """As much of an event as this reader gets."""
        if event.private and not self.storyteller:
            return None
        details = self.details(event.details) if self.dice else ()
        figures = event.figures if self.storyteller and self.dice else ""
        remarks = tuple(each for before, each in pairwise(("", *event.remarks)) if self._gets(each, before))
        if self.storyteller and not self.dice:
            remarks += tuple(each for each in event.figures.split("; ") if _WHY_THAT_WOUND.fullmatch(each))
        return evolve(event, figures=figures, remarks=remarks, details=details)

    def _gets(self, remark: str, before: str) -> bool:
        # The name of a pace goes with the move that it follows.
        pace = _MOVE.fullmatch(before) and _PACE.fullmatch(remark)
        bookkeeping = pace or remark in _LIBERTIES or _MOVE.fullmatch(remark)
        return self.storyteller or (remark != OVERRULED and (self.dice or not bookkeeping))

    def wound(self, event: Event, left: Mapping[str, Detail]) -> Event | None:
        """All that players get of a hidden attacker's blow. `left` is how its gesture left people.

        A secret roll leaves no public state, and a secret poison has no attacker, so neither is told.
        """
        if event.kind != "harm" or len(event.who) != 2:
            return None
        victim, name = event.who[1], event.names[1]
        state = left.get(victim)
        # Only a player character's state is public in full, unless there is nothing to it.
        if state is None or state.public != state.text or state.text.endswith(": unhurt"):
            return None
        told = f"Something unseen hurts {name}"
        return Event("harm", told, result=event.result, who=(victim,), names=(name,), time=event.time)

    def details(self, details: tuple[Detail, ...]) -> tuple[Detail, ...]:
        if self.storyteller:
            return details
        return tuple(Detail(each.public, each.public, each.state_of) for each in details if each.public)

    def states(self, event: Event) -> tuple[Detail, ...]:
        """How an event left people. Players know their own wounds, even when they may not know the cause."""
        states = (each for each in event.details if each.state_of)
        if event.private and not self.storyteller:
            states = (each for each in states if each.public == each.text)
        return self.details(tuple(states))
