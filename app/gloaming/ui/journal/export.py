"""Choosing what to export, for whom and in which format, beside a preview."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QRadioButton, QWidget

from gloaming.exchange.exports.audience import Reader
from gloaming.exchange.exports.formats import FORMATS, WRITERS, export, file_name
from gloaming.exchange.exports.story import Story, gather
from gloaming.ui.desk import Desk
from gloaming.ui.journal import pdf
from gloaming.ui.journal.choices import Picker, fights
from gloaming.ui.journal.preview import Preview
from gloaming.ui.shell import memory
from gloaming.ui.widgets.basics import Button, Label, column, frame, row
from gloaming.ui.widgets.dialog import Dialog
from gloaming.ui.widgets.work import Work

_SAFE = "Leaves out secret rolls, private notes, hidden combatants and foes' statistics."
_SECRET = "Includes every secret, and says so in the file. Do not hand it to the players."


class ExportDialog(Dialog):
    def __init__(self, desk: Desk, parent: QWidget | None, *, session: str | None = None, encounter: str = "") -> None:
        """It opens on the present session. An empty `session` with no `encounter` is the whole campaign."""
        super().__init__("Export the journal", parent, width=1020, scroll=False)
        desk.flush_requested.emit()
        self.desk, world = desk, desk.world
        self._story: Story | None = None
        self._saving = False
        sessions = [(f"{id}/", each.name) for id, each in sorted(world.sessions.items(), reverse=True)]
        encounters = [(f"/{id}", f"Encounter: {name}") for id, name in fights(world)]
        self._part = Picker("What to export", [("/", "The whole campaign"), *sessions, *encounters])
        self._part.pick(f"/{encounter}" if encounter else f"{world.chronicle.session if session is None else session}/")
        self._format = Picker("Format", list(FORMATS.items()))
        self._format.pick(memory.text("export/format"))
        depths, self._dice = _pair("The story", "Every die and modifier", second=memory.text("export/depth") == "dice")
        # The audience is never remembered: a secret copy is chosen each time.
        audiences, self._secrets = _pair("Safe for players", "Storyteller's copy", second=False)
        self._audience, self._warning = Label(_SAFE, "muted", wrap=True), Label(_SECRET, "harm", wrap=True)
        self._preview, self._extent = Preview(), Label(role="muted")
        self._work = Work()
        self._export = Button("Export…", self._choose_file, key="Enter", role="primary")
        self._export.setDefault(True)

        groups = {"What": self._part, "Format": self._format, "Depth": depths, "Audience": audiences}
        options = column(
            *(column(Label(name, "heading"), each, spacing=6) for name, each in groups.items()), spacing=16
        )
        options.addLayout(column(self._audience, self._warning, None))
        self._options = frame("", options)
        self._options.setFixedWidth(self.fontMetrics().averageCharWidth() * 32)
        shown = column(row(Label("Preview", "heading"), None, self._extent), self._preview, spacing=6)
        self.body.addLayout(row(self._options, shown, spacing=20))
        self.buttons.insertWidget(0, self._work, 1)
        self.buttons.addWidget(self._export)

        self._part.activated.connect(self._gather)
        self._dice.toggled.connect(self._gather)
        self._secrets.toggled.connect(self._gather)
        self._format.activated.connect(self._show)
        self._work.busy_changed.connect(self._enable)
        self._work.failed.connect(self._failed)
        self._work.cancelled.connect(lambda: self._failed("" if self._story else "Stopped. Choose what to export."))
        self.finished.connect(self._work.cancel)
        self._gather()

    def _gather(self) -> None:
        self._story, self._saving = None, False
        reader = Reader(self._secrets.isChecked(), self._dice.isChecked())
        self._audience.setVisible(not reader.storyteller)
        self._warning.setVisible(reader.storyteller)
        self._preview.say("")
        self._extent.clear()
        self.problem.clear()
        session, encounter = self._part.key.split("/")
        steps = gather(self.desk.campaign, reader, session=session, encounter=encounter)
        self._work.start("Reading the journal…", steps, self._gathered)

    def _gathered(self, story: Story) -> None:
        self._story = story
        self._enable()
        self._show()

    def _show(self) -> None:
        if self._story:
            whole, length = self._preview.show_story(self._story, self._format.key), self._story.length
            self._extent.setText(f"{'' if whole else 'The start of '}{length:,} event{'' if length == 1 else 's'}")

    def _enable(self) -> None:
        self._export.setEnabled(bool(self._story) and not self._work.busy)
        writing = self._saving and self._work.busy
        self._options.setEnabled(not writing)
        # The progress bar has a Cancel of its own.
        self.cancel.set_label("Close" if writing else "Cancel")

    def _failed(self, reason: str) -> None:
        if self._story:
            self.problem.setText(reason)
        else:
            self._preview.say(reason)

    def _choose_file(self) -> None:
        if self._story is None:
            return
        ending, folder = self._format.key, Path(memory.text("export/folder", str(self.desk.campaign.path.parent)))
        start = (folder if folder.is_dir() else Path.home()) / file_name(self._story, ending)
        chooser = QFileDialog(self, "Export to", str(start), f"{FORMATS[ending].split(' (')[0]} (*.{ending})")
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix(ending)
        # Queued, so that the chooser has closed before this dialog does.
        chooser.fileSelected.connect(self._save, Qt.ConnectionType.QueuedConnection)
        chooser.open()

    def _save(self, name: str) -> None:
        if self._story:
            self._saving = True
            self.problem.clear()
            writer = WRITERS.get(self._format.key, pdf.write)
            self._work.start("Writing…", export(self._story, writer, Path(name), self.desk.campaign.path), self._saved)

    def _saved(self, path: Path) -> None:
        memory.keep("export/folder", str(path.parent))
        memory.keep("export/format", self._format.key)
        memory.keep("export/depth", "dice" if self._dice.isChecked() else "story")
        self.desk.told.emit(f"Exported to {path}")
        self.accept()


def _pair(one: str, other: str, *, second: bool) -> tuple[QWidget, QRadioButton]:
    """Two radio buttons in a frame of their own, and the second of them."""
    buttons = QRadioButton(one), QRadioButton(other)
    for button in buttons:
        button.setAccessibleName(button.text())
    made = frame("", column(*buttons, spacing=6))
    buttons[second].setChecked(True)
    return made, buttons[1]
