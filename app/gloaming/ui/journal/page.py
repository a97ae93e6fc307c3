"""The Journal: every session's log, to read, search, add notes to and export."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListView, QMenu, QWidget

from gloaming.campaign import Notice, Query
from gloaming.rules.character import Character
from gloaming.rules.encounter import Encounter
from gloaming.rules.world import Chronicle, Entity
from gloaming.ui.desk import Desk
from gloaming.ui.journal.calendar import CalendarDialog, SessionDialog
from gloaming.ui.journal.choices import Picker, fights, people
from gloaming.ui.journal.log import note_commands
from gloaming.ui.journal.notes import NoteField
from gloaming.ui.journal.sessions import SessionDelegate, SessionModel
from gloaming.ui.journal.view import LogView
from gloaming.ui.page import Command, Page
from gloaming.ui.shell.dialogs import present
from gloaming.ui.widgets.basics import Button, Label, column, frame, row, rule, tip


class JournalPage(Page):
    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        super().__init__(desk, parent)
        self._session = ""
        self._cards = SessionModel(desk)
        self._sessions = QListView()
        self._sessions.setAccessibleName("Sessions")
        self._sessions.setModel(self._cards)
        self._sessions.setItemDelegate(SessionDelegate(self._cards))
        self._sessions.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self._sessions.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._sessions.selectionModel().currentChanged.connect(self._session_chosen)
        self._sessions.activated.connect(self._edit_session)
        sessions = row(Button("New session…", self._new_session), Button("Edit session…", self._edit_session))
        calendar = Button("Set the game date…", self._set_date)
        side = frame("panel", column(Label("Sessions", "heading"), self._sessions, sessions, calendar, margin=12))
        side.setFixedWidth(max(side.minimumSizeHint().width(), self.fontMetrics().averageCharWidth() * 34))

        self._search = QLineEdit()
        self._search.setAccessibleName("Search the journal")
        self._search.setPlaceholderText("Search the journal")
        self._search.setClearButtonEnabled(True)
        self._encounter, self._character = Picker("Encounter"), Picker("Character")
        self._setup = QCheckBox("Bookkeeping")
        self._setup.setAccessibleName("Bookkeeping")
        self._setup.setToolTip(tip("Also show edited sheets, moved tokens and other preparation."))
        self._search.textChanged.connect(self._filter)
        self._encounter.activated.connect(self._encounter_chosen)
        self._character.activated.connect(self._filter)
        self._setup.toggled.connect(self._filter)

        self.view, self.note = LogView(desk, "Journal", dated=True), NoteField(desk)
        self.note.added.connect(self._show_note)
        copy = Button("Copy ▾")
        copy.setAccessibleName("Copy")
        copy.setMenu(menu := QMenu(copy))
        self.view.add_copying(menu)
        export = Button("Export…", self.export, role="primary")
        filters = row(self._search, self._encounter, self._character, self._setup, copy, export, margin=12)
        filters.setStretch(0, 1)
        story = column(filters, rule(), self.view, rule(), row(self.note, margin=12), spacing=0)
        story.setStretch(2, 1)
        self.setLayout(row(side, rule(vertical=True), story, spacing=0))

    def commands(self) -> list[Command]:
        return [
            *note_commands(self.note),
            Command("Journal", "Edit or delete the note…", self.view.edit_note),
            Command("Journal", "Search the journal", self._search.setFocus, ("Ctrl+F",)),
            Command("Journal", "Start a new session…", self._new_session),
            Command("Journal", "Edit the session…", self._edit_session, ("F2",)),
            Command("Journal", "Set the game date…", self._set_date),
            Command("Journal", "Show bookkeeping", self._setup.toggle, checked=self._setup.isChecked),
            Command("Journal", "Copy for players", self.view.copy),
            Command("Journal", "Copy for players, as Markdown", lambda: self.view.copy(markdown=True)),
            Command("Journal", "Copy with secrets", lambda: self.view.copy(storyteller=True)),
        ]

    def refresh(self, notice: Notice | None) -> None:
        world = self.desk.world
        after = notice.after if notice else {}
        changed = {key[0] for key in after if notice and _listed(notice.before[key]) != _listed(after[key])}
        relabelled = notice is None or bool(changed & {"session", "chronicle"})
        if notice is None or changed & {"encounter", "character"}:
            self._encounter.offer([("", "All encounters"), *fights(world)])
            self._character.offer([("", "All characters"), *people(world)])
        if relabelled:
            self._cards.show()
            self._session = self._session if self._session in world.sessions else ""
            self._pick_session(self._session)
        self._sessions.viewport().update()
        if notice is None or self._query() != self.view.log.query:
            self._filter()
        else:
            self.view.follow(notice)
            if relabelled:
                self.view.relabel()

    def _query(self) -> Query:
        text = self._search.text().strip()
        return Query(self._session, self._encounter.key, self._character.key, text, self._setup.isChecked())

    def _filter(self) -> None:
        query = self._query()
        if query.text or query.encounter or query.character:
            wider = "choose All sessions" if query.session else "change the filters"
            self.view.placeholder = f"Nothing matches. Try fewer words, or {wider}."
        elif query.session not in ("", self.desk.world.chronicle.session):
            self.view.placeholder = "Nothing was played in this session."
        else:
            self.view.placeholder = "Nothing has happened yet. Play at the Table, or add a note below."
        self.view.show_query(query)

    def _pick_session(self, id: str) -> None:
        self._sessions.setCurrentIndex(self._cards.index(self._cards.row_of(id)))

    def _session_chosen(self) -> None:
        index = self._sessions.currentIndex()
        if index.isValid() and (id := self._cards.cards[index.row()].id) != self._session:
            self._session = id
            self._encounter.pick("")
            self._filter()

    def _encounter_chosen(self) -> None:
        """A fight is shown whole, in whichever sessions it was played."""
        if self._encounter.key:
            self._session = ""
            self._pick_session("")
        self._filter()

    def _show_note(self) -> None:
        """A new note goes at the end of the present session, so filters that would hide it are cleared."""
        query = self._query()
        if query.text or query.encounter or query.character or query.session not in ("", self._present()):
            self._encounter.pick("")
            self._character.pick("")
            self._search.clear()
            self._pick_session(self._present() if query.session else "")
            self._filter()
        self.view.to_newest()

    def _present(self) -> str:
        return self.desk.world.chronicle.session

    def _new_session(self) -> None:
        dialog = SessionDialog(self.desk, self)
        dialog.accepted.connect(lambda: self._pick_session(self._present()))
        dialog.open()

    def _edit_session(self) -> None:
        SessionDialog(self.desk, self, self.desk.world.sessions[self._session or self._present()]).open()

    def _set_date(self) -> None:
        CalendarDialog(self.desk, self).open()

    def export(self) -> None:
        from gloaming.ui.journal.export import ExportDialog

        present(ExportDialog(self.desk, self.window(), session=self._session, encounter=self._encounter.key))


def _listed(entity: Entity | None) -> object:
    """As much of an entity as the page's lists show."""
    if isinstance(entity, Chronicle):
        return entity.epoch, entity.session
    if isinstance(entity, Encounter):
        return entity.name, bool(entity.round)
    return (entity.name, entity.role) if isinstance(entity, Character) else entity
