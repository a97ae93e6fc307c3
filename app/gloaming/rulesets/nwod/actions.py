"""Dodging, aiming, moving, surprise and medicine."""

from gloaming.rules import acting, attacks, bedside, conditions, courses, effects, trials, verbs
from gloaming.rules.action import Action, Verb
from gloaming.rules.character import Course
from gloaming.rules.dice import Roll
from gloaming.rules.fields import Field, choices
from gloaming.rules.healing import with_count
from gloaming.rules.items import WOUNDS
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import DAY, HOUR, count
from gloaming.rulesets.nwod import health
from gloaming.rulesets.nwod.attack import MOST_AIM

_CURES = {"lethal": 5, "aggravated": 10}


def _dodge(play: Play, action: Action) -> None:
    who = action.by
    acting.act(play, who)
    if play.turn(who).reckless:
        raise Refused(f"{play[who].name} has given up Defense this round.")
    conditions.add(play, who, conditions.this_round(play, "Dodging"))
    play.say("action", f"{play[who].name} dodges for the rest of the round", [who])


def _aim(play: Play, action: Action) -> None:
    who, weapon = action.by, attacks.weapon_of(play, action)
    acting.act(play, who)
    steps = min(MOST_AIM, attacks.aim_steps(play[who], weapon) + 1)
    attacks.take_aim(play, who, weapon.name, steps)
    play.say("action", f"{play[who].name} aims {weapon.name}", [who], result=f"+{steps} on the next attack")


def _move(play: Play, action: Action) -> None:
    who, running = action.by, action.flag("run")
    effects.check_footing(play, who)
    acting.act(play, who, 1 if running else 0)
    if running and (tired := conditions.first(play[who], "no_running")):
        raise Refused(f"{tired.name} keeps {play[who].name} from running.")
    if action.flag("prone"):
        conditions.add(play, who, conditions.of(play, "Prone"))
    told = f"{play[who].name} {'runs' if running else 'moves'}"
    if action.flag("prone"):
        told += " and drops prone"
    play.say("action", told, [who], figures=f"up to {play.rules.stride(play[who]) * (2 if running else 1):g} yd")


def _surprise(play: Play, action: Action) -> None:
    for who in action.targets:
        lines = [("Danger Sense", 2)] if play[who].merit("danger sense") else []
        lines += trials.other_dice(action)
        hits = trials.run(play, trials.Trial(trials.reflex_roll(play, who, "surprise", "wits", "composure", lines)))
        if hits < 1:
            conditions.add(play, who, conditions.this_round(play, "Surprised"))
        told = f"{play[who].name} {'is not caught by surprise' if hits > 0 else 'is surprised'}"
        play.say("condition", told, [who], figures=play.rules.die.tell(hits))


def _first_aid(play: Play, action: Action) -> None:
    who, patient = action.by, action.targets[0]
    if play[patient].dying_until is None:
        raise Refused(f"First aid stops the bleeding of the dying, and {play[patient].name} is not dying.")
    acting.act(play, who)
    hits = trials.attempt(play, action, "first_aid", play.rules.first_aid_attribute, "medicine")
    if hits > 0:
        play.put(evolve(play[patient], stable=True, dying_until=None))
    whom = "themselves" if who == patient else play[patient].name
    told, result = f"{play[who].name} gives {whom} first aid", "Stable" if hits > 0 else "Still bleeding"
    play.say(
        "recovery" if hits > 0 else "action", told, (who, patient), figures=play.rules.die.tell(hits), result=result
    )


def _hospital(play: Play, action: Action) -> None:
    doctor, patient = action.by, play[action.targets[0]]
    earlier = patient.course("hospital")
    if action.flag("discharge"):
        if earlier is None:
            raise Refused(f"{patient.name} is not in hospital.")
        courses.replace(play, patient.id, earlier, None)
        play.say("action", f"{patient.name} leaves hospital", [patient.id])
        return
    acting.act(play, doctor, 0)
    if patient.dead or patient.dying_until is not None:
        raise Refused(f"{patient.name} is {play.rules.track.status(patient)}: hospital care is for the stable.")
    if not any(patient.wounds[1:]):
        raise Refused(f"{patient.name} has no lethal or aggravated wound to treat.")
    if staff := action.number("staff"):
        dice = play.tally(doctor, "hospital", [("The staff's dice", staff), *trials.other_dice(action)])
    else:
        dice = trials.action_roll(play, action, "hospital", "intelligence", "medicine").dice
    # A wound already eased today keeps its place in the one-a-day limit.
    due = max(play.now + HOUR, earlier.due if earlier else 0)
    course = Course(
        "hospital",
        "Hospital care",
        due=due,
        began=play.now,
        every=HOUR,
        damage=max(0, dice),
        wound=action.text("first"),
        other="" if staff else doctor,
    )
    courses.replace(play, patient.id, earlier, course)
    play.say("recovery", f"{play[doctor].name} takes {patient.name} into hospital care", (doctor, patient.id))


class HospitalCare(courses.CourseRule):
    """`other` is the doctor, unless the staff give it, `damage` their dice, and `wound` the type to treat first.

    `hits` is the successes so far in the day's work, which started at `began`.
    """

    tone = "plain"

    def fall_due(self, play: Play, who: str, course: Course) -> None:
        patient = play[who]
        wound = next((each for each in (course.wound, *_CURES) if patient.wounds[WOUNDS.index(each)]), None)
        doctor = play.touched.get(course.other) or play.world.characters.get(course.other)
        if wound is None or (course.other and (doctor is None or doctor.dead)):
            self._discharge(play, who)
            return
        roll = Roll(who, "hospital", course.damage, 1, by=course.other, about="" if doctor else "with the staff's dice")
        hits = course.hits + max(0, play.roll(roll))
        if hits < _CURES[wound]:
            courses.replace(play, who, course, evolve(course, hits=hits, due=course.due + HOUR))
            return
        began = max(play.now, course.began + DAY)
        courses.replace(play, who, course, evolve(course, hits=0, began=began, due=began + HOUR))
        index = WOUNDS.index(wound)
        wounds = with_count(patient.wounds, index, patient.wounds[index] - 1)
        play.put(evolve(play[who], wounds=with_count(wounds, index - 1, wounds[index - 1] + 1)))
        if patient.stable and play[who].wounds[0]:
            # Their last box is now bashing, but has not healed.
            health.pass_out(play, who)
        play.rules.settle(play, who)
        play.say(
            "recovery",
            f"Hospital care eases {patient.name}'s wounds",
            [who],
            figures=f"{count(hits, 'success')} in all, against {_CURES[wound]}",
            result=f"1 {wound} turns {WOUNDS[index - 1]}",
        )
        if not any(play[who].wounds[1:]):
            self._discharge(play, who, "Nothing is left to treat")

    def join_fight(self, play: Play, who: str) -> None:
        if not play.rules.track.down(play[who]):
            self._discharge(play, who)

    def _discharge(self, play: Play, who: str, why: str = "") -> None:
        courses.replace(play, who, play[who].course("hospital"), None)
        play.say("recovery", f"{play[who].name} leaves hospital", [who], result=why)

    def outlook(self, rules: Ruleset, course: Course, now: int) -> str:
        return f"Rolled hourly, for one wound a day; {count(course.hits, 'success')} so far"


def action_verbs(rules: Ruleset) -> list[Verb]:
    medical = (trials.SPECIALTY, trials.MODIFIER)
    hospital = (
        Field("first", "Treat first", "choice", "aggravated", choices=choices(_CURES), main=True),
        Field(
            "staff", "Staff's dice", "number", main=True, hint="At 0, whoever acts is the doctor and rolls their own."
        ),
        Field("discharge", "End the care"),
        *medical,
    )
    move = (Field("run", "Run", hint="Twice Speed, for the action."), Field("prone", "Drop prone"))
    return [
        Verb("dodge", "Dodge", "{by} dodges", _dodge, hint="Doubles Defense for the rest of the round."),
        verbs.ranged_weapon_verb("aim", "Aim", "{by} aims", _aim, hint="+1 a round, up to +3."),
        Verb("move", "Move", "{by} moves", _move, move),
        Verb(
            "surprise",
            "Surprise",
            "Surprise: {targets}",
            _surprise,
            (trials.MODIFIER,),
            actor=False,
            targets="many",
            group="table",
        ),
        bedside.by_hand(
            Verb(
                "first_aid",
                "First aid",
                "{by} gives {targets} first aid",
                _first_aid,
                (*rules.roll_fields, trials.HELPERS, *medical),
                targets="one",
                group="care",
                hint="One success stabilizes someone who is bleeding to death.",
            )
        ),
        Verb("hospital", "Hospital care", "{by} cares for {targets}", _hospital, hospital, targets="one", group="care"),
    ]
