"""Anything that can hurt someone. A game says how hits become damage; the rest is shared."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from gloaming.rules import conditions, effects
from gloaming.rules.character import Character
from gloaming.rules.dice import DRAMATIC_FAILURE, Roll
from gloaming.rules.events import OVERRULED
from gloaming.rules.items import Effect
from gloaming.rules.play import Play
from gloaming.rules.wording import signed


@dataclass(slots=True)
class Blow:
    victim: str
    cause: str
    """The name of the weapon or hazard."""
    story: str
    """Its line in the log."""
    wound: str
    force: Callable[[int], int | None]
    """From the strike's hits to the damage before soak. None is a miss."""
    _: KW_ONLY
    strike: Roll | None = None
    soak: Roll | None = None
    effects: tuple[Effect, ...] = ()
    by: str = ""
    head: bool = False
    sighting: Roll | None = None
    """Must be made first, or the blow is wasted."""
    surge: Roll | None = None
    """Its hits add to the force."""
    through: Callable[[int], Roll] | None = None
    """Turns the force into a second roll, whose hits are the damage."""
    in_boxes: bool = False
    """Its damage is a number of boxes, whatever the game's usual unit."""
    harmless: bool = False
    """Its damage only decides what follows, and marks nothing."""
    timing: Callable[[int, int], int] | None = None
    """Where it matters when and not how much: the seconds to a box, from the hits that resist it and its damage."""
    frailty: int = 0
    """Added to any damage that gets through. `weigh` sets it."""
    miss: str = "A miss"

    @property
    def takes_dots(self) -> bool:
        return any(effect.kind == "attribute_damage" for effect in self.effects)

    @property
    def has_aftermath(self) -> bool:
        return self.head or any(effect.kind not in ("armor_piercing", "wound_type") for effect in self.effects)


class Landing(NamedTuple):
    """How a blow came out."""

    victim: str
    hits: int
    soaked: int
    amount: int | None
    """None is a miss."""
    wound: str
    arithmetic: str

    @classmethod
    def unrolled(cls, victim: str, amount: int, wound: str) -> "Landing":
        return cls(victim, hits=0, soaked=0, amount=amount, wound=wound, arithmetic="")


def damage(blow: Blow, force: int, soaked: int) -> int:
    amount = force - soaked if soaked > 0 else force
    return max(0, amount + blow.frailty) if amount > 0 else 0


def weigh(play: Play, blow: Blow, hits: int | None = None) -> Landing:
    """Make a blow's rolls. `hits` stands in for a strike that several blows share."""
    die, figures = play.rules.die, []
    soaked, amount, force = 0, None, None
    if frail := [] if blow.in_boxes else play.rules.track.frailty(play[blow.victim]):
        blow.frailty = play.tally(blow.victim, "frailty", frail, "Added to a wound")
    if blow.sighting and play.roll(blow.sighting) < blow.sighting.needed:
        hits, blow.miss = -1, "The target cannot be picked out"
    else:
        if hits is None:
            hits = play.roll(blow.strike) if blow.strike else 0
        force = blow.force(hits)
        if blow.by and hits == DRAMATIC_FAILURE:
            blow.miss = "It goes badly wrong"
        if blow.strike and play.narrate:
            name = "" if blow.by else f"{play.rules.roll_label(blow.strike.name)} "
            needed = f" against {blow.strike.needed}" if blow.by and (blow.soak or blow.strike.needed != 1) else ""
            figures.append(f"{name}{die.tell(hits)}{needed}")
    if force is not None:
        if blow.surge:
            force += play.roll(blow.surge)
        if blow.through:
            force = play.roll(blow.through(force))
            figures.append(f"{max(force, 0)} through cover")
        if blow.soak:
            soaked = max(0, play.roll(blow.soak))
            if play.narrate:
                whole = blow.force(0) if blow.strike and not blow.by else None
                cut = f"{whole} cut to " if whole and whole > force else ""
                figures.append(f"damage {cut}{max(force, 0)}, {play.rules.soak_name} {soaked}")
        amount = damage(blow, force, soaked)
        if amount and blow.frailty:
            figures += (f"{label} {signed(number)}" for label, number in frail)
    if not play.narrate:
        return Landing(blow.victim, hits, soaked, amount, blow.wound, "")
    wound = blow.wound
    if blow.victim in play.action.edited:
        amount, wound = play.action.edited[blow.victim]
        play.remarks.append(OVERRULED)
    play.blows.append(blow)
    play.landings.append(Landing(blow.victim, hits, soaked, amount, wound, ", ".join(figures)))
    return play.landings[-1]


def deliver(play: Play, blow: Blow, hits: int | None = None) -> Landing:
    landing = weigh(play, blow, hits)
    land(play, blow, landing)
    return landing


def land(play: Play, blow: Blow, landing: Landing) -> None:
    """Mark the wound, then let each special effect follow it."""
    who, amount = (blow.by, blow.victim), landing.amount
    if amount is None:
        play.say("action", blow.story, who, figures=landing.arithmetic, result=blow.miss)
        return
    if play[blow.victim].dead:
        play.say("action", blow.story, who, result=f"{play[blow.victim].name} is already dead")
        return
    carried = effects.carried(blow) if blow.effects or blow.head else ()
    before, result = play[blow.victim], "No harm done"
    if amount:
        result = effects.instead_of_wound(play, blow, carried, amount) if carried else ""
        if not result:
            wound(play, blow.victim, amount, landing.wound, in_boxes=blow.in_boxes)
            if play.log:
                track = play.rules.track
                result = track.tell(amount, landing.wound) + track.overflow(before, play[before.id], landing.wound)
    if play.log:
        result += change_of_status(play, before)
        play.say("harm" if amount else "action", blow.story, who, figures=landing.arithmetic, result=result)
    for effect in carried:
        if not play[blow.victim].dead:
            effects.EFFECTS[effect.kind].follow(play, blow, effect, landing)


def wound(play: Play, who: str, amount: int, wound_type: str, *, in_boxes: bool = False) -> None:
    track = play.rules.track
    suffer(play, (track.marked if in_boxes else track.wounded)(play[who], amount, wound_type, play.now))


def suffer(play: Play, wounded: Character) -> None:
    """Take on a character's new wounds, which wake a sleeper."""
    if play.log:
        play.explain_wound(play.rules.track.toll(play[wounded.id], wounded))
    play.put(wounded)
    if wounded.conditions:
        conditions.remove(play, wounded.id, *(each.name for each in wounded.conditions if each.flag("wakes")))
    play.rules.settle(play, wounded.id)


def change_of_status(play: Play, before: Character) -> str:
    """A sentence to append to a result, if the character's status is no longer what it was."""
    was, status = play.rules.track.status(before), play.rules.track.status(play[before.id])
    if status == was:
        new = [each for each in play.rules.plights(play[before.id]) if each not in play.rules.plights(before)]
        return f". {before.name} is {new[0]}" if new else ""
    better = "conscious again" if was == "unconscious" else "able to act again"
    if not play.rules.track.down(before):
        better = f"no longer {was}"
    if status == "dying" and not play.rules.track.down(play[before.id]):
        return f". {before.name} is dying, but still up"
    return f". {before.name} is {better if status == 'ok' else status}"
