"""Explosions, falls, shocks and fire."""

import math

from gloaming.rules import blows, conditions, courses, hazards, trials
from gloaming.rules.action import Action, Modifier, Verb, line_if_any
from gloaming.rules.blows import Blow
from gloaming.rules.character import Course
from gloaming.rules.dice import Roll
from gloaming.rules.fields import Field
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import count
from gloaming.rulesets.awod import ranges, soak, thresholds
from gloaming.rulesets.awod.attack import THROWING_DICE

_FALLOFF = 2
_TOUCHING = 2


def _soaked(
    play: Play, action: Action, cause: Item, who: str, story: str, against: str, lines: list[Modifier]
) -> tuple[Blow, int]:
    """A blow with its soak, and its damage before any roll."""
    blow, less = soak.soaked_blow(play, action, cause, who, story, against, strength=cause.kind != "fall")
    damage = play.tally(who, "damage", lines + hazards.other_damage(action) + less, "Damage")
    blow.force, blow.miss = lambda _: damage, "Untouched"
    return blow, damage


def blast_bands(explosive: Item) -> list[tuple[int, float]]:
    """Each band's Damage and outer edge."""
    damages = range(explosive.number("damage"), 0, -_FALLOFF)
    return [(damage, band * explosive.length("radius")) for band, damage in enumerate(damages, 1)]


def _blast_lines(play: Play, action: Action, explosive: Item, who: str) -> list[Modifier]:
    lines, distance = [(explosive.name, explosive.number("damage"))], action.length("distance")
    if action.flag("touching"):
        lines.append(("Touching", _TOUCHING))
    elif (bands := math.ceil(round(distance / explosive.length("radius"), 9)) - 1) > 0:
        lines.append((f"{count(bands, 'band')} out, at {distance:g} m", -_FALLOFF * bands))
    if cover := thresholds.cover_of(play, action, who):
        key = ("basic", "heavy")[cover - 1]
        lines.append((f"{key.title()} cover", -play.rules.house.number(f"{key}_cover_blast")))
    return lines + line_if_any("Toughness of the cover", -action.number("toughness"))


def _explosion(play: Play, action: Action, explosive: Item) -> None:
    saboteur, placing, placed = action.text("placed_by"), None, None
    if saboteur:
        placing = trials.reflex_roll(play, saboteur, "sabotage", "logic", "sabotage")
    # The charge is placed once: `placed` carries that roll's hits to everyone who is touching it.
    bonus = play.rules.house.number("sabotage_bonus")
    for who in action.targets:
        own, name = action.at(who), play[who].name
        lines = _blast_lines(play, own, explosive, who)
        blow, damage = _soaked(play, own, explosive, who, f"{name} is caught by {explosive.name}", "ballistics", lines)
        if placing and own.flag("touching"):
            blow.strike, blow.force = placing, lambda hits, damage=damage: damage + bonus * hits  # type: ignore[misc]
            placed = blows.deliver(play, blow, placed).hits
        elif damage <= 0 and _is_dazzled(play, own, explosive, who) and who not in action.edited:
            # The flash's line is all that there is to tell.
            blow.force, blow.miss = lambda _: None, "No wound"
            blows.weigh(play, blow)
        else:
            if damage <= 0:
                sheltered = any(own.length("distance") <= edge for _, edge in blast_bands(explosive))
                told = f"{name} is sheltered from the blast" if sheltered else f"The blast does not reach {name}"
                blow.force, blow.story = lambda _: None, told
            blows.deliver(play, blow)
        if _is_dazzled(play, own, explosive, who):
            _flash(play, who)


def _is_dazzled(play: Play, action: Action, explosive: Item, who: str) -> bool:
    near = explosive.flag("flash") and action.length("distance") <= play.rules.house.number("flash_reach")
    return near and not (thresholds.cover_of(play, action, who) or play[who].dead)


def _flash(play: Play, who: str) -> None:
    house, victim = play.rules.house, play[who]
    roll = trials.plain_roll(play, who, "flash", play.rules.toughness(victim), house.number("flash_rounds"))
    hits = trials.run(play, trials.Trial(roll, aim="shake off the flash"))
    if (rounds := roll.needed - hits) > 0:
        conditions.add(play, who, conditions.for_rounds(play, "Overstimulation", rounds))
    result = f"Overstimulation for {count(rounds, 'round')}" if rounds > 0 else "Shaken off"
    play.say("condition", f"The flash catches {victim.name}", [who], figures=count(hits, "hit"), result=result)


def _throw(play: Play, action: Action, explosive: Item, distance: float) -> tuple[int, int]:
    band = ranges.band_at(distance)
    if band > ranges.SHORT:
        raise Refused(f"A throw reaches Short range, {ranges.REACHES[ranges.SHORT]} m, at most.")
    needed = play.tally(action.by, "threshold", [(f"{ranges.BAND_NAMES[band]} range", band)], "Hits needed")
    lines = [("Size of what is thrown", THROWING_DICE.get(explosive.text("size"), 0))]
    return trials.attempt(play, action, "throw", "agility", "combat", lines, needed=needed), needed


def _fall(play: Play, action: Action, who: str) -> None:
    entry, height = hazards.fall_of(play, action)
    if entry is None or entry.id in play.rules.catalog:
        rows = [each for each in play.rules.catalog.values() if each.kind == "fall"]
        entry = next((each for each in rows if height <= each.length("height")), rows[-1])
    stunt = hazards.stunt(play, action, who)
    story = f"{play[who].name} falls {height:g} m"
    blow, damage = _soaked(play, action, entry, who, story, "", [(entry.name, entry.number("damage"))])
    blow.strike, blow.force = stunt, lambda hits: damage - max(0, hits - 1)
    blows.deliver(play, blow)


def _shock(play: Play, action: Action, who: str) -> None:
    source = play.find(action.text("source"), ("shock",))
    if hazards.is_insulated(play, action, who, source):
        return
    against = "melee" if play.rules.house.flag("armor_against_shock") else ""
    story = f"{source.name} shocks {play[who].name}"
    blow, _ = _soaked(play, action, source, who, story, against, [(source.name, source.number("damage"))])
    blow.surge = Roll(who, "surge", 1)
    blows.deliver(play, blow)


def _burn(play: Play, action: Action, who: str, fire: Item) -> None:
    lines = [("Size", fire.number("size")), ("Heat", fire.number("heat"))]
    blows.deliver(play, _soaked(play, action, fire, who, f"{fire.name} burns {play[who].name}", "heat", lines)[0])


def _fire(play: Play, action: Action, who: str) -> None:
    fire, every = play.find(action.text("fire"), ("fire",)), play.rules.round_seconds
    _burn(play, action, who, fire)
    if action.flag("exposed") and not play[who].dead:
        course = Course(
            "fire", fire.name, due=play.now + every, began=play.now, every=every, cause=evolve(fire, effects=())
        )
        courses.replace(play, who, play[who].course("fire"), course)


class Burning(courses.CourseRule):
    treatable = True

    def fall_due(self, play: Play, who: str, course: Course) -> None:
        courses.repeat(play, who, course)
        if course.cause:
            _burn(play, Action("fire"), who, course.cause)

    def outlook(self, rules: Ruleset, course: Course, now: int) -> str:
        return "Burns each round until it is ended"


def hazard_verbs(rules: Ruleset) -> list[Verb]:
    blast = (
        thresholds.COVER,
        Field("touching", "Touching", per_target=True, main=True, hint="Damage +2."),
        Field("toughness", "Cover's toughness", "number", per_target=True),
        Field(
            "placed_by", "Placed by", "character", hint="Their Logic + Sabotage hits add to the damage when touching."
        ),
        hazards.SHRAPNEL,
        soak.SOAK_EDGE,
        soak.SURE_HITS,
    )
    shock = (*hazards.SHOCK_FIELDS, hazards.EXTRA_DAMAGE, soak.SOAK_EDGE)
    fire = (hazards.FIRE, hazards.EXPOSED, hazards.EXTRA_DAMAGE, soak.SOAK_EDGE, soak.SURE_HITS)
    return [
        hazards.explosion_verb(_explosion, blast),
        hazards.throw_verb(_throw, rules.roll_fields),
        hazards.fall_verb(_fall, (soak.SOAK_EDGE,)),
        hazards.hazard_verb("shock", "Shock", "{entry}: {targets}", _shock, shock),
        hazards.hazard_verb("fire", "Fire", "{entry}: {targets}", _fire, fire),
    ]
