"""What a night or more off can give back to the party besides health: spent points, and full guns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from gloaming.rules import attacks
from gloaming.rules.action import Action
from gloaming.rules.character import Character
from gloaming.rules.fields import Field
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.values import evolve
from gloaming.rules.wording import DAY, HOUR, listing

if TYPE_CHECKING:
    from gloaming.rules.ruleset import Ruleset

NIGHT = 8 * HOUR


class Recovery(NamedTuple):
    """A reserve that a rest may restore."""

    key: str
    label: str
    each_night: int | None = None
    """None is all of it."""
    switch: str = "regain"
    """The key of its field."""

    def field(self) -> Field:
        rate = f"{self.each_night} for each night" if self.each_night else "all of it"
        hint = f"Player and named characters regain {rate}."
        return Field(self.switch, f"Regain {self.label}", when=self.key, main=True, hint=hint)


def fields(rules: Ruleset) -> tuple[Field, ...]:
    return (
        *(each.field() for each in rules.recoveries),
        Field("reload", "Reload guns", when="fired", main=True, hint="Player and named characters fill their guns."),
    )


def _rested(play: Play, action: Action) -> Iterator[Character]:
    if action.number("duration") >= NIGHT:
        chosen = map(play.__getitem__, action.targets) if action.flag("rest") and action.targets else play.cast()
        yield from (each for each in chosen if each.role in ("player", "foe") and not each.dead)


def _fired(character: Character) -> list[Item]:
    return [each for each in character.weapons if each.fired and not each.dropped]


def circumstances(play: Play, action: Action) -> set[str]:
    rested = list(_rested(play, action))
    drained = {each.key for each in play.rules.recoveries if any(one.spent.get(each.key) for one in rested)}
    return drained | {"fired"} if any(map(_fired, rested)) else drained


def restore(play: Play, action: Action) -> None:
    """At the end of a wait. Whoever is then down, bound or held reloads nothing."""
    chosen = [each for each in play.rules.recoveries if action.flag(each.switch)]
    if not (chosen or action.flag("reload")):
        return
    nights = 1 + (action.number("duration") - NIGHT) // DAY
    for who in [each.id for each in _rested(play, action)]:
        # Their wounds belong under their healing, and not under these lines.
        play.record_change(who)
        private = not play.is_open(who)
        for key, label, each_night, _ in chosen:
            if spent := play[who].spent.get(key, 0):
                back = min(spent, each_night * nights) if each_night else spent
                play.put(evolve(play[who], spent=play[who].spent | {key: spent - back}))
                play.say("recovery", f"{play[who].name} regains {back} {label}", [who], private=private)
        able = not (attacks.helpless(play, play[who]) or play[who].captor)
        if action.flag("reload") and able and (guns := _fired(play[who])):
            gear = (evolve(each, fired=0, reloading=0) if each in guns else each for each in play[who].gear)
            play.put(evolve(play[who], gear=tuple(gear)))
            told = f"{play[who].name} reloads {listing(each.name for each in guns)}"
            play.say("action", told, [who], private=private)
