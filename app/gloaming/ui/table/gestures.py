"""What the Storyteller can do to an encounter. A drag, a menu and a key all end up in the same method."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QWidget

from gloaming.rules import acting, board, cast, gear, limits, prepare, roster, turns
from gloaming.rules.action import Action, Verb
from gloaming.rules.attacks import UNARMED
from gloaming.rules.encounter import FOES, PARTY, Place
from gloaming.rules.fields import Choice, Field
from gloaming.rules.items import WEAPONS, Item
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, Values, evolve
from gloaming.ui import drags
from gloaming.ui.desk import Desk
from gloaming.ui.table import formation
from gloaming.ui.table.spotlight import Spotlight
from gloaming.ui.table.turn_taking import TurnTaking
from gloaming.ui.widgets.prompt import Answers, Prompt

_CARGOES: tuple[drags.Cargo, ...] = ("combatants", "characters", "entries")


def cargo_of(data: QMimeData) -> drags.Cargo | None:
    return next((cargo for cargo in _CARGOES if data.hasFormat(drags.mime_type(cargo))), None)


def _template_of(play: Play, who: str) -> str:
    """Made if there is none like them yet. The character stays as they are, since they may be in a fight."""
    template = evolve(cast.blank_slate(play[who]), id="", role="template", template="")
    alike = (each.id for each in play.cast() if each.role == "template" and evolve(each, id="") == template)
    return next(alike, "") or cast.create(play, template)


class Gestures(QObject):
    added = Signal()
    encounter_made = Signal()

    def __init__(self, desk: Desk, page: QWidget) -> None:
        super().__init__(page)
        self.desk, self.page = desk, page
        self.spot = Spotlight(desk, self)
        self.turns = TurnTaking(self.spot, page)
        self.copies = 1
        """How many the next template makes."""
        self.arrive_hidden = False

    def sides(self) -> list[str]:
        return list(dict.fromkeys([PARTY, FOES, *sorted(each.side for each in self.spot.combatants)]))

    def ask(
        self, title: str, fields: Sequence[Field], gesture: Callable[[Play, Answers], object], **words: str
    ) -> None:
        Prompt(self.desk, self.page, title, fields, gesture, **words).open()

    def new_encounter(self) -> None:
        self.desk.flush_requested.emit()
        if self.desk.do("New encounter", roster.new_encounter):
            self.encounter_made.emit()

    def open_encounter(self, id: str) -> None:
        if id != self.desk.world.chronicle.encounter:
            self.desk.do(f"Open {self.desk.world.encounters[id].name}", lambda play: roster.open_encounter(play, id))

    def rename_encounter(self) -> None:
        if encounter := self.desk.world.encounter:
            self.ask(
                "Rename the encounter",
                [Field("name", "Name", "text", encounter.name)],
                lambda play, answers: roster.rename_encounter(play, encounter.id, answers.text("name")),
                button="Rename",
            )

    def delete_encounter(self) -> None:
        if encounter := self.desk.world.encounter:
            self.desk.do(f"Delete {encounter.name}", lambda play: roster.delete_encounter(play, encounter.id))

    def _join(self, play: Play, ids: Sequence[str], side: str, at: Place | None) -> list[str]:
        present = [who for who in ids if self.spot.combatant(who)]
        joined = []
        if len(present) < len(ids) or not (side or at):
            joined = roster.add(play, ids, side, self.copies)
        if joined and self.arrive_hidden:
            roster.set_hidden(play, joined, True)
        if present and side:
            roster.set_side(play, present, side)
        if at:
            board.place(play, formation.cluster(turns.opened(play), [*present, *joined], at))
        self.added.emit()
        return joined

    def add(self, ids: Sequence[str], side: str = "", at: Place | None = None) -> None:
        """Those who are already in the encounter only go to the side or the place."""
        if self.copies_named(ids):
            label = f"Add {self.copies} copies of {self.spot.names(ids)}"
            self.desk.do(label, lambda play: self._join(play, [_template_of(play, ids[0])], side, at))
        else:
            self.desk.do(f"Add {self.spot.names(ids)}", lambda play: self._join(play, ids, side, at))

    def copies_named(self, ids: Sequence[str]) -> bool:
        """A count for one named character can only mean copies. Among others, as a gang's leader, they join once."""
        return self.copies > 1 and [self.desk.world.characters[who].role for who in ids] == ["foe"]

    def make_template(self, who: str) -> None:
        self.desk.do(f"Make a template of {self.spot.names([who])}", lambda play: _template_of(play, who))

    def absent_party(self) -> list[str]:
        players = (each for each in self.desk.world.characters.values() if each.role == "player" and not each.dead)
        return [each.id for each in players if not self.spot.combatant(each.id)]

    def add_party(self) -> None:
        if ids := self.absent_party():
            self.desk.do("Add the party", lambda play: roster.add(play, ids))
        else:
            self.desk.told.emit("There is no player character left to add. Make one on the Cast page.")

    def add_throwaway(self) -> None:
        def add(play: Play, answers: Answers) -> None:
            name, pool = answers.text("name"), answers.number("pool")
            side, copies, weapon = answers.text("side"), answers.number("copies"), answers.text("weapon")
            joined = roster.add_throwaway(play, name, pool, side, copies, weapon)
            if answers.flag("hidden"):
                roster.set_hidden(play, joined, True)

        weapons = dict.fromkeys(each.name for each in self.desk.world.catalog(WEAPONS) if each.name != UNARMED)
        fields = [
            Field("name", "Name", "text"),
            Field("pool", "Pool", "number", 4),
            Field("copies", "How many", "number", 1, 1, limits.COMBATANTS),
            Field(
                "weapon", "Weapon", "entry", choices=(Choice("", "Unarmed"), *(Choice(each, each) for each in weapons))
            ),
            Field("side", "Side", "choice", FOES, choices=tuple(Choice(side, side) for side in self.sides())),
            Field("hidden", "Hidden from the players", default=self.arrive_hidden),
        ]
        self.ask(
            "Add a quick foe",
            fields,
            add,
            button="Add",
            about="They roll this pool for every action, but not for initiative.",
        )

    def ready_foes(self) -> None:
        from gloaming.ui.imports.foes import FoesDialog

        FoesDialog(self.desk, self.page, hidden=self.arrive_hidden).open()

    def remove(self, ids: Sequence[str]) -> None:
        self.desk.do(f"Remove {self.spot.names(ids)}", lambda play: roster.remove(play, ids), by_rules=True)

    def _able(self, ids: Sequence[str], *, physical: bool) -> Sequence[str]:
        """Or all of them, so that the refusal says why none is."""
        play = Play(self.desk.world)
        return [who for who in ids if not acting.hindrance(play, who, physical=physical)] or ids

    def flee(self, ids: Sequence[str]) -> None:
        ids = self._able(ids, physical=True)
        self.desk.do(f"Flee: {self.spot.names(ids)}", lambda play: roster.flee(play, ids), by_rules=True)

    def surrender(self, ids: Sequence[str]) -> None:
        ids = self._able(ids, physical=False)
        self.desk.do(f"Surrender: {self.spot.names(ids)}", lambda play: roster.surrender(play, ids), by_rules=True)

    def set_side(self, ids: Sequence[str], side: str) -> None:
        self.desk.do(f"Change side: {self.spot.names(ids)}", lambda play: roster.set_side(play, ids, side))

    def new_side(self, ids: Sequence[str]) -> None:
        def join(play: Play, answers: Answers) -> None:
            if not answers.text("side").strip():
                raise Refused("Give the side a name.")
            self._join(play, ids, answers.text("side"), None)

        if ids:
            self.ask("New side", [Field("side", "Name", "text")], join, about=f"For {self.spot.names(ids)}.")
        else:
            self.desk.told.emit("Select who is on the new side, or drag them onto this button.")

    def all_hidden(self, ids: Sequence[str]) -> bool:
        return all(each.hidden for each in self.spot.combatants if each.id in ids)

    def toggle_hidden(self, ids: Sequence[str]) -> None:
        hide = not self.all_hidden(ids)
        label = f"{'Hide' if hide else 'Reveal'} {self.spot.names(ids)}"
        self.desk.do(label, lambda play: roster.set_hidden(play, ids, hide))

    def attack(self) -> None:
        if self.spot.actor:
            self.desk.resolve(self.spot.attack(self.spot.in_sights()))
        else:
            self.desk.told.emit("Start the fight, or select who attacks.")

    def attack_with(self, values: Values) -> None:
        action = self.spot.attack(self.spot.targets())
        self.desk.resolve(evolve(action, values=action.values | values))

    def maneuver(self, field: Field) -> None:
        """With the weapon in hand, or else the first that allows it."""
        world, spot, held = self.desk.world, self.spot, self.spot.weapon()
        for weapon in [*([held.name] if held else []), *spot.weapons]:
            values: Values = {"weapon": weapon, field.key: True}
            if prepare.suggested(world, evolve(spot.attack(spot.targets()), values=values)).flag(field.key):
                self.attack_with(values)
                return
        self.desk.told.emit(f"{spot.names([spot.actor])} has no weapon for {field.label}.")

    def attack_on(self, who: str) -> None:
        others = [each for each in self.spot.around(who) if self.spot.opposes(each) and each != who]
        self.desk.resolve(self.spot.attack([who, *others]))

    def repeat(self) -> None:
        actor = self.spot.actor
        if self.spot.moved_on():
            self.attack()
        elif actor and (action := self.desk.guarded(lambda: prepare.repeat(self.desk.world, actor))):
            self.desk.perform(action)

    def act(self, verb: Verb, ids: Sequence[str]) -> None:
        """Open any verb for some combatants. They act, unless it is care or has no actor: then it is done to them."""
        most = verb.most_targets
        if not verb.actor:
            self.desk.resolve(Action(verb.key, targets=tuple(ids[:most])))
            return
        spot = self.spot
        by = spot.actor if spot.actor in ids or (spot.actor and verb.group == "care") else ids[0]
        targets: Sequence[str] = ()
        if (
            verb.key == "grapple"
            and spot.in_hold(by)
            and not (by == spot.actor and any(map(spot.opposes, spot.selected)))
        ):
            targets = spot.wrestlers(by)
        elif by == spot.actor and verb.group == "attack":
            targets = spot.in_sights()
        elif by == spot.actor:
            targets = [who for who in dict.fromkeys([*ids, *spot.selected]) if who != by]
        self.desk.resolve(
            spot.attack(targets, by) if verb.key == "attack" else Action(verb.key, by, tuple(targets[:most]))
        )

    def begin(self, verb: Verb) -> None:
        """A verb asked for by name. It is done to the selection or, if it takes no target, by them."""
        spot = self.spot
        if not verb.actor:
            self.act(verb, spot.selected)
        elif spot.actor:
            self.act(verb, spot.subjects if verb.targets == "none" else [spot.actor])
        else:
            self.desk.resolve(Action(verb.key))

    def lift(self, name: str, ids: Sequence[str]) -> None:
        having = tuple(who for who in ids if self.desk.world.characters[who].condition(name))
        self.desk.perform(Action("condition", targets=having, values={"condition": name, "remove": True}))

    def entries(self, ids: Sequence[str]) -> list[Item]:
        return list(filter(None, map(self.desk.world.entry, ids)))

    def use(self, entry_ids: Sequence[str], ids: Sequence[str]) -> None:
        """Gear is handed over, all in one step. A hazard or a condition opens the dialog."""
        entries = self.entries(entry_ids)
        if len(entries) == 1:
            self.desk.use_entry(entries[0], ids)
        elif all(self.desk.rules.kinds[entry.kind].carried for entry in entries):
            self.give(entries, ids)
        else:
            self.desk.told.emit("Hazards and conditions are resolved one at a time.")

    def give(self, entries: Sequence[Item], ids: Sequence[str]) -> None:
        label = f"Give {self.desk.rules.in_prose(entries[0]) if len(entries) == 1 else 'gear'}"
        self.desk.do(label, lambda play: [gear.give(play, who, entry) for who in ids for entry in entries])

    def move(self, places: dict[str, Place | None], *, freely: bool = False) -> None:
        """Unless `freely`, it counts as movement for whoever has the turn."""
        names = self.spot.names(list(places))
        if freely:
            self.desk.do(f"Reposition {names}", lambda play: board.place(play, places))
        elif word := self.desk.do(f"Move {names}", lambda play: board.walk(play, places), by_rules=True):
            hint = "To reposition a token without counting it, hold Shift as you drag."
            self.desk.told.emit(f"{self.spot.names([self.spot.turn])} has moved {word}. {hint}")

    def put(self, ids: Sequence[str], at: Place, *, freely: bool = False) -> None:
        if encounter := self.desk.world.encounter:
            self.move(dict(formation.cluster(encounter, ids, at)), freely=freely)

    def deploy(self, ids: Sequence[str] | None = None) -> None:
        """Put on the board those who are not on it."""
        encounter = self.desk.world.encounter
        unplaced = [each.id for each in self.spot.combatants if not each.place and (ids is None or each.id in ids)]
        if encounter and unplaced:
            label = f"Place {'everyone' if ids is None else self.spot.names(unplaced)}"
            self.desk.do(label, lambda play: board.place(play, dict(formation.deploy(encounter, unplaced))))

    def toggle_placed(self, ids: Sequence[str]) -> None:
        if all(each.place for each in self.spot.combatants if each.id in ids):
            self.move(dict.fromkeys(ids))
        else:
            self.deploy(ids)

    def set_down(self, entry: Item, at: Place, marker: str = "") -> None:
        def put(play: Play) -> None:
            if play.encounter is None:
                roster.new_encounter(play)
            board.put_marker(play, entry, at, marker)

        self.desk.do(f"{'Move' if marker else 'Set down'} {entry.name}", put)

    def clear_marker(self, marker: str) -> None:
        self.desk.do("Take a hazard off the board", lambda play: board.clear_marker(play, marker))

    def set_off(self, entry: Item, at: Place, marker: str = "") -> None:
        self.desk.resolve(board.triggered(self.desk.world, entry, at, marker))
