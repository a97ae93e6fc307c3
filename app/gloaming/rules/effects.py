"""The special effects. Each is written once, and asks the game for its dice and wound track."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gloaming.rules import acting, conditions, limits, trials
from gloaming.rules.character import Character, Course, LostDots
from gloaming.rules.fields import Field, checked, choices
from gloaming.rules.items import WOUNDS, Effect
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, Values, evolve
from gloaming.rules.wording import DAY, MINUTE, WEEK, count, listing, span, title

if TYPE_CHECKING:
    from gloaming.rules.blows import Blow, Landing
    from gloaming.rules.ruleset import Ruleset

DOT_RETURNS = dict(zip(WOUNDS, (15 * MINUTE, 2 * DAY, WEEK), strict=True))


class EffectRule:
    label: str
    about: str

    def fields(self, rules: Ruleset) -> tuple[Field, ...]:
        return ()

    def name(self, rules: Ruleset, effect: Effect) -> str:
        return self.label

    def explain(self, rules: Ruleset, effect: Effect) -> str:
        return self.about

    def instead_of_wound(self, play: Play, blow: Blow, effect: Effect, amount: int) -> str:
        """Do something else with the damage and say what, or return nothing to let it wound."""
        return ""

    def follow(self, play: Play, blow: Blow, effect: Effect, landing: Landing) -> None:
        """After a hit, even one that did no damage."""


def _reaches_size(play: Play, landing: Landing) -> bool:
    worth = play.rules.track.worth(landing.amount or 0)
    return worth > 0 and worth >= play.rules.size(play[landing.victim])


class ArmorPiercing(EffectRule):
    label = "Armor piercing"
    about = "The target's armor counts for less, by its rating."

    def fields(self, rules: Ruleset) -> tuple[Field, ...]:
        return (Field("rating", "Rating", "number", 1, low=1),)

    def name(self, rules: Ruleset, effect: Effect) -> str:
        return f"{self.label} {effect.number('rating')}"


class WoundType(EffectRule):
    label = "Wound type"
    about = "It does another type of damage, to everyone or to creatures with a tag."

    def fields(self, rules: Ruleset) -> tuple[Field, ...]:
        tag = Field("against", "Against the tag", "text", hint="Empty means everyone.")
        return rules.wound_field("type", default="aggravated"), tag

    def name(self, rules: Ruleset, effect: Effect) -> str:
        name = rules.track.name(effect.text("type")).capitalize()
        return f"{name} against {effect.text('against') or 'everyone'}"


class AttributeDamage(EffectRule):
    label = "Attribute damage"
    about = "Its damage takes dots of an Attribute instead of marking wounds."

    def fields(self, rules: Ruleset) -> tuple[Field, ...]:
        keys = (*rules.attribute_keys, *(group.lower() for group in rules.attributes))
        attribute = Field("attribute", "Attribute", "choice", "strength", choices=choices(keys))
        return attribute, rules.wound_field("heals_as", "Heals as", "bashing")

    def name(self, rules: Ruleset, effect: Effect) -> str:
        return f"{title(effect.text('attribute'))} damage"

    def explain(self, rules: Ruleset, effect: Effect) -> str:
        return f"{self.about} One comes back every {span(DOT_RETURNS[effect.text('heals_as')])}."

    def instead_of_wound(self, play: Play, blow: Blow, effect: Effect, amount: int) -> str:
        rules, victim, named = play.rules, play[blow.victim], effect.text("attribute")
        # Dots that a condition only hides can still be lost.
        bare = evolve(victim, conditions=())
        left = {key: rules.trait(bare, key) for key in rules.attributes.get(title(named), (named,))}
        taken: list[str] = []
        while len(taken) < amount and left[highest := max(left, key=left.__getitem__)]:
            left[highest] -= 1
            taken.append(highest)
        if not taken:
            return f"{self.label}: no dots are left to take"
        period = DOT_RETURNS[effect.text("heals_as")]
        earlier = next((each for each in victim.lost if each.period == period), LostDots((), period, play.now + period))
        lost = evolve(earlier, attributes=(*earlier.attributes, *taken))
        play.put(evolve(victim, lost=(*(each for each in victim.lost if each is not earlier), lost)))
        rules.settle(play, victim.id)
        return f"{self.label}: {listing(f'{taken.count(key)} {rules.labels[key]}' for key in dict.fromkeys(taken))}"


class Continuous(EffectRule):
    label = "Continuous damage"
    about = "A wound keeps doing damage at the start of each round, past armor, until it runs out or is treated."

    def fields(self, rules: Ruleset) -> tuple[Field, ...]:
        return (
            Field("damage", "Boxes a round", "number", 1, low=1),
            Field("rounds", "Rounds", "number", high=limits.CLOCK_EVENTS, hint="0 lasts until it is treated."),
        )

    def name(self, rules: Ruleset, effect: Effect) -> str:
        rounds = effect.number("rounds")
        return f"{self.label} {effect.number('damage')}" + (f" for {count(rounds, 'round')}" if rounds else "")

    def follow(self, play: Play, blow: Blow, effect: Effect, landing: Landing) -> None:
        if not landing.amount:
            return
        victim, every, boxes = play[blow.victim], play.rules.round_seconds, effect.number("damage")
        ends = play.now + effect.number("rounds") * every if effect.number("rounds") else None
        course = Course(
            "continuous",
            blow.cause,
            due=play.now + every,
            began=play.now,
            ends=ends,
            every=every,
            damage=boxes,
            wound=landing.wound,
        )
        play.put(evolve(victim, courses=(*victim.courses, course)))
        told = f"{boxes} {play.rules.track.name(landing.wound)} a round"
        play.say("condition", f"{self.label}: {blow.cause} keeps hurting {victim.name}", [victim.id], result=told)


class Stun(EffectRule):
    label = "Stun"
    about = "A wound of as many boxes as the target's Size costs them their next action."

    def follow(self, play: Play, blow: Blow, effect: Effect, landing: Landing) -> None:
        who = blow.victim
        if not _reaches_size(play, landing):
            return
        later = bool(play.turn(who).used or acting.lost_action(play, who))
        since = play.now + play.rules.round_seconds if later else play.now
        stunned = evolve(conditions.of(play, "Stunned"), since=since, until=since + play.rules.round_seconds)
        conditions.add(play, who, stunned)
        play.say("condition", f"Stun: {play[who].name} loses {'next' if later else 'this'} round's action", [who])


class Knockout(EffectRule):
    label = "Knockout"
    about = "Made for the head, where a wound of as many boxes as the target's Size can knock them out."

    def follow(self, play: Play, blow: Blow, effect: Effect, landing: Landing) -> None:
        victim, rounds = play[blow.victim], landing.amount or 0
        if (blow.by and not blow.head) or not _reaches_size(play, landing):
            return
        roll = trials.plain_roll(play, victim.id, "knockout", play.rules.toughness(victim), 1)
        hits = play.roll(play.rules.prepared_roll(victim, roll, ("stamina",)))
        if hits < 1:
            conditions.add(play, victim.id, conditions.for_rounds(play, "Unconscious", rounds))
        told = "shakes it off" if hits > 0 else f"is out for {count(rounds, 'round')}"
        play.say("condition", f"Knockout: {victim.name} {told}", [victim.id], figures=play.rules.die.tell(hits))


class Knockdown(EffectRule):
    label = "Knockdown"
    about = "Anyone hit must roll to keep their feet, or fall prone and lose an unused action."

    def follow(self, play: Play, blow: Blow, effect: Effect, landing: Landing) -> None:
        rules, who = play.rules, blow.victim
        if rules.track.down(play[who]) or conditions.first(play[who], "helpless"):
            knock_down(play, who)
            play.say("condition", f"Knockdown: {play[who].name} cannot resist, and is prone", [who])
            return
        hits = play.roll(trials.reflex_roll(play, who, "knockdown", rules.nimbleness, "athletics"))
        result = ""
        if hits < 1:
            knock_down(play, who)
        if hits < 0 and play[who].armor:
            result = "Armor absorbs the hard landing"
        elif hits < 0:
            play.put(rules.track.marked(play[who], 1, "bashing", play.now))
            rules.settle(play, who)
            result = f"A hard landing: 1 {rules.track.name('bashing')}"
        told = f"Knockdown: {play[who].name} {'stays up' if hits > 0 else 'falls prone'}"
        play.say("condition", told, [who], figures=rules.die.tell(hits), result=result)


def check_footing(play: Play, who: str) -> None:
    prone = play[who].condition("Prone")
    if prone and prone.source == "Knockdown" and prone.since == play.now:
        raise Refused(f"{play[who].name} was knocked down this round, and can get up or move in a later one.")


def knock_down(play: Play, who: str) -> None:
    conditions.add(play, who, evolve(conditions.of(play, "Prone"), source="Knockdown"))
    if not (turn := play.turn(who)).used:
        play.put_turn(who, evolve(turn, used=play.rules.actions))


class Immobilization(EffectRule):
    label = "Immobilization"
    about = "Anyone hit is held fast and cannot defend, until they break free by beating the attack's roll."

    def follow(self, play: Play, blow: Blow, effect: Effect, landing: Landing) -> None:
        hits = landing.hits if blow.by else landing.amount or 0
        conditions.add(play, blow.victim, evolve(conditions.of(play, "Immobilized"), source=blow.cause, hits=hits))
        play.say("condition", f"Immobilization: {blow.cause} holds {play[blow.victim].name} fast", [blow.victim])


class KillingBlow(EffectRule):
    label = "Killing blow"
    about = "Made to finish the helpless: against them, the dialog offers the killing blow first."


class Venom(EffectRule):
    label = "Poisoned"
    about = "A wound also gives a dose of a poison."

    def fields(self, rules: Ruleset) -> tuple[Field, ...]:
        poison = Field("poison", "Poison", "entry", "Toxic", kinds=rules.poison_kinds)
        strength = Field("toxicity", "Toxicity, for a toxin", "number", hint="0 uses the catalog's.")
        return (poison, strength) if "toxin" in rules.poison_kinds else (poison,)

    def name(self, rules: Ruleset, effect: Effect) -> str:
        return f"Poisoned with {effect.text('poison')} {effect.number('toxicity') or ''}".rstrip()

    def follow(self, play: Play, blow: Blow, effect: Effect, landing: Landing) -> None:
        if landing.amount:
            poison = play.find(effect.text("poison"), play.rules.poison_kinds)
            values: Values = {"toxicity": effect.number("toxicity")}
            if play.action.flag("potent_venom") and poison.flag("magical"):
                values["potency"] = play.rules.trait(play[blow.by], "potency")
            if play.action.at(blow.victim).flag("resist_venom"):
                values |= play.rules.bracing
            # What was chosen or edited for the blow does not carry over to the dose.
            outer, play.action = (
                play.action,
                evolve(play.action, values=values, each={}, edited={}),
            )
            play.rules.poison(play, play.action, blow.victim, evolve(poison, effects=()))
            play.action = outer


EFFECTS: dict[str, EffectRule] = {
    "armor_piercing": ArmorPiercing(),
    "wound_type": WoundType(),
    "attribute_damage": AttributeDamage(),
    "continuous": Continuous(),
    "stun": Stun(),
    "knockout": Knockout(),
    "knockdown": Knockdown(),
    "immobilization": Immobilization(),
    "killing_blow": KillingBlow(),
    "venom": Venom(),
}
"""In the order that they follow a hit."""


def checked_effect(rules: Ruleset, effect: Effect) -> Effect:
    if effect.kind not in EFFECTS:
        raise Refused(f"There is no special effect called “{effect.kind}”.")
    rule = EFFECTS[effect.kind]
    return Effect(effect.kind, checked(rule.fields(rules), effect.values, rule.label))


def carried(blow: Blow) -> list[Effect]:
    """A blow's effects in order, each once. Any blow to the head can knock out."""
    found = [*blow.effects, Effect("knockout")] if blow.head else blow.effects
    once = [effect for index, effect in enumerate(found) if effect not in found[:index]]
    return sorted(once, key=lambda effect: list(EFFECTS).index(effect.kind))


def instead_of_wound(play: Play, blow: Blow, effects: Iterable[Effect], amount: int) -> str:
    return ". ".join(filter(None, (EFFECTS[e.kind].instead_of_wound(play, blow, e, amount) for e in effects)))


def piercing(effects: Iterable[Effect]) -> int:
    best = 0
    for effect in effects:
        if effect.kind == "armor_piercing":
            best = max(best, effect.number("rating"))
    return best


def armor_lines(label: str, rating: int, effects: Iterable[Effect], sign: int) -> list[tuple[str, int]]:
    """Armor, and what piercing takes off it. `sign` is −1 where armor removes dice or damage."""
    if not rating:
        return []
    lines = [(label, sign * rating)]
    if pierced := piercing(effects):
        lines.append((f"Armor piercing {pierced}", -sign * min(pierced, rating)))
    return lines


def wound_type(play: Play, effects: Iterable[Effect], victim: Character, wound: str) -> str:
    """An effect against the victim's tag wins over one against everyone."""
    fitting = [
        e for e in effects if e.kind == "wound_type" and (not e.flag("against") or victim.has_tag(e.text("against")))
    ]
    if not fitting:
        return wound
    effect = max(fitting, key=lambda each: (each.flag("against"), WOUNDS.index(each.text("type"))))
    play.remarks.append(f"wound type: {play.rules.track.name(effect.text('type'))}")
    return effect.text("type")
