"""One gesture being worked out. It reads a world, and gathers changes and events without touching it."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from gloaming.rules import limits
from gloaming.rules.action import Action, Modifier
from gloaming.rules.character import Character, Turn
from gloaming.rules.dice import Dice, Die, LoadedDice, Roll, Throw
from gloaming.rules.encounter import Encounter
from gloaming.rules.events import Detail, Event, EventKind, Tally, tell_throw
from gloaming.rules.items import Item
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import MINUTE, listing, span
from gloaming.rules.world import CHRONICLE, Changes, World

if TYPE_CHECKING:
    from gloaming.rules.blows import Blow, Landing
    from gloaming.rules.healing import Rest
    from gloaming.rules.trials import Trial

_NO_ACTION = Action("")
_NONE_OFF: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Outcome:
    label: str
    changes: Changes
    events: tuple[Event, ...]
    tallies: tuple[Tally, ...]
    throws: tuple[Throw, ...]
    blows: tuple[Blow, ...]
    landings: tuple[Landing, ...]
    trials: tuple[Trial, ...]

    def characters(self) -> dict[str, Character]:
        """Those it changed, as they would be afterwards."""
        return {each.id: each for each in self.changes.values() if isinstance(each, Character)}


class _Run(NamedTuple):
    """Steps that share a line of the log."""

    line: Event
    amount: int
    began: int
    steps: int
    change: str
    ends: int | None


class Play:
    def __init__(self, world: World, dice: Dice | None = None, *, narrate: bool = True, log: bool = True) -> None:
        self.world = world
        self.rules = world.ruleset
        self.dice = dice or Dice()
        self.narrate = narrate
        """Off in a forecast, where nobody looks at tallies, throws or events."""
        self.log = log and narrate
        """Off in a rehearsal too, which needs no events."""
        self.chronicle = world.chronicle
        self.now = world.now
        self.encounter = world.encounter
        """The open encounter. Change it with `put_encounter`."""
        self.action = _NO_ACTION
        self.rest: Rest | None = None
        self.stepping = False
        """The clock is being moved by the turn order, which gives each combatant their own start of turn."""
        self.touched: dict[str, Character] = {}
        self.changes: Changes = {}
        self.events: list[Event] = []
        self.tallies: list[Tally] = []
        self.throws: list[Throw] = []
        self.blows: list[Blow] = []
        self.landings: list[Landing] = []
        self.trials: list[Trial] = []
        self.remarks: list[str] = []
        """Said with the next event."""
        self.glimpsed: list[str] = []
        """Those whom only a remark of the next event tells of. Their state is recorded with it."""
        self._asides: list[str] = []
        self._if_harmed: list[str] = []
        self._details: list[Detail] = []
        self._unsaid: dict[str, list[Detail]] = {}
        """Each character's rolls on the clock that have led to no event yet."""
        self._recorded: dict[str, Character] = {}
        self._runs: dict[str, dict[str, _Run]] = {}
        """Each character's lines that a further step would add to."""

    def __getitem__(self, who: str) -> Character:
        if who in self.touched:
            return self.touched[who]
        character = self.world.characters.get(who)
        if character is None:
            raise Refused("That character is no longer in the cast.")
        return character

    def put(self, character: Character) -> Character:
        self.touched[character.id] = character
        return character

    def delete(self, who: str) -> None:
        self.touched.pop(who, None)
        self.changes["character", who] = None

    def cast(self) -> Iterator[Character]:
        for who, character in (self.world.characters | self.touched).items():
            if ("character", who) not in self.changes:
                yield character

    def turn(self, who: str) -> Turn:
        return self[who].turn_at(self.now)

    def put_turn(self, who: str, turn: Turn) -> None:
        self.touched[who] = evolve(self[who], turn=turn)

    def encounters(self) -> list[Encounter]:
        changed = {id: entity for (kind, id), entity in self.changes.items() if kind == "encounter"}
        return [each for each in (self.world.encounters | changed).values() if isinstance(each, Encounter)]

    def put_encounter(self, encounter: Encounter) -> None:
        self.changes["encounter", encounter.id] = encounter
        if encounter.id == self.chronicle.encounter:
            self.encounter = encounter

    def fighting(self, who: str) -> bool:
        return bool(self.encounter and self.encounter.running and self.encounter.combatant(who))

    def allows(self, gesture: Callable[[Play], object]) -> bool:
        """Whether something could be done from here, tried on a copy."""
        trial = Play(self.world, LoadedDice(), narrate=False)
        trial.now, trial.encounter, trial.touched = self.now, self.encounter, dict(self.touched)
        try:
            gesture(trial)
        except Refused:
            return False
        return True

    def new_id(self) -> str:
        """Ids sort in the order that they were given out."""
        self.chronicle = evolve(self.chronicle, serial=self.chronicle.serial + 1)
        return f"{self.chronicle.serial:07}"

    def find(self, name: str, kinds: tuple[str, ...], owner: str = "") -> Item:
        """An item by name: the owner's own, or else the catalog's."""
        item = self[owner].item(name) if owner else None
        if item is None or item.kind not in kinds:
            item = self.world.find(name, kinds)
            # Their copy of a “Pistol, Hvy.” is a Heavy Pistol.
            if item and owner and (own := self[owner].item(self.rules.in_prose(item))) and own.id == item.id:
                item = own
        if item is None:
            labels = listing((self.rules.kinds[kind].label.lower() for kind in kinds), "or")
            raise Refused(f"There is no {labels} called “{name}”.")
        return item

    def tally(
        self, who: str, name: str, lines: list[Modifier], unit: str = "Dice", against: str = "", title: str = ""
    ) -> int:
        """Add up named lines, as the Storyteller has switched and added to them."""
        if not self.narrate:
            total = 0
            for _, number in lines:
                total += number
            return total
        key = f"{who}/{name}/{against}"
        if self.action.added:
            lines = lines + [line for tally, line in self.action.added if tally == key]
        off = frozenset(label for tally, label in self.action.off if tally == key) if self.action.off else _NONE_OFF
        total = sum([number for label, number in lines if label not in off])
        title = title or self.rules.roll_label(name).capitalize()
        self.tallies.append(tally := Tally(key, who, name, against, unit, tuple(lines), off, total, title))
        if lines and self.log:
            text = f"{self[who].name}, {title[0].lower()}{title[1:]}: {tally.arithmetic()}"
            self.detail(text, text if self.is_open(who) and (not against or self.is_open(against)) else "")
        return total

    def roll(self, roll: Roll, die: Die | None = None) -> int:
        die = die or self.rules.die
        if roll.dice > limits.DICE:
            raise Refused(f"A pool can hold {limits.DICE} dice at most, and this one has {roll.dice}.")
        if not self.narrate:
            return self.dice.hits(die, roll)
        throw = self.dice.throw(die, roll)._replace(time=self.now)
        self.throws.append(throw)
        if self.log:
            roller = self[roll.who].name if roll.who else "The Storyteller"
            named = f"{self.rules.roll_label(roll.name)} {roll.about}".rstrip()
            told = f"The {named} against {roller}" if roll.inflicted else f"{roller} rolls {named}"
            if roll.by:
                told = f"{self[roll.by].name} rolls {named} for {roller}"
            text = f"{told}: {tell_throw(die, throw)}"
            self.detail(text, text if all(map(self.is_open, filter(None, (roll.who, roll.by)))) else "")
        return throw.hits

    def is_hidden(self, who: str) -> bool:
        combatant = self.encounter.combatant(who) if self.encounter else None
        return bool(combatant and combatant.hidden)

    def whereabouts(self, who: str) -> str:
        """The encounter of an extra who is off the Table. Each numbers its own copies, so a name is not enough."""
        if self[who].role != "extra" or (self.encounter and self.encounter.combatant(who)):
            return ""
        return self._homes.get(who, "")

    @cached_property
    def _homes(self) -> dict[str, str]:
        return {each.id: encounter.name for encounter in self.encounters() for each in encounter.combatants}

    def is_open(self, who: str) -> bool:
        """Whether players may see this character's numbers."""
        return self[who].role == "player" and not self.is_hidden(who)

    def is_on_stage(self, who: str) -> bool:
        """Whether players know what happens to this character."""
        if self.is_hidden(who):
            return False
        # As it was before this gesture too, so that the one that ends a fight still shows who was in it.
        fights = (each for each in (self.encounter, self.world.encounter) if each and each.running)
        if self[who].role == "player" or any(each.combatant(who) for each in fights):
            return True
        held = (each.name == "Grappled" and each.other and self.is_open(each.other) for each in self[who].conditions)
        if any(held) or self._is_prisoner(who):
            # The party knows whom it holds, tends or is held by, unless they never saw them.
            return not any(each.hidden for fight in self.encounters() if (each := fight.combatant(who)))
        named = (self.action.by, *self.action.targets)
        return who in named and any(self.is_open(each) for each in (*named, *self._carers()) if each)

    def _is_prisoner(self, who: str) -> bool:
        """They have surrendered, and are bound or in the care of the party's medic."""
        if not self[who].condition("Surrendered"):
            return False
        medic = self.action.text("medic") if self.action.do == "wait" and not self.action.flag("own_side") else ""
        return bool(self[who].condition("Bound") or (medic and self.is_open(medic)))

    def _carers(self) -> list[str]:
        """Those whom care with no actor names as giving it."""
        verb = self.rules.verbs.get(self.action.do)
        fields = verb.fields if verb and verb.group == "care" else ()
        return [self.action.text(each.key) for each in fields if each.type == "character"]

    def keep_secret(self, who: str, names: Container[str]) -> None:
        """Mark a character's courses of these names as secret."""
        courses = (evolve(each, secret=True) if each.name in names else each for each in self[who].courses)
        self.put(evolve(self[who], courses=tuple(courses)))

    def remark_on(self, who: str, text: str) -> None:
        """A remark that tells of a character's sheet. Of a foe, it goes with the figures, which players never see."""
        if self.narrate:
            (self.remarks if self.is_open(who) else self._asides).append(text)

    def explain_wound(self, text: str) -> None:
        """Goes with the next event's figures, if that event does harm."""
        if self.narrate:
            self._if_harmed.append(text)

    def detail(self, text: str, public: str = "") -> None:
        """Goes under the next event."""
        self._details.append(Detail(text, public))

    def apart(self, who: str, befall: Callable[[Play, str], None]) -> None:
        """Rolls in it that lead to no event wait for this character's next, and go under nobody else's."""
        others, self._details = self._details, self._unsaid.pop(who, [])
        befall(self, who)
        if self._details:
            self._unsaid[who] = self._details
        self._details = others

    def say(
        self,
        kind: EventKind,
        text: str,
        who: Iterable[str] = (),
        *,
        figures: str = "",
        result: str = "",
        private: bool = False,
    ) -> None:
        if not self.log:
            return
        cast = [self[each] for each in dict.fromkeys(who) if each]
        for character in cast:
            if kind != "setup" and any(condition.flag("forgets") for condition in character.conditions):
                self.remarks.append(f"{character.name} will not remember this")
        private = private or self.action.secret or not all(self.is_on_stage(each.id) for each in cast)
        ids, names = tuple(each.id for each in cast), tuple(each.name for each in cast)
        if not ids:
            self._runs.clear()
        for each in ids if kind != "condition" and (kind != "recovery" or result) else ():
            self._runs.pop(each, None)
        if private and kind != "setup" and len(ids) == 1 and (elsewhere := self.whereabouts(ids[0])):
            self.remarks.append(f"in {elsewhere}")
        remarks = tuple(filter(None, dict.fromkeys(self.remarks)))
        reasons = self._if_harmed if kind == "harm" else ()
        figures = "; ".join(filter(None, dict.fromkeys([figures, *self._asides, *reasons])))
        self._details += (self.state(each, seen=not private) for each in self.glimpsed if each not in ids)
        self.glimpsed.clear()
        self.events.append(
            Event(kind, text, figures, result, remarks, ids, names, tuple(self._details), self.now, private)
        )
        self._details, self.remarks, self._asides, self._if_harmed = [], [], [], []

    def say_step(
        self,
        kind: EventKind,
        who: str,
        run: str,
        amount: int,
        tell: Callable[[int], tuple[str, str]],
        change: str = "",
        *,
        steady: bool = True,
    ) -> None:
        """One step of a run, such as a poison's boxes. Its steps share a line until something befalls the character.

        `tell` gives the text and the result for a total. A `change` of status goes after them, and ends the run
        within a minute.
        Harm that comes at a `steady` rate says how long it took.
        """
        if not self.log:
            return
        runs, began, steps = self._runs.get(who, {}), self.now, 0
        ends, earlier = self.now + MINUTE if change else None, runs.pop(run, None)
        if earlier and (earlier.ends is None or (self.now < earlier.ends and not change)):
            del self.events[next(i for i in reversed(range(len(self.events))) if self.events[i] is earlier.line)]
            self._details[:0] = earlier.line.details
            amount, began, steps = amount + earlier.amount, earlier.began, earlier.steps
            change, ends = change or earlier.change, ends or earlier.ends
        elif kind == "recovery":
            # The harm so far keeps its own line, or it would come after its healing.
            runs = {key: each for key, each in runs.items() if each.line.kind != "harm"}
        text, result = tell(amount)
        # The first step took its time too: six boxes at one a minute take six minutes.
        lasted = (self.now - began) * (steps + 1) // max(1, steps)
        if kind == "harm" and steady and lasted >= MINUTE:
            self.remarks.append(f"over the last {span(lasted)}")
        self.say(kind, text, [who], result=(result + change).removeprefix(". "))
        self._runs[who] = ({} if change else runs) | {
            run: _Run(self.events[-1], amount, began, steps + 1, change, ends)
        }

    def state(self, who: str, *, seen: bool = False, closing: bool = False) -> Detail:
        """How a character now stands. Of a foe who is on stage or was just `seen`, players get only a word.

        A `closing` one also tells the Storyteller of a secret poison.
        """
        character = self[who]
        captor = character.captor
        held = f", held by {self[captor].name}" if captor and not self.is_hidden(captor) else ""
        text = f"{character.name}: {self.rules.standing(character)}{held}"
        plain = (name.lower() for name in ("Surrendered", "Bound") if character.condition(name) and not character.dead)
        word = ", ".join((self.rules.track.word(character), *plain))
        public = text if self.is_open(who) else f"{character.name}: {word}{held}"
        if closing and any(each.secret and each.dose for each in character.courses):
            text += ", secretly poisoned"
        return Detail(text, public if (seen or self.is_on_stage(who)) and not self.action.secret else "", who)

    def record_state(self, who: str, fate: str = "") -> None:
        """Note how a character now stands, under the last event that names them."""
        for index in range(len(self.events) - 1, -1, -1):
            event = self.events[index]
            if who in event.who or event.kind == "outcome":
                if all(detail.state_of != who for detail in event.details):
                    self._runs.clear()
                    seen = who in event.who and not event.private and not self.is_hidden(who)
                    state = self.state(who, seen=seen, closing=event.kind == "outcome")
                    state = evolve(state, text=state.text + fate, public=state.public and state.public + fate)
                    self.events[index] = evolve(event, details=(*event.details, state))
                return

    def record_change(self, who: str) -> None:
        """Record their state, unless it is as the gesture found it or last recorded it."""
        before = self._recorded.get(who) or self.world.characters.get(who)
        if before and self.rules.standing(before) != self.rules.standing(self[who]):
            self._recorded[who] = self[who]
            self.record_state(who)

    def finish(self, label: str) -> Outcome:
        for who, details in (*self._unsaid.items(), ("", self._details)):
            if details and self.events:
                # Rolls that led to no event may belong to someone whom that event's readers should not see.
                own = (at for at in reversed(range(len(self.events))) if who in self.events[at].who)
                at = next(own, 0 if who else -1)
                unsaid = tuple(Detail(detail.text) for detail in details)
                self.events[at] = evolve(self.events[at], details=self.events[at].details + unsaid)
        for who in list(self.touched):
            self.rules.settle(self, who)
            self.record_change(who)
        changes = dict(self.changes)
        changes.update((("character", who), character) for who, character in self.touched.items())
        changes[CHRONICLE] = evolve(self.chronicle, now=self.now)
        changes = {key: entity for key, entity in changes.items() if entity != self.world.get(key)}
        records = (self.events, self.tallies, self.throws, self.blows, self.landings, self.trials)
        return Outcome(label, changes, *map(tuple, records))  # type: ignore[arg-type]
