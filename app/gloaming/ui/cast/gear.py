"""What a character carries, and the picker that opens beside it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QWidget

from gloaming.rules import chronicle, describe, gear, prepare, supplies
from gloaming.rules.character import Character
from gloaming.rules.fields import Field, checked_name
from gloaming.rules.items import WEAPONS, Item
from gloaming.rules.kinds import EQUIPMENT
from gloaming.rules.likeness import gear_like
from gloaming.rules.play import Play
from gloaming.rules.values import evolve
from gloaming.ui import drags
from gloaming.ui.cast.listing import receive
from gloaming.ui.cast.parts import DropZone, Line, Stock, heading, popup
from gloaming.ui.cast.subject import Subject
from gloaming.ui.catalogs.cells import Cells
from gloaming.ui.catalogs.editor import EntryDialog
from gloaming.ui.catalogs.model import CatalogModel
from gloaming.ui.catalogs.views import Rows, SearchField, combo
from gloaming.ui.widgets.basics import Button, Label, column, row, rule
from gloaming.ui.widgets.matching import searchable
from gloaming.ui.widgets.prompt import Answers, Prompt


def gear_summary(play: Play, who: str, item: Item) -> str:
    rules = play.rules
    parts = [rules.weapon_summary(play, who, item) if item.kind in WEAPONS else rules.kinds[item.kind].summary(item)]
    if item.kind == EQUIPMENT.key and not any(parts):
        parts = ["no numbers"]
    if (carried := supplies.number_carried(item)) is not None:
        parts.insert(0, f"×{carried}")
    if any(effect.kind == "venom" for effect in item.effects):
        parts.append("poisoned")
    if item.kind in WEAPONS:
        silencer = "silenced" if rules.is_silenced(item) else "silencer worn out" if item.flag("silencer") else ""
        parts += item.text("material"), silencer
    return " · ".join(filter(None, (*parts, "worn" if item.worn else "", "dropped" if item.dropped else "")))


class Gear(QWidget):
    picker_requested = Signal()

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._lines = Stock(column(spacing=0), self._line)
        zone = DropZone("Drop gear here, or click to choose")
        zone.clicked.connect(self.picker_requested)
        title = heading("Gear", "Add gear", self.picker_requested.emit)
        self.setLayout(column(column(title, self._lines.layout, spacing=0), zone, spacing=4))
        self.setAcceptDrops(True)

    def show_character(self, character: Character) -> None:
        play = Play(self._subject.desk.world)
        for line, item in self._lines.paired(character.gear):
            line.key = item.name
            why = [item.name, *describe.explain(play.rules, item)]
            line.show_text(item.name, gear_summary(play, character.id, item), why, ink="muted")

    def _line(self) -> Line:
        line = Line()
        line.clicked.connect(lambda: self._menu(line))
        line.removed.connect(lambda: self._change("Remove", line.key, None))
        line.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        line.customContextMenuRequested.connect(lambda where: self._menu(line, where))
        return line

    def _change(self, verb: str, name: str, item: Item | None) -> None:
        self._subject.do(f"{verb} {name}", partial(gear.change, name=name, item=item))

    def _menu(self, line: Line, where: QPoint | None = None) -> None:
        subject, desk, name = self._subject, self._subject.desk, line.key
        item = subject.character.item(name)
        if item is None:
            return
        choices: dict[str, Callable[[], object]] = {}
        for action in prepare.item_actions(desk.world, subject.id, item):
            label = "Attack with it" if action.do == "attack" else desk.rules.verbs[action.do].label
            choices[f"{label}…"] = partial(subject.resolve, action)
        if item.kind == "armor":
            label = "Take off" if item.worn else "Wear"
            choices[label] = partial(self._change, label, name, evolve(item, worn=not item.worn))
        if item.dropped:
            choices["Pick up"] = partial(self._change, "Pick up", name, evolve(item, dropped=False))
        if item.fired:
            choices["Fill its ammunition"] = partial(self._change, "Fill", name, evolve(item, fired=0, reloading=0))
        if item.silenced:
            choices["Fit a new silencer"] = partial(self._change, "Silence", name, evolve(item, silenced=0))
        if item.kind not in ("armor", "explosive", "ranged"):
            choices["Number carried…"] = partial(self._count, item)
        choices["Edit…"] = partial(self._edit, item)
        if desk.world.entry(item.id):
            choices["Refresh from the catalog"] = partial(
                subject.do, f"Refresh {name}", partial(gear.refresh, name=name)
            )
            choices["Show in the catalog"] = partial(desk.entry_requested.emit, item.id)
        choices["Save to my catalog"] = partial(self._keep, item)
        choices["Remove"] = partial(self._change, "Remove", name, None)
        popup(line, choices, where)

    def _count(self, item: Item) -> None:
        who, carried = self._subject.id, supplies.number_carried(item)

        def save(play: Play, got: Answers) -> None:
            gear.change(play, who, item.name, supplies.counted(item, got.number("number")))

        fields = [Field("number", "Number carried", "number", 1 if carried is None else carried, high=supplies.MOST)]
        Prompt(self._subject.desk, self, f"Count {item.name}", fields, save, button="Save").open()

    def _edit(self, item: Item) -> None:
        who, desk = self._subject.id, self._subject.desk
        kinds = [each for each in desk.rules.kinds.values() if each.carried and item.kind == EQUIPMENT.key]

        def keep(play: Play, new: Item) -> None:
            # As another kind of thing, it is no longer a copy of its entry.
            gear.change(play, who, item.name, new if new.kind == item.kind else evolve(new, id=""))

        EntryDialog(desk, item, self, keep=keep, kinds=kinds).open()

    def _keep(self, item: Item) -> None:
        """From then on the carried one remembers the new entry."""

        def keep(play: Play, who: str) -> None:
            entry = chronicle.save_entry(play, evolve(supplies.counted(item, None), id=""))
            gear.change(play, who, item.name, evolve(item, id=entry))

        self._subject.do(f"Save {item.name} to the catalog", keep)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(drags.mime_type("entries")))

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        receive(self._subject.desk, drags.unpack(event.mimeData(), "entries"), [self._subject.id], carry=True)


class GearPicker(QFrame):
    dismissed = Signal()

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject, kinds = subject, subject.desk.rules.kinds.values()
        self._model = CatalogModel(subject.desk, brief=True)
        self._rows = Rows(self._model, "Gear to choose from", 10)
        self._rows.setItemDelegate(Cells(self._model))
        self._rows.horizontalHeader().hide()
        self._rows.horizontalHeader().setStretchLastSection(False)
        self._rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._rows.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._rows.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self._rows.doubleClicked.connect(self._add)
        self._rows.entered_key.connect(self._add)
        self.search = SearchField(self._rows, "Search gear", "Search", clears=False)
        self.search.textChanged.connect(self._narrow)
        self._kind = combo("Kind of gear")
        self._kind.addItem("All gear", [kind.key for kind in kinds if kind.carried])
        for kind in kinds:
            self._kind.addItem(kind.plural, [kind.key])
        self._kind.currentIndexChanged.connect(self.load)
        close = Button("Close", self.dismissed.emit, key="Esc", role="quiet")
        self._hint, self._take = Label("Or drag it onto the sheet.", "muted"), Button("Add", self._add, key="Enter")
        self._plain = Button("Add as plain equipment", self._add_plain, key="Shift+Enter")
        self._plain.setShortcut("Shift+Return")
        foot = row(self._hint, None, self._take, self._plain)
        top = row(Label("From the catalogs", "heading"), None, close)
        self.setLayout(
            row(rule(vertical=True), column(top, row(self.search, self._kind), self._rows, foot, margin=12), spacing=0)
        )
        self.setProperty("role", "ground")
        self.setFixedWidth(370)
        self.setAcceptDrops(True)

    def load(self) -> None:
        self._model.load(self._kind.currentData())
        self._choose_first()

    def _narrow(self) -> None:
        self._model.narrow(self.search.text())
        self._choose_first()

    def _choose_first(self) -> None:
        self._rows.choose(self._model.likeliest())
        unknown = self._model.guessing
        self._hint.setVisible(not unknown)
        self._take.setVisible(not unknown or bool(self._model.entries or self._unlisted()))
        self._plain.setVisible(unknown)
        self._rows.empty_text = "" if self._model.entries else self._advice()

    def _unlisted(self) -> Item | None:
        """A weapon that the rules can make though no catalog has it, as a taser."""
        like = gear_like(self._subject.desk.world, self.search.text().strip()) if self._model.guessing else None
        return like if like and not like.id else None

    def _advice(self) -> str:
        """A name that is not in this list may be in another, as lightning is among the hazards."""
        if made := self._unlisted():
            return f"It can be added as a weapon, with the {made.name}'s Damage."
        desk, words = self._subject.desk, searchable(self.search.text()).split()
        others = desk.world.catalog(desk.rules.kinds.keys() - set(self._kind.currentData())) if words else []
        named = (each for each in others if all(f" {word}" in f" {searchable(each.name)}" for word in words))
        if found := min(named, key=lambda each: (len(each.name), each.name), default=None):
            return f"Not here, but {found.name} is under {desk.rules.kinds[found.kind].plural}, in the list above."
        return "Nothing matches. Try another word, or carry it as plain equipment, with no numbers."

    def _add(self) -> None:
        entries, typed = [self._model.entries[index] for index in self._rows.chosen_rows()], self.search.text().strip()
        like = gear_like(self._subject.desk.world, typed) if self._model.guessing else None
        if like and (entries == [like] or not like.id) and like.kind in (*WEAPONS, "armor"):
            # A crowbar has a Club's numbers, and is still a crowbar.
            own = evolve(like, name=typed[0].upper() + typed[1:])
            self._subject.do(f"Give {own.name}", lambda play, who: gear.give(play, who, own))
        elif entries:
            receive(self._subject.desk, [each.id for each in entries], [self._subject.id], carry=True, tell=False)
        if entries:
            self.search.begin()

    def _add_plain(self) -> None:
        name = self.search.text().strip()
        self._subject.do(
            f"Give {name}", lambda play, who: gear.give(play, who, Item(checked_name(name), EQUIPMENT.key))
        )
        self.search.begin()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismissed.emit()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Takes the drag so that the sheet beneath does not: letting go here changes nothing."""
        event.accept()
