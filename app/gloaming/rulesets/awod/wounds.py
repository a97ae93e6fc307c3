"""Ten boxes, three kinds of stroke, Dying and healing."""

from gloaming.rules import acting, blows, conditions, healing, trials
from gloaming.rules.action import Modifier, line_if_any
from gloaming.rules.character import Character, Wounds
from gloaming.rules.encounter import PARTY
from gloaming.rules.events import EventKind
from gloaming.rules.healing import with_count
from gloaming.rules.items import WOUNDS
from gloaming.rules.play import Play
from gloaming.rules.track import Track
from gloaming.rules.values import evolve
from gloaming.rules.wording import DAY, HOUR, MINUTE, WEEK, count, listing, span

FULL = 10
STABILIZING_HITS = 3
_INCAPACITATING, _TERMINAL, _FATAL = 4, 5, 8
_BOXES = (0, 1, 3, 6, FULL)
_GRADES = ("", "Petty", "Ordinary", "Serious", "Incapacitating", "Terminal", "Terminal", "Terminal", "Fatal")
_PERIODS = ((20 * MINUTE, HOUR), (DAY, 3 * DAY), (3 * DAY, WEEK))
"""For each stroke: usually, and with a full track."""
_REPRIEVES = (0, 20 * MINUTE, HOUR)


def _indomitable(character: Character) -> bool:
    return character.has_power("indomitability")


def _dying(character: Character, now: int, seconds: int) -> Character:
    """A shorter timer keeps running, and a new one waits for any First Aid to finish."""
    aid = character.course("first_aid")
    until = (aid.due if aid else now) + seconds
    return character if character.dead else evolve(character, dying_until=min(until, character.dying_until or until))


def _stroked(character: Character, boxes: int, wound: str, now: int, before: Wounds) -> Character:
    slash, backslash, bar = character.wounds
    index = WOUNDS.index(wound)
    if index or before[0] == FULL:
        backslash = min(FULL, backslash + boxes)
    wounds = (min(FULL, slash + boxes), backslash, min(FULL, bar + boxes) if index == 2 else bar)
    character = evolve(character, wounds=wounds, hurt_at=now)
    return _dying(character, now, HOUR) if backslash == FULL else character


def _dead(character: Character) -> Character:
    return evolve(character, dead=True, dying_until=None, courses=())


def reprieved(character: Character, hits: int, now: int) -> tuple[Character, str]:
    """After a roll to stabilize, and what it did."""
    if hits >= STABILIZING_HITS:
        return evolve(character, dying_until=None), "Stable"
    if hits < 1:
        return character, "Still Dying"
    until = (character.dying_until or now) + _REPRIEVES[hits]
    return evolve(character, dying_until=until), f"Still Dying, with {span(until - now)} to live"


def _is_of_party(play: Play, who: str) -> bool:
    combatant = play.encounter.combatant(who) if play.encounter else None
    return play[who].role == "player" or bool(combatant and combatant.side == PARTY)


def healing_test(play: Play, who: str, needed: int, surroundings: int = 0, medic: str = "") -> int:
    """In a wait, a resting patient has that wait's surroundings and medic."""
    rules, patient = play.rules, play[who]
    if play.rest and healing.is_resting(play, patient):
        surroundings, medic = int(play.rest.action.text("surroundings") or 0), play.rest.action.text("medic")
        if medic and play.rest.action.flag("own_side") and _is_of_party(play, medic) != _is_of_party(play, who):
            medic = ""
    lines = [rules.line(patient, "edge"), rules.line(patient, "survival"), *line_if_any("Surroundings", surroundings)]
    helpers = []
    if medic and medic != who and not acting.hindrance(play, medic):
        roll = trials.plain_roll(
            play,
            medic,
            "medic",
            acting.trait_lines(play, play[medic], "logic", "medicine", play.action.flag("specialty")),
        )
        helpers.append(roll._replace(about=f"for {patient.name}"))
    return trials.run(play, trials.Trial(trials.plain_roll(play, who, "healing", lines, needed), tuple(helpers)))


class Strokes(Track):
    names = ("Normal", "Lethal", "Aggravated")
    unit = "net damage"
    heals = "strokes heal"
    mends_by = 2

    def length(self, character: Character) -> int:
        return FULL

    def strokes(self, wounds: Wounds) -> Wounds:
        return wounds

    def cycled(self, character: Character, box: int) -> Wounds:
        marks = (max((index + 1 for index, n in enumerate(character.wounds) if box < n), default=0) + 1) % 4
        slash, backslash, bar = (max(n, box + 1) if i < marks else min(n, box) for i, n in enumerate(character.wounds))
        return slash, backslash, bar

    def holds(self, character: Character, wounds: Wounds) -> bool:
        return max(wounds) <= FULL

    def _covered(self, character: Character) -> int:
        return max(0, self.rules.trait(character, "willpower") - 2)

    def penalty(self, character: Character) -> int:
        counted = character.wounds[0]
        if character.conditions:
            counted = min(FULL, counted + conditions.total(character, "wound_boxes"))
        if counted <= 0 or _indomitable(character):
            return 0
        return max(0, counted - self._covered(character))

    def explain_penalty(self, character: Character) -> str:
        if _indomitable(character):
            return "Indomitability ignores wounds"
        reasons = [f"{name} counts {boxes:+} boxes" for name, boxes in conditions.lines(character, "wound_boxes")]
        if covered := self._covered(character):
            reasons.append(f"Willpower covers {covered}")
        return "; ".join(reasons) or ("1 for each Normal stroke" if any(character.wounds) else "until the first wound")

    def incapacitated(self, character: Character) -> bool:
        return FULL in character.wounds and not _indomitable(character)

    def down(self, character: Character) -> bool:
        if character.dead or (character.conditions and conditions.first(character, "unconscious")):
            return True
        return (FULL in character.wounds or character.dying_until is not None) and not _indomitable(character)

    def worth(self, amount: int) -> int:
        return _BOXES[min(amount, _INCAPACITATING)]

    def grade(self, amount: int) -> str:
        return _GRADES[min(amount, _FATAL)]

    def tell(self, amount: int, wound: str) -> str:
        return f"{self.grade(amount)} wound, {self.worth(amount)} {self.name(wound)}"

    def summary(self, wounds: Wounds) -> str:
        bars, lethal = wounds[2], max(wounds[1:])
        boxes = (bars, lethal - bars, max(wounds) - lethal)
        return ", ".join(f"{n} {name}" for n, name in zip(boxes, self.names[::-1], strict=True) if n)

    def mended(self, before: Wounds, after: Wounds) -> str:
        gone = ((old - new, name) for old, new, name in zip(before, after, self.names, strict=True))
        return listing(count(n, f"{name} stroke") for n, name in gone if n > 0)

    def frailty(self, character: Character) -> list[Modifier]:
        return line_if_any("Tiny", character.traits.get("tiny", 0))

    def saturated(self, amount: int) -> bool:
        return amount >= _FATAL

    def wounded(self, character: Character, amount: int, wound: str, now: int) -> Character:
        return self._struck(character, self.worth(amount), amount, wound, now) if amount > 0 else character

    def marked(self, character: Character, boxes: int, wound: str, now: int) -> Character:
        return self._struck(character, boxes, _INCAPACITATING if boxes >= FULL else 1, wound, now)

    def _struck(self, character: Character, boxes: int, amount: int, wound: str, now: int) -> Character:
        before = character.wounds
        return self.poison_ended(_stroked(character, boxes, wound, now, before), amount, now, before)

    def poisoned(self, character: Character, boxes: int, wound: str, now: int, before: Wounds) -> Character:
        return _stroked(character, boxes, wound, now, before)

    def poison_ended(self, character: Character, amount: int, now: int, before: Wounds) -> Character:
        if before[1] == FULL:
            character = evolve(
                character, mortal_wounds=character.mortal_wounds + (2 if amount >= _INCAPACITATING else 1)
            )
            if character.mortal_wounds >= self._mortal(character):
                return _dead(character)
        if amount >= _FATAL:
            return _dead(character)
        return _dying(character, now, 5 * MINUTE) if amount >= _TERMINAL else character

    def _mortal(self, character: Character) -> int:
        return self.rules.trait(character, "willpower") + self.rules.house.number("mortal_margin")

    def toll(self, before: Character, after: Character) -> str:
        outright = after.dead and after.mortal_wounds < self._mortal(after)
        return self.mortality(after) if after.mortal_wounds > before.mortal_wounds and not outright else ""

    def mortality(self, character: Character) -> str:
        if not character.mortal_wounds:
            return ""
        mortal = max(1, self._mortal(character))
        return f"mortal wound {min(character.mortal_wounds, mortal)} of {mortal}"

    def healed(self, wounds: Wounds, boxes: int, wound: int | None) -> Wounds:
        slash, backslash, bar = (max(0, n - boxes) if wound is None or i <= wound else n for i, n in enumerate(wounds))
        return slash, backslash, bar

    def set_by_hand(self, character: Character, wounds: Wounds, now: int) -> Character:
        before, worse = character.wounds, any(new > old for new, old in zip(wounds, character.wounds, strict=True))
        character = evolve(character, wounds=wounds, hurt_at=now if worse else character.hurt_at)
        if FULL not in wounds:
            return evolve(character, dead=False, dying_until=None)
        return _dying(character, now, HOUR) if wounds[1] == FULL > before[1] else character

    def settle(self, play: Play, who: str) -> None:
        character = play[who]
        if character.mortal_wounds and character.wounds[1] < FULL:
            play.put(evolve(character, mortal_wounds=0))

    def run_out(self, play: Play, who: str) -> None:
        hits = healing_test(play, who, 1)
        character, result = reprieved(play[who], hits, play.now) if hits else (_dead(play[who]), "")
        play.put(character)
        told = f"{character.name} clings to life" if hits else f"{character.name} dies"
        if character.dying_until is not None and character.role != "player":
            play.say_step(
                "harm",
                who,
                "clinging",
                1,
                lambda n: (told + {1: "", 2: " twice"}.get(n, f" {n} times"), result),
                steady=False,
            )
        else:
            kind: EventKind = "recovery" if hits >= STABILIZING_HITS else "harm"
            play.say(kind, told, [who], figures=f"Healing Test, {count(hits, 'hit')}", result=result)

    def dying_outlook(self, character: Character, now: int) -> str:
        return f"{span(self.time_to_live(character, now))} to live, then a last Healing Test"

    def period(self, character: Character, wound: int) -> int:
        return _PERIODS[wound][FULL in character.wounds]

    def mends(self, character: Character, resting: bool) -> bool:
        if character.dying_until is not None and not self.rules.house.flag("dying_heal"):
            return False
        return resting or self.incapacitated(character)

    def mend(self, play: Play, who: str, wound: int) -> None:
        needed = self.rules.house.number("healing_hits")
        hits = healing_test(play, who, needed)
        before, failed = play[who], hits < needed
        healed = min(before.wounds[wound], self.mends_by - (failed and wound == 2))
        wounds, result = with_count(before.wounds, wound, before.wounds[wound] - healed), ""
        if failed and wound < 2 and wounds[wound + 1] < FULL:
            wounds = with_count(wounds, wound + 1, wounds[wound + 1] + 1)
            result = f". It heals badly, and leaves 1 {self.names[wound + 1]} stroke"
        elif healed < min(before.wounds[wound], self.mends_by):
            result = ". It heals slowly"
        character = evolve(before, wounds=wounds)
        play.put(_dying(character, play.now, HOUR) if wounds[1] == FULL > before.wounds[1] else character)
        change = blows.change_of_status(play, before)

        def tell(total: int) -> tuple[str, str]:
            return f"{before.name} heals {count(total, f'{self.names[wound]} stroke')}", ""

        if result:
            figures, result = f"Healing Test, {count(hits, 'hit')}", (result + change).removeprefix(". ")
            play.say("harm", tell(healed)[0], [who], figures=figures, result=result)
        else:
            play.say_step("recovery", who, self.names[wound], healed, tell, change)
