"""An action in the making: the Storyteller's choices and dice, and all that follows from them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from gloaming.campaign.rewind import Recipe
from gloaming.rules import prepare, shared_lines, specialties
from gloaming.rules.action import Action, Modifier
from gloaming.rules.blows import Landing
from gloaming.rules.dice import Dice, Die, Faces, LoadedDice, Roll, Throw, ThrowKey, Typed
from gloaming.rules.events import Tally
from gloaming.rules.fields import Field
from gloaming.rules.items import WEAPONS, Item
from gloaming.rules.odds import Odds, odds_of, rehearse
from gloaming.rules.play import Outcome, Play
from gloaming.rules.prepare import Offer
from gloaming.rules.resolve import resolve, verb_of
from gloaming.rules.risks import Risk, risks
from gloaming.rules.ruleset import Band
from gloaming.rules.trials import SPECIALTY
from gloaming.rules.values import Refused, Value, Values, evolve, without
from gloaming.rules.world import World
from gloaming.ui.results import Resolved

_PLACES = {"senses": -1, "threshold": 1, "damage": 2}


class _Unrolled(LoadedDice):
    """The typed throws, and no hits for the rest: enough to see which throws are still called for."""

    def __init__(self, typed: Mapping[ThrowKey, Typed]) -> None:
        super().__init__()
        self.typed = typed

    def result(self, die: Die, roll: Roll, key: ThrowKey) -> tuple[int, Faces]:
        if key in self.typed:
            return Dice.result(self, die, roll, key)
        # A failure would bring tests that are unlikely ever to be made.
        return (
            (min(roll.needed, max(die.chances(roll))), ()) if roll.name == "healing" else super().result(die, roll, key)
        )


class Draft:
    """Change it through its methods, then call `work_out`."""

    def __init__(self, world: World, action: Action, earlier: Resolved | None = None) -> None:
        self.world = world
        self.verb = verb_of(world, action)
        self.passes_time = action.do == "wait"
        self.begin(action, earlier)

    def begin(self, action: Action, earlier: Resolved | None = None) -> None:
        """Start afresh with an action of the same verb or, to correct one, from its `earlier` choices and dice."""
        self.correcting = earlier is not None
        self.chosen = earlier.chosen if earlier else prepare.recall(self.world, prepare.triage(self.world, action))
        """Only what the Storyteller chose, so that suggestions can follow each change."""
        self.seed = earlier.seed if earlier else None
        """None until the dice are rolled."""
        self.typed = dict(earlier.typed) if earlier else {}
        self.victim = earlier.victim if earlier else ""
        """Whose tallies and odds are on show."""
        self.attacker = ""
        """Likewise, when several attack together."""
        self.singly = False
        """Whether a line that is added or switched is for the picked victim alone."""
        self.work_out()

    def work_out(self) -> None:
        self.action = shared_lines.spread(prepare.suggested(self.world, self.chosen))
        self.offers = prepare.offers(self.world, self.action)
        self.risks: list[Risk] = []
        self.rehearsal: Play | None = None
        self._odds: dict[tuple[str, str], Odds | None] = {}
        # Playing the action itself, next, gives the reason for any refusal.
        with suppress(Refused):
            if not self.passes_time:
                self.rehearsal = rehearse(self.world, evolve(self.action, edited={}))
            if self.takes_time:
                self.risks = risks(self.world, self.action)
        if self.rehearsal and (specialty := specialties.in_play(self.rehearsal)):
            idle = specialties.for_other_weapons(self.world.ruleset, specialty, self.entry(self.verb.entry_field))
            own = Offer(evolve(SPECIALTY, main=not idle), specialties.labelled(SPECIALTY.label, specialty))
            self.offers = [own if each.field.key == SPECIALTY.key else each for each in self.offers]
        self.throw_dice()

    @property
    def resolved(self) -> Resolved:
        return Resolved(self.chosen, self.seed, dict(self.typed))

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.action, self.seed, dict(self.typed))

    @property
    def takes_time(self) -> bool:
        """It is a wait, or care that moves the clock."""
        later = self.rehearsal is not None and self.rehearsal.now > self.world.now
        return self.passes_time or (self.verb.group == "care" and later)

    @property
    def called_for(self) -> Roll | None:
        """A test in an action that names nobody, such as one due at the next turn. A player character's is first."""
        throws = self.rehearsal.throws if self.rehearsal and not (self.verb.actor or self.action.targets) else []
        tests = [each.roll for each in throws if each.roll.who and each.roll.needed]
        return min(tests, key=lambda roll: not self.is_player(roll.who), default=None)

    def remoteness(self, *people: str) -> int:
        """Sorts what happens over a stretch of time: first to a patient, then to the player characters."""
        patients = () if self.passes_time else self.action.targets
        return 0 if any(who in patients for who in people) else 1 if any(map(self.is_player, people)) else 2

    def leaves_digits_to_dice(self, field: Field) -> bool:
        """Whether a number can stay as it is, so that a digit typed on opening is a throw."""
        if field.type not in ("number", "length", "duration") or self.verb.group == "table":
            return False
        known = self.chosen.values if self.verb.group == "hazard" else self.values()
        lacking = field.main and field.type == "length" and field.key not in known
        return not lacking and bool(self.outcome and self.outcome.throws)

    def throw_dice(self) -> None:
        """All that is needed after a roll, a typed throw or an edited result."""
        self.action = evolve(self.action, edited=self.chosen.edited)
        dice = _Unrolled(self.typed) if self.seed is None else Dice(self.seed, self.typed)
        self.problem = ""
        self.outcome: Outcome | None = None
        """With no hits for any throw still to be made. It may be applied only when `ready`."""
        try:
            self.outcome = resolve(self.world, self.action, dice)
        except Refused as reason:
            if self.rehearsal and (self.chosen.edited or self.typed):
                self._take_back()
            self.problem = str(reason)
        self.ready = self.outcome is not None and not any(map(self.is_pending, self.outcome.throws))
        if self.victim not in self.action.targets and not (self.outcome and self.victim in self.outcome.characters()):
            self.victim = next(iter(self.action.targets), roll.who if (roll := self.called_for) else "")
        if self.attacker not in self.attackers:
            self.attacker = self.action.by

    def _take_back(self) -> None:
        """The controls for edits and typed throws go with the result, so a refused one could never be cleared."""
        if self.chosen.edited:
            self.chosen = evolve(self.chosen, edited={})
        else:
            self.typed.popitem()
        self.throw_dice()

    def is_pending(self, throw: Throw) -> bool:
        return self.seed is None and self.is_random(throw)

    def is_random(self, throw: Throw) -> bool:
        """Whether it is for Gloaming to roll, and could go more than one way."""
        return throw.key not in self.typed and len(self.world.ruleset.die.chances(throw.roll)) > 1

    def aimed_at(self, throw: Throw) -> str:
        """Which of several targets an attacker's throw is against."""
        blows = self.outcome.blows if self.outcome and (self.several or self.bystanders) and self.verb.actor else ()
        return next((blow.victim for blow in blows if blow.strike is throw.roll), "")

    @property
    def bystanders(self) -> list[str]:
        """Those whom an attack catches besides its targets."""
        blows = self.rehearsal.blows if self.rehearsal and self.verb.group == "attack" else ()
        meant = {*self.action.targets, *self.attackers}
        return list(dict.fromkeys(each.victim for each in blows if each.victim not in meant))

    def goes_unnamed(self, who: str) -> bool:
        """The title already names a hazard's only victim."""
        return self.verb.group == "hazard" and not self.verb.actor and self.action.targets == (who,)

    @property
    def has_random_throws(self) -> bool:
        return self.outcome is not None and any(map(self.is_random, self.outcome.throws))

    @property
    def attackers(self) -> list[str]:
        return list(dict.fromkeys((self.action.by, *self.action.names("with"))))

    @property
    def several(self) -> bool:
        return len(self.action.targets) > 1

    @property
    def wants_target(self) -> bool:
        """Nobody is chosen, and the action needs someone or is aimed better with them."""
        verb = self.verb
        if self.action.targets or verb.targets == "none":
            return False
        aimed = verb.group == "attack" and any(each.key == "distance" for each in verb.fields)
        return verb.targets in ("one", "many") or aimed or (verb.group in ("attack", "hazard") and not self.outcome)

    def name(self, who: str) -> str:
        character = self.world.characters.get(who)
        return character.name if character else ""

    def is_player(self, who: str) -> bool:
        return who in self.world.characters and self.world.characters[who].role == "player"

    def is_standing(self, who: str) -> bool:
        character = self.world.characters.get(who)
        return character is None or not self.world.ruleset.track.down(character)

    def odds(self) -> Odds | None:
        """None when no dice are thrown, since the result is then on show already."""
        if not (self.outcome and self.outcome.throws):
            return None
        picked = self.victim, self.attacker
        if self.rehearsal and picked not in self._odds:
            # A hit can be refused where a miss is not, as when a blade's poison has left the catalog.
            with suppress(Refused):
                self._odds[picked] = odds_of(self.rehearsal, *picked)
        return self._odds.get(picked)

    def tallies(self) -> list[Tally]:
        """Those that bear on the picked victim and attacker, and then those of any rolls that followed."""
        found = {each.key: each for source in (self.rehearsal, self.outcome) if source for each in source.tallies}
        action, picked = self.action.at(self.victim), {self.victim, self.attacker} - {""}
        others = {*action.targets, *self.attackers} - picked - {""}
        # An action that passes time can set off anyone's rolls, so only those who take part get a column.
        # A medic who is only suggested waits until a patient is picked, to leave a wait's story its room.
        asked = action if picked else self.chosen
        named = {asked.text(each.key) for each in self.verb.fields if each.type == "character"}
        named |= {*picked, *action.names("helpers")}
        shown = [
            each
            for each in found.values()
            if (each.who in named or each.against in picked) and others.isdisjoint((each.who, each.against))
        ]
        foreseen = {each.key for each in self.rehearsal.tallies} if self.rehearsal else set()
        resisting = {self.victim, *(each.against for each in shown)}

        def place(tally: Tally) -> tuple[bool, int]:
            """As it is told: the attempt, what it needs, the damage, and what resists."""
            return tally.key not in foreseen, _PLACES.get(tally.name, 3 if tally.who in resisting else 0)

        return sorted(shown, key=place)

    def taken(self) -> dict[str, str]:
        return prepare.taken(self.world, self.outcome) if self.outcome and self.ready else {}

    def landings(self) -> dict[str, Landing]:
        """Each victim's first, which is the one that an edit sets. A weapon's venom lands after it."""
        first: dict[str, Landing] = {}
        for each in self.outcome.landings if self.outcome and self.ready else ():
            first.setdefault(each.victim, each)
        return first

    def refusal(self, key: str, who: str = "") -> str:
        """Why a switch cannot be turned on, for everyone or for one victim."""
        if self.outcome is None or self.passes_time:
            return ""
        return prepare.refusal(self.world, evolve(self.action, targets=(who,)) if who else self.action, key)

    def values(self, who: str = "") -> Values:
        """As they bear on one victim, or on all."""
        who = who or ("" if self.several else next(iter(self.action.targets), ""))
        values, measured = self.action.at(who).values, self.on_board(who)
        return values if measured is None else {"distance": measured} | values

    def shared(self, field: Field) -> list[Value | None]:
        """The values that a field has among the targets, each once."""
        targets = self.action.targets if field.per_target and self.several else ("",)
        return list(dict.fromkeys(self.values(who).get(field.key, field.default) or None for who in targets))

    def on_board(self, who: str) -> float | None:
        return self.world.encounter.distance(self.action.by, who) if self.world.encounter else None

    def entry(self, field: Field | None) -> Item | None:
        try:
            return Play(self.world).find(self.action.text(field.key), field.kinds, self.action.by) if field else None
        except Refused:
            return None

    def bands(self) -> list[Band]:
        entry, actor = self.entry(self.verb.entry_field), self.world.characters.get(self.action.by)
        if entry and entry.kind == "explosive" and not self.verb.actor:
            bands = self.world.ruleset.blast_bands(entry)
            return [Band(f"Damage {label}" if label[0].isdigit() else label, reach) for label, reach in bands]
        carries = entry is not None and entry.kind in (*WEAPONS, "explosive")
        thrown = self.action.flag("thrown")
        return self.world.ruleset.range_bands(actor, entry, thrown) if entry and actor and carries else []

    @property
    def moves_up(self) -> bool:
        """Whether the actor is out of reach now, and will be within it for the blow."""
        moves = (each.field.key for each in self.offers if each.field.key in ("close_in", "charge"))
        return self.outcome is not None and any(map(self.action.flag, moves))

    def set_value(self, field: Field, value: Value | None, who: str = "") -> None:
        """For one victim, or for all. None goes back to what is suggested."""
        chosen, new = self.chosen, {} if value is None else {field.key: value}
        if who:
            own = without(chosen.each.get(who, {}), field.key) | new
            self.chosen, self.victim = evolve(chosen, each=chosen.each | {who: own}), who
        else:
            each = {target: without(own, field.key) for target, own in chosen.each.items()}
            self.chosen = evolve(chosen, values=without(chosen.values, field.key) | new, each=each)
            if self.verb.entry_field and field.key == self.verb.entry_field.key:
                self._follow_entry(chosen, field.key)

    def _staying(self, how: str) -> list[str]:
        return [each.key for each in self.verb.fields if each.stays == how]

    def _follow_entry(self, before: Action, key: str) -> None:
        """A new weapon or hazard brings its own suggestions, and leaves behind what went with the last one."""
        old, new = (
            prepare.suggested(self.world, evolve(each, values={k: v for k, v in each.values.items() if k == key}))
            for each in (before, self.chosen)
        )
        differing = (k for k, v in new.values.items() if old.values.get(k, v) != v)
        stale = {*self._staying("with_weapon"), *differing} - {key}
        self.chosen = evolve(self.chosen, values=without(self.chosen.values, *stale), edited={})

    def set_actor(self, who: str) -> None:
        """The last actor's weapon and distance go with them."""
        if who != self.chosen.by:
            stale = (*self._staying("with_weapon"), "distance") if self.chosen.by else ()
            action = evolve(self.chosen, by=who, values=without(self.chosen.values, *stale), edited={})
            self.chosen = prepare.recall(self.world, action)

    def set_targets(self, targets: Sequence[str]) -> None:
        chosen = self.chosen
        values, each = chosen.values, dict(chosen.each)
        if chosen.by and chosen.targets and set(chosen.targets).isdisjoint(targets):
            values = without(values, *self._staying("with_target"), "distance")
        elif chosen.targets and "distance" in values:
            for who in set(targets) - set(chosen.targets):
                if (measured := self.on_board(who)) is not None:
                    each[who] = {"distance": measured} | each.get(who, {})
        elif chosen.targets and not chosen.by and (shown := self.values(self.victim).get("distance")) is not None:
            # The middle of a blast is the least likely place for a bystander.
            each |= {who: {"distance": shown} for who in targets if who not in chosen.targets and who not in each}
        if len(chosen.targets) > 1 and tuple(targets[: len(chosen.targets)]) != chosen.targets:
            # An attacker's throws are told apart by their order, which no longer matches the targets.
            self.typed = {key: hits for key, hits in self.typed.items() if key[0] not in self.attackers}
        edited = {who: result for who, result in chosen.edited.items() if who in targets}
        self.chosen = evolve(chosen, targets=tuple(targets), values=values, each=each, edited=edited)

    def forget_the_gone(self) -> None:
        """An undo behind the dialog can take characters away."""
        chosen, cast = self.chosen, self.world.characters
        targets = tuple(who for who in chosen.targets if who in cast)
        self.chosen = evolve(chosen, by=chosen.by if chosen.by in cast else "", targets=targets)

    @property
    def shares_lines(self) -> bool:
        return self.several or len(self.attackers) > 1

    def _reach(self, tally: Tally) -> str:
        return tally.key if self.singly and self.shares_lines else shared_lines.shared_key(self.action, tally)

    def switch(self, tally: Tally, label: str, on: bool, reach: str = "") -> None:
        reach, off = reach or self._reach(tally), []
        changed = set(shared_lines.tally_keys(self.action, reach))
        for key, other in self.chosen.off:
            keys = shared_lines.tally_keys(self.action, key)
            if other != label or changed.isdisjoint(keys):
                off.append((key, other))
            else:
                off += [(each, other) for each in keys if each not in changed]
        self.chosen = evolve(self.chosen, off=tuple(off if on else [*off, (reach, label)]))

    def add_line(self, tally: Tally, line: Modifier) -> None:
        self.chosen = evolve(self.chosen, added=(*self.chosen.added, (self._reach(tally), line)))

    def remove_line(self, tally: Tally, line: Modifier) -> None:
        """It goes from all who were given it."""
        key = tally.key if (tally.key, line) in self.chosen.added else shared_lines.shared_key(self.action, tally)
        self.switch(tally, line[0], True, key)
        self.chosen = evolve(self.chosen, added=tuple(each for each in self.chosen.added if each != (key, line)))

    def edit(self, who: str, result: tuple[int, str] | None) -> None:
        others = {victim: each for victim, each in self.chosen.edited.items() if victim != who}
        self.chosen = evolve(self.chosen, edited=others | ({who: result} if result else {}))

    def set_secret(self, secret: bool) -> None:
        self.chosen = evolve(self.chosen, secret=secret)

    def type_hits(self, key: ThrowKey, hits: Typed | None) -> None:
        others = {each: typed for each, typed in self.typed.items() if each != key}
        self.typed = others if hits is None else others | {key: hits}

    def roll(self) -> None:
        """Typed throws stand, since those dice are on the table. A result set by hand does not."""
        self.seed = Dice().seed
        self.chosen = evolve(self.chosen, edited={})
