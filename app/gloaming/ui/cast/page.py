"""The Cast page: the list at the left, and the sheet of whoever is chosen."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QAbstractItemView, QStackedWidget, QWidget

from gloaming.campaign import Notice
from gloaming.rules import cast, roster
from gloaming.rules.action import VERB_GROUPS, Action
from gloaming.rules.character import Character, Role
from gloaming.rules.play import Play
from gloaming.rules.values import evolve
from gloaming.ui.cast.listing import CastList, names_of
from gloaming.ui.cast.parts import Choices, popup
from gloaming.ui.cast.pools import POOL
from gloaming.ui.cast.sheet import Sheet
from gloaming.ui.cast.subject import Subject
from gloaming.ui.catalogs.model import natural
from gloaming.ui.catalogs.views import SearchField, order_tabs
from gloaming.ui.desk import Desk
from gloaming.ui.page import Command, Page
from gloaming.ui.widgets.basics import Button, Label, column, frame, row, rule

_ROLES: tuple[Role, ...] = ("player", "foe", "template")
_EMPTY = "Nobody is in the cast yet. Make a character with New, paste a stat block, or take some ready foes."


class CastPage(Page):
    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        super().__init__(desk, parent)
        self.subject = Subject(desk, self)
        self._successor = ""
        """Whose sheet opens when the one on show is deleted."""
        self.list = CastList(desk, "Cast")
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._filter = SearchField(self.list, "Filter the cast", "Filter")
        self._new = _menu_button("New", lambda: popup(self._new, self._new_choices()))
        paste = Button("Paste stat block", partial(desk.import_requested.emit, None))
        buttons = column(row(self._new, paste, spacing=6), Button("Ready foes", self._ready_foes), spacing=6)
        left = frame("", column(self._filter, self.list, buttons, margin=12, spacing=6))
        left.setFixedWidth(self.fontMetrics().height() * 15)
        empty = Label(_EMPTY, "muted", wrap=True)
        empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedWidget()
        self._stack.addWidget(empty)
        self.setLayout(row(frame("panel", row(left, rule(vertical=True), self._stack, spacing=0))))
        self.setFocusProxy(self.list)

        self.subject.changed.connect(self._show)
        self.list.chosen.connect(self.subject.open)
        self.list.delete_key.connect(lambda: self._delete(self.list.ids()))
        self.list.entered_key.connect(self._open_first)
        self.list.customContextMenuRequested.connect(self._list_menu)
        self._filter.textChanged.connect(self._narrow)

    @cached_property
    def sheet(self) -> Sheet:
        """Most of the page's widgets. Ctrl+K wants only the commands, and does not wait for it."""
        self._act = _menu_button("Actions", self._drop_verbs)
        self._more: Button = _menu_button("Sheet", lambda: popup(self._more, self._choices([self.subject.id])))
        sheet = Sheet(self.subject, self._stack, self._act, self._more)
        self._stack.addWidget(sheet)
        return sheet

    def prepare(self) -> Iterator[None]:
        self.sheet.ensurePolished()
        yield
        yield from super().prepare()

    def commands(self) -> list[Command]:
        def of_sheet(label: str, run: Callable[[], object], *keys: str) -> Command:
            return Command("Cast", label, run, keys, enabled=lambda: self.subject.exists)

        def of_chosen(label: str, run: Callable[[list[str]], object], *keys: str) -> Command:
            return of_sheet(label, lambda: run(self.list.ids() or [self.subject.id]), *keys)

        return [
            Command("Cast", "New player character", partial(self._create, "player"), ("Ctrl+Shift+N",)),
            Command("Cast", "New named character", partial(self._create, "foe")),
            Command("Cast", "New template", partial(self._create, "template")),
            Command("Cast", "Filter the cast", self._filter.begin, ("Ctrl+F",)),
            of_sheet("Rename the character", self._rename, "F2"),
            of_sheet("Add gear…", lambda: self.sheet.open_picker(), "Ctrl+G"),
            of_sheet("Actions for the character…", self._drop_verbs, "Ctrl+Shift+A"),
            of_chosen("Add to the encounter", self._enlist, "Ctrl+Return"),
            of_chosen("Duplicate the character", self._duplicate, "Ctrl+D"),
            of_chosen("Delete the character", self._delete),
            of_chosen("Print the sheet…", self._print, "Ctrl+P"),
            of_chosen("Save the sheet as PDF…", self._save_pdf, "Ctrl+Shift+P"),
        ]

    def refresh(self, notice: Notice | None) -> None:
        self.list.cast.follow(notice)
        if self.sheet.picker and self.sheet.picker.isVisible() and (notice is None or notice.ids("homebrew")):
            self.sheet.picker.load()
        new = [who for who in notice.ids("character") if notice.before["character", who] is None] if notice else []
        if arrived := [each for each in map(self.desk.world.characters.get, new) if each and each.role != "extra"]:
            # Just made, imported, or brought back by Undo.
            self._turn_to(min(arrived, key=lambda each: natural(each.name)).id)
        elif self.subject.exists:
            self._show()
        else:
            known = self.desk.world.characters
            successor = self._successor if self._successor in known else self.list.cast.first()
            self._turn_to(successor or next(iter(known), ""))

    def show_character(self, id: str) -> None:
        self.catch_up()
        if id in self.desk.world.characters and not (id == self.subject.id and self.list.ids() == [id]):
            self._turn_to(id)

    def hideEvent(self, event: QHideEvent) -> None:
        self.subject.flush()
        super().hideEvent(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        order_tabs(self)
        if self.subject.exists:
            # The name follows the buttons beside it, so that Tab leads from it to the next thing to type.
            self.setTabOrder(self._more, self.sheet.name)
        return super().focusNextPrevChild(next)

    def _turn_to(self, who: str) -> None:
        if who and self.list.cast.row_of(who) is None:
            self._filter.clear()
        self.list.select(who)
        self.subject.open(who)

    def _show(self) -> None:
        if self.subject.exists:
            self.sheet.show_character(self.subject.character)
            self._act.setEnabled(self.subject.character.role != "template")
        self._stack.setCurrentIndex(int(self.subject.exists))

    def _narrow(self, text: str) -> None:
        self.list.empty_text = "Nobody matches." if text else ""
        self.list.cast.narrow(text)

    def _open_first(self) -> None:
        if not self.list.ids() and (who := self.list.cast.first()):
            self._turn_to(who)

    def _new_choices(self) -> Choices:
        return {cast.ROLES[role]: partial(self._create, role) for role in _ROLES}

    def _list_menu(self, where: QPoint) -> None:
        ids = self.list.ids()
        popup(self.list.viewport(), self._choices(ids) if ids else {"New": self._new_choices()}, where)

    def _choices(self, ids: list[str]) -> Choices:
        subject, world = self.subject, self.desk.world
        chosen = [world.characters[who] for who in ids]
        roles = [role for role in _ROLES if any(each.role != role for each in chosen)]
        choices: dict[str, Callable[[], object] | Choices] = {
            "Add to the encounter": partial(self._enlist, ids),
            "Duplicate": partial(self._duplicate, ids),
            "Change to": {cast.ROLES[role]: partial(self._recast, ids, role) for role in roles},
        }
        if ids == [subject.id]:
            one = chosen[0]
            if one.role == "template":
                choices["Make a named copy"] = partial(self._make, f"Copy {one.name}", partial(_named_copy, who=one.id))
            if one.template in world.characters:
                choices["Refresh from the template"] = partial(subject.do, f"Refresh {one.name}", cast.refresh)
                choices["Open the template"] = partial(self.show_character, one.template)
            choices["Use one pool for everything…"] = partial(self.sheet.derived.ask, POOL.key)
        choices["Print…"] = partial(self._print, ids)
        choices["Save as PDF…"] = partial(self._save_pdf, ids)
        choices["Delete"] = partial(self._delete, ids)
        return choices

    def _drop_verbs(self) -> None:
        """Every verb that this character can do, or have done to them."""
        who = self.subject.id
        groups: dict[str, dict[str, Callable[[], object]]] = {label: {} for label in VERB_GROUPS.values()}
        for verb in self.desk.rules.verbs.values():
            group = groups[VERB_GROUPS[verb.group]]
            if verb.actor:
                group[f"{verb.label}…"] = partial(self.subject.resolve, Action(verb.key, by=who))
            if verb.targets != "none" and (not verb.actor or verb.group == "care"):
                label = f"{verb.label}, by someone else…" if verb.actor else f"{verb.label}…"
                group[label] = partial(self.subject.resolve, Action(verb.key, targets=(who,)))
        popup(self._act, groups)

    def _names(self, ids: list[str]) -> str:
        return names_of(self.desk.world, ids)

    def _do(self, label: str, gesture: Callable[[Play], object]) -> bool:
        self.subject.flush()
        return bool(self.desk.do(label, lambda play: [gesture(play)]))

    def _create(self, role: Role) -> None:
        def create(play: Play) -> str:
            name = cast.unused_name("New template" if role == "template" else "New character", _names_in(play))
            return cast.create(play, Character("", name, role))

        self._make(f"New {cast.ROLES[role].lower()}", create)

    def _make(self, label: str, gesture: Callable[[Play], str]) -> None:
        self.subject.flush()
        if who := self.desk.do(label, gesture):
            self.show_character(who)
            self._rename()

    def _rename(self) -> None:
        self.sheet.rename()

    def _duplicate(self, ids: list[str]) -> None:
        self._do(f"Duplicate {self._names(ids)}", lambda play: [cast.duplicate(play, who) for who in ids])

    def _recast(self, ids: list[str], role: Role) -> None:
        def recast(play: Play) -> None:
            for who in ids:
                cast.edit(play, evolve(play[who], role=role))

        self._do(f"Change {self._names(ids)} to {cast.ROLES[role].lower()}", recast)

    def _delete(self, ids: list[str]) -> None:
        if not ids:
            return
        model, names = self.list.cast, self._names(ids)
        place = model.row_of(ids[0]) or 0
        near = map(model.character, (*range(place, model.rowCount()), *range(place, -1, -1)))
        neighbour = next((each.id for each in near if each and each.id not in ids), "")
        self._successor = neighbour
        deleted = self._do(f"Delete {names}", partial(cast.delete, ids=ids))
        self._successor = ""
        if deleted:
            self.show_character(neighbour)
            self.desk.told.emit(f"Deleted {names}. Undo brings them back.")

    def _enlist(self, ids: list[str]) -> None:
        self.subject.flush()
        joined = self.desk.do(f"Add {self._names(ids)} to the encounter", partial(roster.add, ids=ids))
        if joined and (encounter := self.desk.world.encounter):
            self.desk.told.emit(f"Added {self._names(joined)} to {encounter.name}.")

    def _ready_foes(self) -> None:
        from gloaming.ui.imports.foes import FoesDialog

        self.subject.flush()
        FoesDialog(self.desk, self).open()

    def _print(self, ids: list[str]) -> None:
        from gloaming.ui.cast.printing import ask_to_print

        ask_to_print(self.desk, ids, self)

    def _save_pdf(self, ids: list[str]) -> None:
        from gloaming.ui.cast.printing import ask_to_save

        ask_to_save(self.desk, ids, self)


def _menu_button(name: str, clicked: Callable[[], object]) -> Button:
    button = Button(f"{name} ▾", clicked)
    button.setAccessibleName(name)
    return button


def _names_in(play: Play) -> list[str]:
    return [each.name for each in play.cast()]


def _named_copy(play: Play, who: str) -> str:
    name = cast.unused_name(play[who].name, _names_in(play))
    return cast.create(play, evolve(play[who], name=name, role="foe", template=who))
