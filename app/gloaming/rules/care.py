"""The actions that poison, cure and heal."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gloaming.rules import acting, bedside, blows, hazards, medics, supplies, trials
from gloaming.rules.action import Action, Verb
from gloaming.rules.character import Character, Course
from gloaming.rules.events import EventKind
from gloaming.rules.fields import Choice, Field
from gloaming.rules.items import WOUNDS
from gloaming.rules.play import Play
from gloaming.rules.poison import GIVER, PoisonRule
from gloaming.rules.values import Refused, Values, evolve
from gloaming.rules.wording import listing, span

if TYPE_CHECKING:
    from gloaming.rules.ruleset import Ruleset


def credit(play: Play, helper: str, how: str = "given") -> None:
    """Name a helper in the next line, to the players too if they know of them."""
    if helper:
        told = f"{how} by {play[helper].name}"
        play.remarks.append(told) if play.is_on_stage(helper) else play.remark_on(helper, told)


def _heal(play: Play, action: Action) -> None:
    track, wound, healed = play.rules.track, action.text("type"), False
    for who in action.targets:
        before = character = play[who]
        wounds = track.healed(before.wounds, action.at(who).number("amount"), WOUNDS.index(wound) if wound else None)
        if action.flag("everything"):
            character, wounds = evolve(before, lost=(), courses=()), (0, 0, 0)
        play.put(track.set_by_hand(character, wounds, play.now))
        play.rules.settle(play, who)
        if play[who] != before:
            healed = True
            _tell_healing(play, before)
    if not healed:
        raise Refused("There is nothing of that kind to heal.")


def _tell_healing(play: Play, before: Character) -> None:
    track, after = play.rules.track, play[before.id]
    gone = track.mended(before.wounds, after.wounds)
    if play.is_open(after.id):
        result = f"Now {track.summary(after.wounds) or 'unhurt'}{blows.change_of_status(play, before)}"
        play.say("recovery", f"{after.name} {f'heals {gone}' if gone else 'is healed'}", [after.id], result=result)
    else:
        result = f"{'Still' if any(after.wounds) else 'Now'} {track.word(after)}"
        play.say("recovery", f"{after.name} heals", [after.id], figures=gone, result=result)


def _treat(play: Play, action: Action) -> None:
    treated = False
    for who in action.targets:
        ended = [each for each in play[who].courses if play.rules.courses[each.kind].treat(play, who, each)]
        if ended:
            treated = True
            causes = (f"{'exposure to' if each.dose else 'damage from'} {each.name}" for each in ended)
            result = f"No more {listing(dict.fromkeys(causes), 'or')}"
            play.say("recovery", f"{play[who].name} is treated", [who], result=result)
    if not treated:
        raise Refused("There is no continuous damage or exposure to end.")


def _take_givers_action(play: Play, action: Action) -> None:
    """Only on their turn, since a dose may also have been planted beforehand."""
    if (giver := action.text(GIVER.key)) and play.encounter and play.encounter.turn == giver:
        acting.act(play, giver, escaping=True)


def _poison(play: Play, action: Action, victim: str) -> None:
    if victim == play.action.targets[0]:
        _take_givers_action(play, action)
    credit(play, giver := action.text(GIVER.key))
    if giver and victim == play.action.targets[0]:
        supplies.use_one(play, giver, play.find(action.text("poison"), play.rules.poison_kinds, giver))
    play.rules.poison(play, action, victim, play.find(action.text("poison"), play.rules.poison_kinds))


def _poison_circumstances(play: Play, action: Action) -> set[str]:
    poison = play.find(action.text("poison"), play.rules.poison_kinds)
    return {poison.kind} | {key for key in ("magical", "redose") if poison.flag(key)}


def _suggest_poison(play: Play, action: Action) -> Values:
    """A toxin's strength can be changed, so it is filled in."""
    values = hazards.suggest_entry("poison")(play, action) | action.values
    poison = play.find(str(values["poison"]), play.rules.poison_kinds)
    return {"poison": poison.name, "toxicity": poison.number("damage")}


def poison_course(play: Play, action: Action, who: str) -> Course:
    """The course of the poison that the action names, or else the first."""
    named = play.find(action.text("poison"), ("poison",)).name if action.flag("poison") else ""
    course = play[who].course("poison", named)
    if course is None and (toxin := play[who].course("toxin")):
        raise Refused(f"{toxin.name} is a toxin, which no antidote slows. End it with Treat.")
    if course is None:
        raise Refused(f"There is no {named or 'poison'} at work in {play[who].name}.")
    return course


def _antidote(play: Play, action: Action) -> None:
    rule = play.rules.courses["poison"]
    assert isinstance(rule, PoisonRule)
    _take_givers_action(play, action)
    for who in action.targets:
        course = poison_course(play, action, who)
        roll = trials.plain_roll(play, who, "antidote", [("Antidote", action.number("dice"))], 1)
        hits = trials.run(play, trials.Trial(roll, aim=f"weaken {course.name}"))
        ends = {each.name: each.until for each in play[who].conditions}
        rule.counter(play, who, course, max(0, hits), action)
        after = play[who].course("poison", course.name)
        result = rule.outlook(play.rules, after, play.now) if after else "It is over"
        for each in play[who].conditions:
            if (sooner := (ends.get(each.name) or 0) - (each.until or 0)) > 0 and each.source == course.name:
                result += f". {each.name} ends {span(sooner)} sooner"
        giver = action.text(GIVER.key)
        told = f"{play[who].name} {'takes' if giver == who else 'is given'} an antidote to {course.name}"
        kind: EventKind = "recovery" if hits > 0 or action.flag("shorten") else "action"
        result = result if kind == "recovery" else "It has no effect"
        credit(play, "" if giver == who else giver)
        if giver and (doses := list(filter(supplies.is_antidote, play[giver].gear))):
            supplies.use_one(play, giver, doses[0])
        play.say(kind, told, [who], figures=play.rules.die.tell(hits), result=result)


def care_verbs(rules: Ruleset, poison_fields: tuple[Field, ...] = ()) -> list[Verb]:
    wound = rules.wound_field("type")
    heal = (
        Field("amount", "Boxes", "number", 1, low=1, main=True, per_target=True),
        evolve(wound, default=None, choices=(Choice("", "Any", "none"), *wound.choices)),
        Field("everything", "Everything", hint="All wounds, lost dots, poison and continuous damage."),
    )
    poison = (
        Field("poison", "Poison", "entry", kinds=rules.poison_kinds, required=True, main=True),
        Field(
            "potency", "Potency", "number", high=10, when="magical", main=True, hint="The Potency of whoever made it."
        ),
        evolve(hazards.EXPOSED, when="redose", per_target=True),
        *poison_fields,
        evolve(GIVER, unseen=True),
    )
    antidote = (
        Field("dice", "Dice", "number", 3, main=True),
        Field("poison", "Against", "entry", kinds=("poison",), choices=(Choice("", "The poison at work"),)),
        evolve(GIVER, main=True),
    )
    dose = hazards.hazard_verb("poison", "Poison", "{entry}: {targets}", _poison, poison, _poison_circumstances)
    return [
        evolve(dose, suggest=_suggest_poison),
        bedside.by_hand(
            Verb(
                "antidote",
                "Antidote",
                "An antidote for {targets}",
                _antidote,
                antidote,
                actor=False,
                targets="many",
                group="care",
                suggest=partial(medics.suggest_medic, key=GIVER.key, own=True),
            )
        ),
        Verb(
            "treat",
            "Treat or put out",
            "Treat {targets}",
            _treat,
            actor=False,
            targets="many",
            group="care",
            hint="Ends continuous damage and exposure.",
        ),
        Verb("heal", "Heal", "Heal {targets}", _heal, heal, actor=False, targets="many", group="table"),
    ]
