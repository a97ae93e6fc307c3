"""First Aid and stabilizing."""

from gloaming.rules import acting, bedside, blows, care, courses, medics, trials
from gloaming.rules.action import Action, Verb
from gloaming.rules.character import Course, Wounds
from gloaming.rules.fields import Choice, Field
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import HOUR, MINUTE, count, signed, span
from gloaming.rulesets.awod.actions import take_time
from gloaming.rulesets.awod.attack import COMPLEX
from gloaming.rulesets.awod.wounds import STABILIZING_HITS, healing_test, reprieved

_TIMES = (MINUTE, 5 * MINUTE, 20 * MINUTE)
_PLACES = {"Dangerous": -2, "Distressing": 0, "Restful": 1, "Sanitary": 2, "Awesome": 4}
SURROUNDINGS = Field(
    "surroundings",
    "Surroundings",
    "choice",
    "0",
    choices=tuple(Choice(str(dice), f"{name} ({signed(dice)})", name.lower()) for name, dice in _PLACES.items()),
    main=True,
    hint="Dice added to Edge + Survival in each Healing Test. A bed at home is Restful; a hospital, Sanitary.",
)
MEDIC = Field("medic", "Medic", "character", main=True, hint="Their Logic + Medicine hits join each Healing Test.")


def _first_aid(play: Play, action: Action) -> None:
    medic, patient = action.by, play[action.targets[0]]
    if patient.dead or not (any(patient.wounds) or patient.dying_until):
        raise Refused(f"{patient.name} is {'dead' if patient.dead else 'unhurt'}.")
    if patient.hurt_at is None or patient.course("first_aid"):
        raise Refused(f"{patient.name} has had First Aid for these wounds already.")
    if (age := play.now - patient.hurt_at) > HOUR:
        raise Refused(f"It is more than an hour since {patient.name} was hurt.")
    acting.act(play, medic, COMPLEX)
    hits = trials.attempt(play, action, "first_aid", play.rules.first_aid_attribute, "medicine")
    at, dying = len(play.trials) - 1, patient.dying_until is not None
    seconds = _TIMES[max((index for index, strokes in enumerate(patient.wounds) if strokes), default=0)]
    patient = play[patient.id]
    play.put(evolve(patient, hurt_at=None, dying_until=patient.dying_until and patient.dying_until + seconds))
    done = play.now + seconds
    aid = Course("first_aid", "First Aid", due=done, began=play.now, ends=done, damage=age, hits=hits, other=medic)
    courses.replace(play, patient.id, None, aid)
    whom = "themselves" if medic == patient.id else patient.name
    told = f"{play[medic].name} gives {whom} First Aid for {span(seconds)}"
    play.say("action", told, (medic, patient.id), figures=count(hits, "hit"))
    take_time(play, medic, seconds)
    if dying or play[patient.id].dying_until is not None:
        # Every hit does some good, but the odds that matter are those of stabilizing, even if poison brings it on.
        trial = play.trials[at]
        play.trials[at] = evolve(trial, roll=trial.roll._replace(needed=STABILIZING_HITS), aim="stabilize")


def _tended(wounds: Wounds, first: int, further: int) -> Wounds:
    """Each of the `first` hits removes two of one stroke, lightest first. Each `further` one removes one of all."""
    slash, backslash, bar = (max(0, n - (2 if index < first else 0) - further) for index, n in enumerate(wounds))
    return slash, backslash, bar


class FirstAid(courses.CourseRule):
    """`hits` is the medic's roll, which takes effect when the work is done. `other` is the medic.

    `damage` is the wounds' age in seconds at the start, for another try if the work is broken off.
    """

    tone = "plain"

    def fall_due(self, play: Play, who: str, course: Course) -> None:
        courses.replace(play, who, course, None)
        before = patient = play[who]
        if course.other in play.world.characters and acting.hindrance(play, course.other):
            if patient.hurt_at is None:
                play.put(evolve(patient, hurt_at=course.began - course.damage))
            play.say("action", f"First Aid on {patient.name} is broken off", [who], result="The medic cannot finish it")
            return
        further, result = max(0, course.hits - STABILIZING_HITS), ""
        if dying := patient.dying_until is not None:
            patient, result = reprieved(patient, course.hits, play.now)
        wounds = _tended(patient.wounds, 0 if dying else course.hits, further)
        play.put(evolve(patient, wounds=wounds))
        play.rules.settle(play, who)
        gone = play.rules.track.mended(before.wounds, wounds)
        result = ". ".join(filter(None, (result, gone and f"It removes {gone}"))) or "It does no good"
        play.say(
            "recovery" if gone or (dying and patient.dying_until is None) else "action",
            f"First Aid on {patient.name} is done",
            [who],
            result=result + blows.change_of_status(play, before),
        )

    def outlook(self, rules: Ruleset, course: Course, now: int) -> str:
        return f"Done in {span(course.due - now, rules.round_seconds)}"


def _stabilize(play: Play, action: Action) -> None:
    who, figures = action.targets[0], ""
    if play[who].dying_until is None:
        raise Refused(f"{play[who].name} is not Dying.")
    if action.flag("edge"):
        acting.spend(play, who, "edge")
        hits = STABILIZING_HITS
    else:
        medic = action.text("medic")
        if medic and medic != who and (reason := acting.hindrance(play, medic)):
            raise Refused(reason)
        hits = healing_test(play, who, STABILIZING_HITS, int(action.text("surroundings")), medic)
        care.credit(play, "" if medic == who else medic, "tended")
        figures = f"Healing Test, {count(hits, 'hit')}"
    patient, result = reprieved(play[who], hits, play.now)
    play.put(patient)
    if patient.dying_until is None:
        play.say("recovery", f"{patient.name} pulls through", [who], figures=figures, result=result)
    else:
        play.say("action", f"{patient.name} fights for life", [who], figures=figures, result=result)


def medicine_verbs(rules: Ruleset) -> list[Verb]:
    aid = (trials.SPECIALTY, *rules.roll_fields, *rules.test_fields, trials.HELPERS, trials.MODIFIER)
    stabilize = (
        Field("edge", "Patient spends Edge", spends="edge", hint="Ends the Dying with no roll."),
        SURROUNDINGS,
        MEDIC,
        Field("specialty", "Medic's specialty", main=True, when="tended", hint="Their specialty in Medicine applies."),
    )
    return [
        bedside.by_hand(
            Verb(
                "first_aid", "First Aid", "{by} gives {targets} First Aid", _first_aid, aid, targets="one", group="care"
            )
        ),
        Verb(
            "stabilize",
            "Stabilize",
            "Stabilize {targets}",
            _stabilize,
            stabilize,
            actor=False,
            targets="one",
            group="care",
            hint="An Edge, or a Healing Test.",
            circumstances=lambda _, action: {"tended"} if action.flag(MEDIC.key) else set(),
            suggest=medics.suggest_medic,
        ),
    ]
