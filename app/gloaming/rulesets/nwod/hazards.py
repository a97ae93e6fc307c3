"""Explosions, falls, shocks, fire and toxins."""

from gloaming.rules import acting, blows, courses, effects, hazards, limits, poison, trials
from gloaming.rules.action import Action, Modifier, Verb, line_if_any
from gloaming.rules.character import Course
from gloaming.rules.fields import Choice, Field
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import HOUR
from gloaming.rulesets.nwod import attack, defense

_FALL = Item("Fall", "fall", {"wound": "bashing"})
_YARDS_A_POINT = 3
_BEST_STUNT = 3

TOXIN_FIELDS = (
    Field("toxicity", "Toxicity", "number", when="toxin", main=True),
    Field(
        "repeat",
        "Works",
        "choice",
        choices=(Choice("", "Once"), Choice("round", "Each round"), Choice("hour", "Hourly")),
        main=True,
        when="toxin",
    ),
    Field("willpower", "Spend Willpower", per_target=True, spends="willpower", when="toxin", hint="+2 to resist."),
)


def blast_reach(rules: Ruleset, blast: float) -> float:
    return blast / 2 if rules.house.flag("blast_is_diameter") else blast


def _explosion(play: Play, action: Action, explosive: Item) -> None:
    rules, damage = play.rules, action.number("damage") or explosive.number("damage")
    reach = blast_reach(rules, action.length("blast") or explosive.length("blast"))
    for who in action.targets:
        own, victim = action.at(who), play[who]
        story = f"{victim.name} is caught by {explosive.name}"
        if own.length("distance") > reach and not own.flag("touching"):
            blows.deliver(
                play, hazards.blow_of(play, explosive, who, f"{victim.name} is outside the blast", lambda _: None)
            )
            continue
        roll = trials.plain_roll(play, who, "blast", [(explosive.name, damage)])._replace(inflicted=True)
        lines = [(explosive.name, damage), *line_if_any("Concealment", -own.number("concealment"))]
        if victim.condition("Prone"):
            lines.append(("Prone", -rules.house.number("prone_blast")))
        if rules.house.flag("armor_against_blast"):
            lines += attack.armor_against(victim, explosive)
        base = play.tally(who, "damage", lines + hazards.other_damage(own), "Damage")
        blow = hazards.blow_of(play, explosive, who, story, lambda hits, base=base: base + max(0, hits))  # type: ignore[misc]
        blow.strike, blow.wound = roll, attack.wound_for(play, explosive, victim, None)
        blows.deliver(play, blow)


def _throw(play: Play, action: Action, explosive: Item, distance: float) -> tuple[int, int]:
    if explosive.flag("placed"):
        raise Refused(f"{explosive.name} is placed, not thrown.")
    ranging = attack.range_penalty(play, action.by, explosive, distance)
    lines = line_if_any(explosive.name, explosive.number("throw")) + (ranging or [])
    roll = trials.action_roll(play, action, "throw", "dexterity", "athletics", lines)
    return trials.run(play, trials.Trial(roll._replace(dice=0) if ranging is None else roll)), 1


def _fall(play: Play, action: Action, who: str) -> None:
    entry, height = hazards.fall_of(play, action)
    house, entry = play.rules.house, entry or _FALL
    terminal = height >= house.number("terminal_height")
    points = house.number("terminal_damage") if terminal else int(height // _YARDS_A_POINT)
    base = play.tally(
        who,
        "damage",
        [("Terminal velocity" if terminal else f"{height:g} yd", points), *hazards.other_damage(action)],
        "Damage",
    )
    if terminal or action.flag("spikes"):
        entry = evolve(entry, values={"wound": "lethal"})
    story = f"{play[who].name} falls {height:g} yd"
    blow = hazards.blow_of(play, entry, who, story, lambda hits: base - min(_BEST_STUNT, max(0, hits)))
    blow.strike = None if terminal else hazards.stunt(play, action, who)
    blows.deliver(play, blow)


def _shock(play: Play, action: Action, who: str) -> None:
    source = play.find(action.text("source"), ("shock",))
    if hazards.is_insulated(play, action, who, source):
        return
    damage = play.tally(
        who, "damage", [(source.name, source.number("damage")), *hazards.other_damage(action)], "Damage"
    )
    blow = hazards.blow_of(play, source, who, f"{source.name} shocks {play[who].name}", lambda _: damage)
    landing = blows.deliver(play, blow)
    if action.flag("exposed") and landing.amount and not play[who].dead:
        every = play.rules.round_seconds
        course = Course(
            "continuous",
            source.name,
            due=play.now + every,
            began=play.now,
            every=every,
            damage=landing.amount,
            wound=landing.wound,
            cause=source,
        )
        courses.replace(play, who, play[who].course("continuous", source.name), course)


def _pull_free(play: Play, action: Action) -> None:
    who = action.by
    current = next((each for each in play[who].courses if each.cause and each.cause.kind == "shock"), None)
    if current is None:
        raise Refused(f"No current is holding {play[who].name}.")
    acting.act(play, who, 0)
    hits = trials.attempt(play, action, "pull_free", "strength")
    if hits > 0:
        courses.replace(play, who, current, None)
    told = f"{play[who].name} {'pulls' if hits > 0 else 'cannot pull'} free of {current.name}"
    play.say("action", told, [who], figures=play.rules.die.tell(hits))


def _burn(play: Play, who: str, fire: Item, rounds: int, other: list[Modifier]) -> None:
    """One round of it, after `rounds` earlier ones."""
    lines, armor = [("Size", fire.number("size")), ("Heat", fire.number("heat")), *other], play[who].armor
    if armor and rounds < armor.number("general"):
        lines += effects.armor_lines(armor.name, armor.number("general"), fire.effects, -1)
    damage = play.tally(who, "damage", lines, "Damage")
    fire = evolve(fire, effects=()) if rounds else fire
    blows.deliver(play, hazards.blow_of(play, fire, who, f"{fire.name} burns {play[who].name}", lambda _: damage))


def _fire(play: Play, action: Action, who: str) -> None:
    fire, earlier = play.find(action.text("fire"), ("fire",)), play[who].course("fire")
    rounds, every = earlier.hits if earlier else 0, play.rules.round_seconds
    _burn(play, who, fire, rounds, hazards.other_damage(action))
    alight = bool(earlier and (earlier.every or earlier.began < play.now))
    if alight:
        play.say("condition", f"{play[who].name} is alight", [who])
    stays = alight or action.flag("exposed")
    # One round alone is remembered through the next, in case there is a second.
    due = play.now + (every if stays else 2 * every)
    course = Course(
        "fire",
        "Alight" if alight else fire.name,
        due=due,
        began=play.now,
        every=every if stays else 0,
        hits=rounds + 1,
        cause=fire,
    )
    if not play[who].dead:
        courses.replace(play, who, earlier, course)


class Burning(courses.CourseRule):
    """`hits` is the rounds burned so far. With no `every`, it only remembers a single round of fire."""

    treatable = True

    def fall_due(self, play: Play, who: str, course: Course) -> None:
        if not course.every or course.cause is None:
            courses.replace(play, who, course, None)
            return
        courses.replace(
            play, who, course, evolve(course, name="Alight", hits=course.hits + 1, due=course.due + course.every)
        )
        _burn(play, who, course.cause, course.hits, [])
        if course.name != "Alight" and not play[who].dead:
            play.say("condition", f"{play[who].name} is alight", [who])

    def brief(self, rules: Ruleset, course: Course, now: int) -> str:
        return course.name if course.every else ""

    def outlook(self, rules: Ruleset, course: Course, now: int) -> str:
        return "Burns each round until it is put out" if course.every else "Another round of it would set them alight"


def _resist_toxin(play: Play, who: str, toxin: Item, toxicity: int, willpower: bool) -> None:
    if willpower:
        defense.spend_willpower(play, who, once=play.fighting(who))
    lines = play.rules.resistance(play[who]) + ([("Willpower", 2)] if willpower else [])
    story = f"{toxin.name} works on {play[who].name}"
    toxicity = play.tally(who, "damage", [("Toxicity", toxicity)], "Damage", title=f"Damage from {toxin.name}")
    blow = hazards.blow_of(play, toxin, who, story, lambda hits: None if hits > toxicity else toxicity)
    blow.strike = trials.plain_roll(play, who, "soak", lines, toxicity + 1)._replace(about=f"against {toxin.name}")
    blow.miss = "Resisted"
    blows.deliver(play, blow)


def take_toxin(play: Play, action: Action, who: str, toxin: Item) -> None:
    poison.potency(action, toxin)
    toxicity = action.number("toxicity") or toxin.number("damage")
    _resist_toxin(play, who, toxin, toxicity, action.flag("willpower"))
    if action.flag("repeat") and not play[who].dead:
        every = HOUR if action.text("repeat") == "hour" else play.rules.round_seconds
        course = Course(
            "toxin", toxin.name, due=play.now + every, began=play.now, every=every, damage=toxicity, cause=toxin
        )
        courses.replace(play, who, play[who].course("toxin", toxin.name), course)


class Toxin(courses.CourseRule):
    """`damage` is the Toxicity."""

    tone = "poison"
    treatable = True

    def fall_due(self, play: Play, who: str, course: Course) -> None:
        courses.repeat(play, who, course)
        willing = play.action.do == "next_turn" and play.action.flag("willpower") and play[who].role == "player"
        if course.cause:
            _resist_toxin(play, who, course.cause, course.damage, willing)

    def outlook(self, rules: Ruleset, course: Course, now: int) -> str:
        return f"Toxicity {course.damage} every {'hour' if course.every == HOUR else 'round'}, until it is treated"


def hazard_verbs(rules: Ruleset) -> list[Verb]:
    blast = (
        attack.CONCEALMENT,
        Field("touching", "Touching", per_target=True, when="never"),
        Field("damage", "Bigger charge: Damage", "number", hint="0 uses the catalog's."),
        Field("blast", "Bigger charge: Blast", "length", high=limits.DISTANCE, hint="0 uses the catalog's."),
        hazards.SHRAPNEL,
    )
    held = evolve(hazards.EXPOSED, label="Held by the current", hint="It hurts each round until they pull free.")
    fire = (hazards.FIRE, hazards.EXPOSED, hazards.EXTRA_DAMAGE)
    spikes = Field("spikes", "Onto spikes", hint="The damage is lethal.")
    return [
        hazards.explosion_verb(_explosion, blast),
        hazards.throw_verb(_throw, rules.roll_fields),
        hazards.fall_verb(_fall, (spikes,)),
        hazards.hazard_verb(
            "shock", "Shock", "{entry}: {targets}", _shock, (*hazards.SHOCK_FIELDS, held, hazards.EXTRA_DAMAGE)
        ),
        hazards.hazard_verb("fire", "Fire", "{entry}: {targets}", _fire, fire),
        Verb(
            "pull_free", "Pull free of a current", "{by} pulls free", _pull_free, (*rules.roll_fields, trials.MODIFIER)
        ),
    ]
