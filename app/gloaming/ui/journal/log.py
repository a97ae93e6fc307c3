"""The log under the board: the present session's story, and the note field."""

from PySide6.QtCore import QSize

from gloaming.campaign import Notice, Query
from gloaming.ui.desk import Desk
from gloaming.ui.journal.notes import NoteField
from gloaming.ui.journal.view import LogView
from gloaming.ui.page import Command, Page
from gloaming.ui.widgets.basics import ElidedLabel, column


class LogPanel(Page):
    """It follows the campaign by itself."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = LogView(desk, "Log")
        self.view.placeholder = "The story of this session will be written here as you play."
        self.note = NoteField(desk)
        self._session = ElidedLabel(role="heading")
        self._session.setContentsMargins(12, 10, 12, 2)
        self.note.setContentsMargins(12, 2, 12, 10)
        self.setLayout(layout := column(self._session, self.view, self.note, spacing=2))
        layout.setStretch(1, 1)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), 12 * self.fontMetrics().height())

    def commands(self) -> list[Command]:
        return note_commands(self.note)

    def refresh(self, notice: Notice | None) -> None:
        world = self.desk.world
        session = world.sessions.get(world.chronicle.session)
        self._session.setText(session.name if session else "")
        if notice is None or self.view.log.query.session != world.chronicle.session:
            self.view.show_query(Query(session=world.chronicle.session, setup=False))
        else:
            self.view.follow(notice)


def note_commands(field: NoteField) -> list[Command]:
    return [
        Command("Journal", "Add a note", lambda: field.write(private=False), ("Ctrl+J",)),
        Command("Journal", "Add a private note", lambda: field.write(private=True), ("Ctrl+Shift+J",)),
    ]
