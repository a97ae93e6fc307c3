"""The Health track: bashing, lethal and aggravated boxes."""

from gloaming.rules import blows, conditions, courses, trials
from gloaming.rules.character import Character, Course, Wounds
from gloaming.rules.healing import with_count
from gloaming.rules.items import WOUNDS
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.track import Track
from gloaming.rules.values import evolve
from gloaming.rules.wording import DAY, MINUTE, WEEK, count, span
from gloaming.rulesets.nwod import defense

_PERIODS = (15 * MINUTE, 2 * DAY, WEEK)
_QUICK_PERIODS = (8 * MINUTE, DAY, 4 * DAY)
_FROM_WOUNDS = "a full Health track"


def _upgraded(wounds: Wounds, to_aggravated: bool = False) -> Wounds:
    bashing, lethal, aggravated = wounds
    if bashing:
        return (bashing - 1, lethal, aggravated + 1) if to_aggravated else (bashing - 1, lethal + 1, aggravated)
    return (0, lethal - 1, aggravated + 1) if lethal else wounds


class Health(Track):
    names = ("bashing", "lethal", "aggravated")
    unit = "Health points"
    mends_by = 1

    def length(self, character: Character) -> int:
        if "health" in character.overrides:
            return character.overrides["health"]
        return self.rules.trait(character, "stamina") + self.rules.size(character)

    def strokes(self, wounds: Wounds) -> Wounds:
        return sum(wounds), wounds[1] + wounds[2], wounds[2]

    def cycled(self, character: Character, box: int) -> Wounds:
        bashing, lethal, aggravated = wounds = character.wounds
        if box >= sum(wounds):
            return box + 1 - lethal - aggravated, lethal, aggravated
        if box >= lethal + aggravated:
            return bashing - 1, lethal + 1, aggravated
        return (bashing, lethal - 1, aggravated + 1) if box >= aggravated else (bashing, lethal, aggravated - 1)

    def holds(self, character: Character, wounds: Wounds) -> bool:
        return sum(wounds) <= self.length(character)

    def _unrelieved(self, character: Character) -> int:
        counted = sum(character.wounds)
        if character.conditions:
            counted += conditions.total(character, "wound_boxes")
        return min(3, max(0, 3 - self.length(character) + counted)) if counted > 0 else 0

    def penalty(self, character: Character) -> int:
        penalty = self._unrelieved(character)
        return penalty and max(0, penalty - character.merit("iron stamina"))

    def explain_penalty(self, character: Character) -> str:
        reasons = [f"{name} counts {boxes:+} boxes" for name, boxes in conditions.lines(character, "wound_boxes")]
        if relief := self._unrelieved(character) - self.penalty(character):
            reasons.append(f"Iron Stamina covers {relief}")
        return "; ".join(reasons) or (
            "the last three boxes" if self._unrelieved(character) else "until the third-last box"
        )

    def incapacitated(self, character: Character) -> bool:
        return character.stable

    def worth(self, amount: int) -> int:
        return amount

    def grade(self, amount: int) -> str:
        return str(amount) if amount < 9 else "9+"

    def tell(self, amount: int, wound: str) -> str:
        return f"{amount} {wound}"

    def summary(self, wounds: Wounds) -> str:
        return ", ".join(f"{boxes} {name}" for boxes, name in zip(wounds[::-1], self.names[::-1], strict=True) if boxes)

    def saturated(self, amount: int) -> bool:
        return amount >= 100

    def wounded(self, character: Character, amount: int, wound: str, now: int) -> Character:
        index, wounds, length = WOUNDS.index(wound), character.wounds, self.length(character)
        fitting = max(0, min(amount, length - sum(wounds)))
        wounds = with_count(wounds, index, wounds[index] + fitting)
        for _ in range(min(amount - fitting, 2 * length)):
            wounds = _upgraded(wounds, to_aggravated=wound == "aggravated")
        return self._judged(character, wounds, now, stable=False)

    def marked(self, character: Character, boxes: int, wound: str, now: int) -> Character:
        return self.wounded(character, boxes, wound, now)

    def healed(self, wounds: Wounds, boxes: int, wound: int | None) -> Wounds:
        for index in range(3) if wound is None else (wound,):
            boxes, wounds = max(0, boxes - wounds[index]), with_count(wounds, index, max(0, wounds[index] - boxes))
        return wounds

    def set_by_hand(self, character: Character, wounds: Wounds, now: int) -> Character:
        return self._judged(evolve(character, dead=False), wounds, now, stable=character.stable)

    def _judged(self, character: Character, wounds: Wounds, now: int, *, stable: bool) -> Character:
        """With these wounds, fitted to the track, and with the death or bleeding that follows from them."""
        length = self.length(character)
        while sum(wounds) > length:
            wounds = _upgraded(self.healed(wounds, 1, None))
        dead = character.dead or wounds[2] == length
        bleeding = not dead and wounds[1] + wounds[2] == length
        until = (character.dying_until or now + MINUTE) if bleeding and not stable else None
        stable = stable and bleeding
        if (wounds, dead, until, stable) == (character.wounds, character.dead, character.dying_until, character.stable):
            return character
        running = () if dead else character.courses
        return evolve(character, wounds=wounds, dead=dead, dying_until=until, stable=stable, courses=running)

    def settle(self, play: Play, who: str) -> None:
        character = play[who]
        if character.wounds == (0, 0, 0) and not character.conditions and not character.courses:
            return
        judged = self._judged(character, character.wounds, play.now, stable=character.stable)
        if judged is not character:
            character = play.put(judged)
        full = sum(character.wounds) == self.length(character)
        out = [each for each in character.conditions if each.source == _FROM_WOUNDS]
        if out and not full:
            play.put(evolve(character, conditions=tuple(each for each in character.conditions if each not in out)))
        reeling = full and character.wounds[0] > 0 and not out and character.role != "template"
        course, every = character.course("reeling"), self.rules.round_seconds
        if reeling and not course:
            due = play.now // every * every + every
            courses.replace(play, who, None, Course("reeling", "Reeling", due=due, every=every))
        elif course and not reeling:
            courses.replace(play, who, course, None)

    def run_out(self, play: Play, who: str) -> None:
        before = play[who]
        play.put(self._judged(evolve(before, dying_until=None), _upgraded(before.wounds), play.now, stable=False))

        def tell(total: int) -> tuple[str, str]:
            return f"{before.name} bleeds", f"{total} lethal {'turns' if total == 1 else 'turn'} aggravated"

        play.say_step("harm", who, "bleeding", 1, tell, blows.change_of_status(play, before))

    def time_to_live(self, character: Character, now: int) -> int:
        return super().time_to_live(character, now) + (character.wounds[1] - 1) * MINUTE

    def dying_outlook(self, character: Character, now: int) -> str:
        return f"Bleeds to death in {span(self.time_to_live(character, now))} without first aid"

    def period(self, character: Character, wound: int) -> int:
        return (_QUICK_PERIODS if character.merit("quick healer") else _PERIODS)[wound]

    def mends(self, character: Character, resting: bool) -> bool:
        return character.dying_until is None

    def mend(self, play: Play, who: str, wound: int) -> None:
        before = play[who]
        play.put(evolve(before, wounds=self.healed(before.wounds, 1, wound), stable=False))
        self.settle(play, who)
        name, change = self.names[wound], blows.change_of_status(play, before)
        play.say_step("recovery", who, name, 1, lambda total: (f"{before.name} heals {total} {name}", ""), change)


def pass_out(play: Play, who: str) -> None:
    """Until the last box heals."""
    conditions.add(play, who, evolve(conditions.of(play, "Unconscious"), source=_FROM_WOUNDS))


def stay_conscious(play: Play, who: str, *, quietly: bool = False) -> None:
    character = play[who]
    if play.rules.track.down(character):
        return
    lines = play.rules.toughness(character)
    if play.action.do == "next_turn" and play.action.flag("endure") and character.role == "player":
        defense.spend_willpower(play, who, once=True)
        lines = [*lines, ("Willpower", 3)]
    roll = trials.plain_roll(play, who, "stay_conscious", lines, 1)
    hits = play.roll(play.rules.prepared_roll(character, roll, ("stamina",)))
    if hits < 1:
        pass_out(play, who)
    if hits > 0 and quietly:
        play.say_step(
            "recovery", who, "conscious", 1, lambda n: (f"{character.name} stays conscious for {count(n, 'round')}", "")
        )
    else:
        told = f"{character.name} {'stays conscious' if hits > 0 else 'falls unconscious'}"
        play.say("condition", told, [who], figures=play.rules.die.tell(hits))


class Reeling(courses.CourseRule):
    """The last box is bashing."""

    plight = "reeling"

    def fall_due(self, play: Play, who: str, course: Course) -> None:
        courses.repeat(play, who, course)
        if not (play.stepping and play.fighting(who)):
            stay_conscious(play, who, quietly=play.action.do == "wait")

    def outlook(self, rules: Ruleset, course: Course, now: int) -> str:
        return "Must roll Stamina each round to stay conscious"
