"""The Catalogs page: the kinds at the left, their entries in a table, and one of them in plain words."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import partial
from operator import le

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractItemView, QButtonGroup, QComboBox, QVBoxLayout, QWidget

from gloaming.campaign import Notice
from gloaming.rules import cast, chronicle, gear
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.values import evolve
from gloaming.rules.world import World
from gloaming.ui.cast.parts import Line, heading, popup
from gloaming.ui.catalogs.cells import Cells
from gloaming.ui.catalogs.detail import Detail
from gloaming.ui.catalogs.editor import EntryDialog
from gloaming.ui.catalogs.house_rules import HouseRulesDialog
from gloaming.ui.catalogs.model import CatalogModel, Test, filters, natural
from gloaming.ui.catalogs.views import Rows, SearchField, combo
from gloaming.ui.desk import Desk
from gloaming.ui.page import Command, Page
from gloaming.ui.widgets.basics import Button, column, frame, row, rule, scrolling

_SHELVES = {"gear": "Gear", "hazards": "Hazards", "effects": "Effects"}
_SOURCES = {"All entries": None, "The game's": False, "My own": True}
_MEASURED = 60
"""Column widths come from this many entries, not from thousands."""


class CatalogsPage(Page):
    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        super().__init__(desk, parent)
        self._kind = ""
        """Empty for every kind."""
        self._wanted = ""
        self._homebrew: dict[str, Item] | None = None
        """As it was when the table was last filled."""
        self._detailed: list[Item] | None = None
        """What the detail shows. Refilling the table chooses the same entry several times over."""
        self._widths: list[int] = []
        self._tests: dict[str, Test] = {}
        self._kinds: dict[str, Line] = {}
        self.model = CatalogModel(desk)
        self.table = Rows(self.model, "Catalog")
        self.table.setItemDelegate(Cells(self.model))
        self.table.empty_text = "Nothing here. Clear the search and filters, or make your own with New."
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.table.setSortingEnabled(True)
        self.table.setStyleSheet("QHeaderView::section { padding-left: 3px; }")
        self._search = SearchField(self.table, "Search the catalogs", "Search")
        self._source = combo("Whose entries")
        self._source.addItems(list(_SOURCES))
        self._having = combo("Filter")
        self._having.setMinimumContentsLength(12)
        self._having.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._edit, self._copy = Button("Edit", self._change), Button("Copy and edit", self._copy_entry)
        self._remove, self._spread = Button("Delete", self._delete), Button("Refresh copies", self._refresh_copies)
        self.detail = Detail(desk, self._edit, self._copy, self._remove, self._spread)
        self.detail.setFixedWidth(self.fontMetrics().height() * 21)
        tools = row(self._search, self._source, self._having, Button("New", self._new, role="primary"))
        buttons = (
            Button("Import a table", partial(desk.import_requested.emit, None)),
            Button("Share", self._share),
            Button("House rules", lambda: HouseRulesDialog(desk, self).open()),
        )
        left = frame("", column(scrolling(frame("", self._kind_list())), *buttons, margin=12, spacing=6))
        left.setFixedWidth(self.fontMetrics().height() * 12)
        parts = (left, rule(vertical=True), column(tools, self.table, margin=12), rule(vertical=True), self.detail)
        self.setLayout(row(frame("panel", row(*parts, spacing=0))))
        self.setFocusProxy(self._search)

        self._search.textChanged.connect(self._narrow)
        self._source.activated.connect(self._narrow)
        self._having.activated.connect(self._narrow)
        self.model.modelReset.connect(self._choose_again)
        self.table.selectionModel().selectionChanged.connect(self._chosen)
        self.table.customContextMenuRequested.connect(self._menu)
        self.table.doubleClicked.connect(self._change)
        self.table.entered_key.connect(self.detail.apply)
        self.table.delete_key.connect(self._delete)

    def _kind_list(self) -> QVBoxLayout:
        layout, group = column(spacing=0), QButtonGroup(self)

        def add(key: str) -> None:
            line = self._kinds[key] = Line()
            line.setCheckable(True)
            line.clicked.connect(lambda: self._show_kind(key))
            group.addButton(line)
            layout.addWidget(line)

        add("")
        for shelf, label in _SHELVES.items():
            layout.addSpacing(8)
            layout.addLayout(heading(label))
            for kind in self.desk.rules.kinds.values():
                if kind.shelf == shelf:
                    add(kind.key)
        layout.addStretch(1)
        return layout

    def commands(self) -> list[Command]:
        def of_entry(label: str, run: Callable[[], object], *keys: str) -> Command:
            return Command("Catalogs", label, run, keys, enabled=lambda: self.detail.entry is not None)

        return [
            Command("Catalogs", "New catalog entry…", self._new, ("Ctrl+Shift+N",)),
            Command("Catalogs", "Search the catalogs", self._search.begin, ("Ctrl+F",)),
            of_entry("Give or use the entry", self.detail.apply, "Ctrl+Return"),
            of_entry("Edit the entry…", self._change, "F2"),
            of_entry("Copy and edit the entry…", self._copy_entry, "Ctrl+D"),
            Command("Catalogs", "Delete the entry", self._delete, enabled=lambda: bool(self._own_chosen())),
        ]

    def refresh(self, notice: Notice | None) -> None:
        self.detail.people.cast.follow(notice)
        self._detailed = None
        homebrew, changed = self.desk.world.homebrew, notice.ids("homebrew") if notice else set()
        if new := [id for id in changed if notice and notice.before["homebrew", id] is None]:
            # Just made, imported, or brought back by Undo.
            self._wanted = min(new, key=lambda id: natural(homebrew[id].name))
        if self._homebrew != homebrew:
            self._homebrew = dict(homebrew)
            self._load(changed)
        self._show_detail()
        if new:
            self.show_entry(self._wanted)

    def show_entry(self, id: str) -> None:
        self.catch_up()
        if (entry := self.desk.world.entry(id)) is None:
            return
        self._wanted = id
        if self.model.row_of(id) is None:
            self._search.clear()
            self._source.setCurrentIndex(0)
            self._having.setCurrentIndex(0)
            self._narrow()
            self._show_kind(self._kind and entry.kind)
        self._choose_again()

    def _show_kind(self, key: str) -> None:
        if key != self._kind:
            self._kind, self._widths = key, []
            self.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        self._load()

    def _load(self, changed: Collection[str] = ()) -> None:
        kinds, counts = self.desk.rules.kinds, Counter([item.kind for item in self.desk.world.catalog()])
        for key, line in self._kinds.items():
            line.show_text(
                kinds[key].plural if key else "Everything", f"{counts[key] if key else counts.total():,}", ink="muted"
            )
        self._kinds[self._kind].setChecked(True)
        shown, chosen = [self._kind] if self._kind else list(kinds), self._having.currentText()
        self.model.load(shown, changed)
        self._tests = filters(self.desk.rules, self._kind, self.model.unfiltered)
        self._having.clear()
        self._having.addItems(["No filter", *self._tests])
        self._having.setCurrentText(chosen)
        self._having.view().setMinimumWidth(self._having.view().sizeHintForColumn(0) + 24)
        # The model has applied the search, but the filter on offer may be another now.
        if chosen in self._tests or chosen != self._having.currentText():
            self._narrow()
        self._fit_columns(changed)

    def _fit_columns(self, changed: Collection[str]) -> None:
        metrics, entries = self.table.fontMetrics(), self.model.unfiltered
        sample = entries[:: max(1, len(entries) // _MEASURED)]
        known = [0] * (len(self.model.columns) - 1)
        if len(changed) == 1 and len(self._widths) == len(known):
            sample = [each for each in map(self.desk.world.entry, changed) if each and self._kind in ("", each.kind)]
            known = self._widths
        widths = []
        for each, least in zip(self.model.columns[:-1], known, strict=True):
            widest = max(map(metrics.horizontalAdvance, map(each.text, sample)), default=0) + 20
            widths.append(max(min(widest, 260), metrics.horizontalAdvance(each.label) + 24, least))
        # Setting a width paints the whole table a second time, so columns that are wide enough are left alone.
        if len(widths) == len(self._widths) and all(map(le, widths, self._widths)):
            return
        self._widths = widths
        # A stretched section remembers the width that it had, and would not give it back.
        self.table.horizontalHeader().setStretchLastSection(False)
        for index, width in enumerate((*widths, 70)):
            self.table.setColumnWidth(index, width)
        self.table.horizontalHeader().setStretchLastSection(True)

    def _narrow(self) -> None:
        tests, own = [], _SOURCES[self._source.currentText()]
        if test := self._tests.get(self._having.currentText()):
            tests.append(test)
        if own is not None:
            tests.append(lambda item: (item.id in self.desk.world.homebrew) == own)
        self.model.narrow(self._search.text(), tests)

    def _choose_again(self) -> None:
        """The entry that was chosen stays so while it is on show."""
        wanted = self._wanted
        row = self.model.row_of(wanted)
        self.table.choose(self.model.likeliest() if row is None else row)
        self._wanted = wanted
        self._show_detail()

    def _entries(self) -> list[Item]:
        return [self.model.entries[index] for index in self.table.chosen_rows()]

    def _own_chosen(self) -> list[Item]:
        return [each for each in self._entries() if each.id in self.desk.world.homebrew]

    def _chosen(self) -> None:
        self._show_detail()
        self._wanted = self.detail.entry.id if self.detail.entry else ""

    def _show_detail(self) -> None:
        if (first := self._entries()[:1]) == self._detailed:
            return
        self._detailed, entry = first, next(iter(first), None)
        own = entry is not None and entry.id in self.desk.world.homebrew
        self.detail.show_entry(entry)
        self._copy.setVisible(entry is not None)
        self._edit.setVisible(own)
        self._remove.setVisible(own)
        self._spread.setVisible(own and entry is not None and bool(_stale_copies(self.desk.world, entry)))

    def _menu(self, where: QPoint) -> None:
        buttons = (*self.detail.handing, self._edit, self._copy, self._remove, self._spread)
        choices = {each.accessibleName(): each.click for each in buttons if each.isVisible() and each.isEnabled()}
        popup(self.table.viewport(), choices | {"New": self._new}, where)

    def _open_editor(self, entry: Item, title: str = "") -> None:
        dialog = EntryDialog(self.desk, entry, self, title=title)
        dialog.saved.connect(self.show_entry)
        dialog.open()

    def _new(self) -> None:
        self._open_editor(Item("", self._kind or next(iter(self.desk.rules.kinds))))

    def _change(self) -> None:
        """The game's own entries cannot be changed, so they are copied."""
        entry = self.detail.entry
        if entry and entry.id in self.desk.world.homebrew:
            self._open_editor(entry)
        else:
            self._copy_entry()

    def _copy_entry(self) -> None:
        if entry := self.detail.entry:
            name = cast.unused_name(entry.name, (each.name for each in self.desk.world.catalog([entry.kind])))
            self._open_editor(evolve(entry, id="", name=name), f"Copy {entry.name}")

    def _delete(self) -> None:
        entries = self._own_chosen() or self._entries()[:1]

        def delete(play: Play) -> str:
            for entry in entries:
                chronicle.delete_entry(play, entry.id)
            return f"Deleted {what}. Copies that characters carry stay as they are."

        if entries:
            what = entries[0].name if len(entries) == 1 else f"{len(entries):,} entries"
            if done := self.desk.do(f"Delete {what}", delete):
                self.desk.told.emit(done)

    def _refresh_copies(self) -> None:
        def refresh(entry: Item, play: Play) -> None:
            for who, name in _stale_copies(play.world, entry):
                gear.refresh(play, who, name)

        if entry := self.detail.entry:
            self.desk.do(f"Refresh every {entry.name}", partial(refresh, entry))

    def _share(self) -> None:
        from gloaming.ui.imports.share import ShareDialog

        ShareDialog(self.desk, self).open()


def _stale_copies(world: World, entry: Item) -> list[tuple[str, str]]:
    """Who carries a copy that differs from its entry, and under what name."""
    return [
        (character.id, item.name)
        for character in world.characters.values()
        for item in character.gear
        if item.id == entry.id and (item.values, item.effects, item.notes) != (entry.values, entry.effects, entry.notes)
    ]
