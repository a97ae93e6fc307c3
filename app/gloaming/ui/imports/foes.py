"""Browsing the ready foes, and taking them into the cast or straight into the fight."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QSize, Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from gloaming.exchange import foes
from gloaming.rules import describe, limits, roster
from gloaming.rules.character import Character
from gloaming.rules.items import WEAPONS, Item
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import fold
from gloaming.ui import theme
from gloaming.ui.catalogs.views import Rows, SearchField
from gloaming.ui.desk import Desk
from gloaming.ui.imports.values import NOWHERE, Index, Role
from gloaming.ui.widgets.basics import Button, Label, clear, column, frame, row, scrolling, tip
from gloaming.ui.widgets.controls import NumberBox
from gloaming.ui.widgets.prompt import SavingDialog


class FoesModel(QAbstractTableModel):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self._groups = {foe.id: group for group, members in foes.groups(rules).items() for foe in members}
        self._all = self.foes = foes.ready_foes(rules)

    def search(self, text: str) -> None:
        def words(foe: Character) -> str:
            return fold(" ".join((foe.name, self._groups[foe.id], *foe.tags, *(item.name for item in foe.gear))))

        self.beginResetModel()
        self.foes = [foe for foe in self._all if all(word in words(foe) for word in fold(text).split())]
        self.endResetModel()

    def rowCount(self, parent: Index = NOWHERE) -> int:
        return 0 if parent.isValid() else len(self.foes)

    def columnCount(self, parent: Index = NOWHERE) -> int:
        return 0 if parent.isValid() else 2

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if index.isValid() and role == Role.DisplayRole:
            foe = self.foes[index.row()]
            return self._groups[foe.id] if index.column() else foe.name
        return theme.color("muted") if index.column() == 1 and role == Role.ForegroundRole else None


def _listed(ratings: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name}\N{NO-BREAK SPACE}{number}" for name, number in ratings)


def _carried(rules: Ruleset, item: Item) -> str:
    summary = rules.kinds[item.kind].summary(item)
    if item.kind in WEAPONS:
        summary = f"Damage {summary}"
    return f"{item.name}: {', '.join((summary, *describe.effect_names(rules, item)))}".removesuffix(": ")


def _write_up(rules: Ruleset, foe: Character) -> dict[str, str]:
    def rated(keys: tuple[str, ...]) -> str:
        return _listed((rules.labels[key], rules.rating(foe, key)) for key in keys)

    ratings = tuple(each.key for each in rules.ratings if rules.rating(foe, each.key) != rules.defaults[each.key])
    return {
        "Attributes": rated((*rules.attribute_keys, *ratings)),
        "Skills": rated(tuple(key for key in rules.skill_keys if rules.rating(foe, key))),
        "Derived": _listed((each.label, each.value) for each in rules.derived(foe)),
        rules.merits_label: _listed(foe.merits.items()),
        "Powers": ", ".join(foe.powers),
        "Tags": ", ".join(foe.tags),
        "Gear": "\n".join(_carried(rules, item) for item in foe.gear),
    }


class FoesDialog(SavingDialog):
    def __init__(self, desk: Desk, parent: QWidget | None, *, hidden: bool = False) -> None:
        super().__init__(desk, "Ready foes", parent, width=820)
        self._model = FoesModel(desk.rules)
        self._rows = Rows(self._model, "Ready foes")
        self._rows.empty_text = "No ready foe matches. Try fewer words."
        self._rows.horizontalHeader().hide()
        self._rows.setColumnWidth(0, self.fontMetrics().horizontalAdvance("n") * 24)
        self._rows.selectionModel().selectionChanged.connect(self._show)
        self._rows.entered_key.connect(self._to_encounter)
        self._rows.doubleClicked.connect(self._to_encounter)
        search = SearchField(self._rows, "Search the foes", "Search by name, kind or weapon")
        search.textChanged.connect(self._search)
        self._detail = column(margin=14, spacing=4)
        panes = row(column(search, self._rows), frame("well", column(scrolling(frame("", self._detail)))), spacing=14)
        panes.setStretch(0, 2)
        panes.setStretch(1, 3)
        self.body.addLayout(panes)
        self._copies = NumberBox(1, limits.COMBATANTS)
        self._copies.setAccessibleName("Copies")
        self._hidden = QCheckBox("Hidden")
        self._hidden.setAccessibleName("Hidden from the players")
        self._hidden.setToolTip(tip("They join unseen: off the players' screen and out of their copy of the log."))
        self._hidden.setChecked(hidden)
        self._keep = Button("Add to cast", self._to_cast)
        self._fight = Button("Add to encounter", self._to_encounter, key="Enter", role="primary")
        for widget in (self._keep, Label("Copies", "muted"), self._copies, self._hidden, self._fight):
            self.buttons.addWidget(widget)
        self._fight.setDefault(True)
        self._rows.choose(0)
        search.setFocus()

    def sizeHint(self) -> QSize:
        return QSize(820, 600).boundedTo(self.screen().availableSize() - QSize(24, 56))

    def _chosen(self) -> list[Character]:
        return [self._model.foes[row] for row in self._rows.chosen_rows()]

    def _search(self, text: str) -> None:
        self._model.search(text)
        self._rows.choose(0 if self._model.foes else None)
        self._show()

    def _show(self) -> None:
        chosen = self._chosen()
        self._keep.setEnabled(bool(chosen))
        self._fight.setEnabled(bool(chosen))
        clear(self._detail)
        if len(chosen) == 1:
            self._detail.addWidget(Label(chosen[0].name, "title", wrap=True))
            self._detail.addWidget(Label(chosen[0].notes, "muted", wrap=True))
            for heading, text in _write_up(self.desk.rules, chosen[0]).items():
                if text:
                    self._detail.addSpacing(8)
                    self._detail.addWidget(Label(heading, "heading"))
                    self._detail.addWidget(Label(text, wrap=True))
        else:
            told = ", ".join(each.name for each in chosen) or "Choose a foe. Hold Ctrl to choose several."
            self._detail.addWidget(Label(told, "muted", wrap=True), alignment=Qt.AlignmentFlag.AlignTop)
        self._detail.addStretch(1)

    def _label(self) -> str:
        chosen = self._chosen()
        return f"Add {chosen[0].name}" if len(chosen) == 1 else f"Add {len(chosen)} ready foes"

    def _to_cast(self) -> None:
        chosen = self._chosen()
        if all(foes.adopted(self.desk.world.characters.values(), foe) for foe in chosen):
            self.problem.setText("Already among your templates.")
        else:
            self.save(self._label(), lambda play: [foes.adopt(play, foe) for foe in chosen])

    def _to_encounter(self) -> None:
        self._copies.interpretText()
        if self._chosen():
            self.save(self._label(), self._join)

    def _join(self, play: Play) -> None:
        joined = roster.add(play, [foes.adopt(play, foe) for foe in self._chosen()], "", int(self._copies.value()))
        if self._hidden.isChecked():
            roster.set_hidden(play, joined, True)
