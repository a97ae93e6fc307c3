"""Choices that the dialog starts from next time, such as where the party rests."""

from collections.abc import Iterator
from contextlib import suppress

from gloaming.rules.action import Action
from gloaming.rules.fields import Field
from gloaming.rules.resolve import verb_of
from gloaming.rules.values import Refused, evolve
from gloaming.ui.desk import Desk
from gloaming.ui.shell import memory


def _places(desk: Desk, action: Action) -> Iterator[tuple[Field, str]]:
    for field in verb_of(desk.world, action).fields:
        if field.remembered:
            yield field, memory.campaign_key(desk.campaign.path, f"{action.do}/{field.key}")


def as_usual(desk: Desk, action: Action) -> Action:
    for field, place in _places(desk, action):
        with suppress(Refused):
            action = evolve(action, values={field.key: field.check(memory.text(place))} | action.values)
    return action


def remember(desk: Desk, action: Action) -> None:
    for field, place in _places(desk, action):
        if field.key in action.values:
            memory.keep(place, action.text(field.key))
