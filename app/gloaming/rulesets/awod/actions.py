"""What a character can do for themselves in a fight."""

from gloaming.rules import acting, attacks, clock, conditions, courses, trials, verbs
from gloaming.rules.action import Action, Verb
from gloaming.rules.character import Character, Course
from gloaming.rules.fields import Field
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import MINUTE, count, span
from gloaming.rulesets.awod import ranges
from gloaming.rulesets.awod.attack import COMPLEX

MOST_TURNS = 4
_AIM_TIMES = (0, 0, MINUTE, 5 * MINUTE, 20 * MINUTE)
_CELERITY = {"quickness": 2, "alacrity": 4, "blur": 8}
_CELERITY_COST = 3


def celerity_dice(character: Character) -> int:
    known = [dice for power, dice in _CELERITY.items() if character.has_power(power)]
    return max(known, default=2 if character.has_power("celerity") else 0)


def passes(character: Character, now: int) -> int:
    turns = 1 + (character.turn.extra_passes if character.turn.time == now else 0)
    if character.conditions and character.condition("Celerity"):
        turns += sum(map(character.has_power, _CELERITY))
    return min(MOST_TURNS, turns)


def _best(play: Play, who: str, *skills: str) -> str:
    return max(skills, key=lambda key: play.rules.trait(play[who], key))


def take_time(play: Play, who: str, seconds: int) -> None:
    """Slow work passes its time at once, except in a fight, where the rounds bring it to its end."""
    if not play.fighting(who):
        clock.pass_time(play, seconds)


def _aim(play: Play, action: Action) -> None:
    who, weapon = action.by, attacks.weapon_of(play, action)
    if weapon.kind != "ranged" or weapon.flag("automatic"):
        raise Refused(f"A{'n automatic' if weapon.flag('automatic') else ' melee'} weapon cannot be aimed.")
    if play[who].course("aim"):
        raise Refused(f"{play[who].name} is still settling the last step of aim.")
    steps = attacks.aim_steps(play[who], weapon)
    most = min(len(_AIM_TIMES), 1 + play.rules.trait(play[who], _best(play, who, "combat", "rigging")))
    if steps >= most:
        raise Refused(f"{play[who].name} can aim no better than {count(most, 'step')}.")
    acting.act(play, who, COMPLEX if steps else 1)
    if seconds := _AIM_TIMES[steps]:
        courses.replace(
            play, who, None, Course("aim", "Aiming", due=play.now + seconds, began=play.now, ends=play.now + seconds)
        )
        play.say("action", f"{play[who].name} aims {weapon.name} for {span(seconds)}", [who])
        take_time(play, who, seconds)
    else:
        attacks.take_aim(play, who, weapon.name, steps + 1)
        play.say(
            "action", f"{play[who].name} aims {weapon.name}", [who], result=f"{count(steps + 1, 'range band')} closer"
        )


class Aiming(courses.CourseRule):
    tone = "plain"

    def fall_due(self, play: Play, who: str, course: Course) -> None:
        courses.replace(play, who, course, None)
        if aiming := play[who].condition("Aiming"):
            attacks.take_aim(play, who, aiming.source, aiming.level + 1)
            play.say(
                "action",
                f"{play[who].name}'s aim settles",
                [who],
                result=f"{count(aiming.level + 1, 'range band')} closer",
            )

    def outlook(self, rules: Ruleset, course: Course, now: int) -> str:
        return f"The next step is ready in {span(course.due - now, rules.round_seconds)}"


def _dodge(play: Play, action: Action) -> None:
    who = action.by
    acting.act(play, who, COMPLEX)
    hits = trials.attempt(play, action, "dodge", "agility", _best(play, who, "combat", "athletics"), needed=2)
    conditions.remove(play, who, "Dodging")
    source = "" if hits > 1 else conditions.TOO_FEW_HITS
    conditions.add(play, who, evolve(conditions.for_rounds(play, "Dodging", 1), hits=hits, source=source))
    play.say(
        "action",
        f"{play[who].name} dodges",
        [who],
        figures=count(hits, "hit") + (f", so thresholds rise by {hits - 1}" if hits > 1 else ""),
        result="It does not help" if source else "",
    )


def _move(play: Play, action: Action) -> None:
    who, pace = action.by, action.text("pace")
    crawling = play.rules.track.status(play[who]) == "incapacitated" and not conditions.first(play[who], "helpless")
    if not crawling:
        acting.act(play, who, 0)
    elif pace != ranges.CRAWL:
        raise Refused(f"{play[who].name} is incapacitated, and can only crawl at a Slow Search.")
    ranges.set_pace(play, who, pace)
    if action.flag("prone"):
        conditions.add(play, who, conditions.of(play, "Prone"))
    told = f"{play[who].name} {'crawls' if crawling else 'moves'} at a pace of {ranges.PACES[pace].label}"
    if action.flag("prone"):
        told += " and drops prone"
    play.say("action", told, [who], result=f"Up to {ranges.PACES[pace].metres} m")


def _lock_on(play: Play, action: Action) -> None:
    acting.act(play, action.by)
    conditions.add(play, action.by, conditions.of(play, "Locked On"))
    play.say("action", f"{play[action.by].name} locks on, and holds an attack ready", [action.by])


def _dive(play: Play, action: Action) -> None:
    who = action.by
    attacker = play.encounter.combatant(next(iter(action.targets), play.encounter.turn)) if play.encounter else None
    score = action.number("initiative", attacker.score or 0 if attacker else 0)
    acting.act(play, who)
    hits = trials.attempt(
        play, action, "dive", "agility", _best(play, who, "athletics", "stealth"), needed=max(0, score) + 1
    )
    if hits > score:
        conditions.remove(play, who, "Locked On")
        conditions.add(play, who, evolve(conditions.of(play, "In Cover"), level=2 if action.flag("heavy") else 1))
    result = "In cover in time" if hits > score else "Too slow"
    play.say(
        "action",
        f"{play[who].name} dives for cover",
        [who],
        figures=trials.against(play, hits, score + 1),
        result=result,
    )


def _disengage(play: Play, action: Action) -> None:
    who = action.by
    acting.act(play, who, 0)
    open_to_blows = next(iter(action.targets), who)
    if reason := acting.hindrance(play, open_to_blows):
        raise Refused(reason)
    conditions.remove(play, who, "Locked On")
    conditions.add(play, open_to_blows, conditions.this_round(play, "Disengaging"))
    result = f"{play[open_to_blows].name} is open to a parting blow"
    play.say("action", f"{play[who].name} disengages", (who, open_to_blows), result=result)


def _extra_pass(play: Play, action: Action) -> None:
    who = action.by
    acting.act(play, who, 0, physical=False)
    if passes(play[who], play.now) >= MOST_TURNS:
        raise Refused(f"Nobody has more than {MOST_TURNS} turns in a round.")
    acting.spend(play, who, "edge")
    play.put_turn(who, evolve(play.turn(who), extra_passes=play.turn(who).extra_passes + 1))
    play.say("action", f"{play[who].name} takes another pass this round", [who])


def _celerity(play: Play, action: Action) -> None:
    character = play[action.by]
    if not celerity_dice(character):
        raise Refused(f"{character.name} has none of Celerity, Quickness, Alacrity and Blur.")
    if character.condition("Celerity"):
        raise Refused(f"{character.name}'s Celerity is already working.")
    acting.act(play, character.id, 0, physical=False)
    acting.spend(play, character.id, "power", _CELERITY_COST)
    conditions.add(play, character.id, conditions.of(play, "Celerity"))
    play.say("condition", f"{character.name} calls on Celerity", [character.id])


def action_verbs(rules: Ruleset) -> list[Verb]:
    roll = (*rules.roll_fields, trials.SPECIALTY, trials.MODIFIER)
    move = (
        evolve(ranges.PACE, default="careful_walk", choices=ranges.PACE.choices[1:], main=True),
        Field("prone", "Drop prone"),
    )
    dive = (
        Field("heavy", "Heavy cover"),
        Field("initiative", "Attacker's initiative", "number", hint="Unset, it is the chosen or active combatant's."),
        *roll,
    )
    return [
        Verb(
            "dodge",
            "Dodge",
            "{by} dodges",
            _dodge,
            roll,
            hint="For a round, each hit past the first raises thresholds.",
        ),
        verbs.ranged_weapon_verb(
            "aim", "Aim", "{by} aims", _aim, hint="Each step brings the next shot a range band closer."
        ),
        Verb("move", "Move", "{by} moves", _move, move, hint="Sets the pace for this round."),
        Verb(
            "lock_on",
            "Lock On",
            "{by} locks on",
            _lock_on,
            hint="Spends the action now, and holds the attack until you call for it.",
        ),
        Verb(
            "dive",
            "Dive for Cover",
            "{by} dives for cover",
            _dive,
            dive,
            targets="optional",
            hint="The target is the attacker.",
        ),
        Verb(
            "disengage",
            "Disengage",
            "{by} disengages",
            _disengage,
            targets="optional",
            hint="The target is an ally who takes the parting blow.",
        ),
        Verb("extra_pass", "Another pass (Edge)", "{by} takes another pass", _extra_pass),
        Verb(
            "celerity",
            "Celerity",
            "{by} calls on Celerity",
            _celerity,
            hint="3 Power, for the scene: more initiative dice, and a pass for each of Quickness, Alacrity and Blur.",
        ),
    ]
