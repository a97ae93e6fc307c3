"""Time towards healing, and Attribute dots coming back."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from gloaming.rules import conditions
from gloaming.rules.action import Action
from gloaming.rules.character import Character, LostDots, Mending, Wounds
from gloaming.rules.play import Play
from gloaming.rules.values import evolve
from gloaming.rules.wording import count

if TYPE_CHECKING:
    from gloaming.rules.ruleset import Ruleset

_WHOLE = Mending()


class Rest(NamedTuple):
    """The circumstances of a wait."""

    action: Action
    resting: frozenset[str] | None
    """None is everyone."""


def is_resting(play: Play, character: Character) -> bool:
    rest = play.rest
    if rest is None or (rest.resting is not None and character.id not in rest.resting):
        return False
    return not conditions.first(character, "no_rest")


def with_count(wounds: Wounds, index: int, number: int) -> Wounds:
    return (
        number if index == 0 else wounds[0],
        number if index == 1 else wounds[1],
        number if index == 2 else wounds[2],
    )


def lightest(wounds: Wounds) -> int | None:
    return 0 if wounds[0] else 1 if wounds[1] else 2 if wounds[2] else None


def schedule(play: Play, who: str) -> None:
    """Start, stop or move the healing clock. The result does not depend on how often this is called."""
    character, track = play[who], play.rules.track
    old, wounds = character.mending, character.wounds
    wound = lightest(wounds)
    if wound is None or character.dead or character.role == "template":
        new = _WHOLE
    else:
        if not track.mends(character, is_resting(play, character)):
            wound = None
        if wound is None and old is _WHOLE:
            return
        under_way = wound == old.wound and old.banked == (0, 0, 0)
        if under_way and wound is not None and old.due == old.began + track.period(character, wound):
            return
        banked = old.banked if old.wound is None else with_count(old.banked, old.wound, play.now - old.began)
        banked = (wounds[0] and banked[0], wounds[1] and banked[1], wounds[2] and banked[2])
        if wound is None:
            new = evolve(_WHOLE, banked=banked)
        else:
            began = play.now - banked[wound]
            new = Mending(
                with_count(banked, wound, 0), wound, began, max(play.now, began + track.period(character, wound))
            )
    if new != old:
        play.put(evolve(character, mending=new))


def mend(play: Play, who: str) -> None:
    character = play[who]
    wound = character.mending.wound or 0
    play.put(evolve(character, mending=evolve(character.mending, began=play.now)))
    play.rules.track.mend(play, who, wound)
    play.rules.settle(play, who)


def regain_dot(play: Play, who: str, lost: LostDots) -> None:
    character = play[who]
    rest = [evolve(lost, attributes=lost.attributes[1:], due=lost.due + lost.period)] if lost.attributes[1:] else []
    play.put(evolve(character, lost=(*(each for each in character.lost if each is not lost), *rest)))
    play.rules.settle(play, who)
    label = play.rules.labels[lost.attributes[0]]
    play.say_step("recovery", who, label, 1, lambda n: (f"{character.name} regains {count(n, 'dot')} of {label}", ""))


def healing_times(rules: Ruleset, character: Character, now: int) -> list[tuple[int, int]]:
    """Each healing to come if all goes well, as the wound type and the seconds from now."""
    mending, times, elapsed = character.mending, [], 0
    banked = mending.banked if mending.wound is None else with_count(mending.banked, mending.wound, now - mending.began)
    while (wound := lightest(character.wounds)) is not None:
        elapsed += max(0, rules.track.period(character, wound) - banked[wound])
        banked = with_count(banked, wound, 0)
        left = max(0, character.wounds[wound] - rules.track.mends_by)
        character = evolve(character, wounds=with_count(character.wounds, wound, left))
        times.append((wound, elapsed))
    return times
