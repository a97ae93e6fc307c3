"""The browser of backups."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from gloaming.campaign import SUFFIX, Campaign, Query, StorageError
from gloaming.rules.wording import count
from gloaming.storage import backups, rescue
from gloaming.storage.backups import Backup
from gloaming.ui import theme
from gloaming.ui.safety.destination import NewFileDialog, suggestion
from gloaming.ui.widgets.basics import ElidedLabel, Label, column, frame

_REASONS = {"opening": "On opening", "play": "During play", "closing": "On closing", "upgrade": "Before an upgrade"}


def when(backup: Backup) -> str:
    return f"{backup.taken:%a} {backup.taken.day} {backup.taken:%b %Y, %H:%M}"


class RestoreDialog(NewFileDialog):
    """A backup is restored into a new file: neither it nor the campaign is changed."""

    def __init__(self, path: Path, parent: QWidget | None, opened: Callable[[Campaign], object]) -> None:
        super().__init__("Restore a backup", parent, "Restore", suggestion(path, "restored"), scroll=False)
        self._path, self._opened = path, opened
        self._backups: list[Backup] = []
        self._chosen, self._suggested = path, self.where.text()
        self._list = QTreeWidget()
        self._list.setAccessibleName("Backups")
        self._list.setHeaderLabels(["Taken", "When", "File", "Size"])
        self._list.setRootIsDecorated(False)
        self._list.setStyleSheet(
            "QTreeView::item { padding: 5px 12px 5px 3px; border: none; }"
            f"QTreeView::item:selected {{ background: {theme.color('hover').name()}; }}"
        )
        self._list.setMinimumHeight(8 * self.fontMetrics().height())
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._list.header().setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        self._list.currentItemChanged.connect(self._describe)
        self._others = QCheckBox("Show the backups of other files too")
        self._others.setAccessibleName(self._others.text())
        self._others.toggled.connect(self._fill)
        self._lines = (ElidedLabel(role="strong"), ElidedLabel(role="muted"), ElidedLabel(role="muted"))
        self.body.addWidget(Label("It goes into a new file. Nothing is overwritten.", "muted"))
        self.body.addWidget(self._list, 1)
        self.body.addWidget(self._others)
        self.body.addWidget(frame("well", column(*self._lines, margin=12, spacing=4)))
        self.go.key = "Enter"
        self.go.setDefault(True)
        self._fill()
        self._list.setFocus()

    def _fill(self) -> None:
        self._list.clear()
        self._backups = backups.of(None if self._others.isChecked() else self._path)
        for backup in self._backups:
            size = QLocale().formattedDataSize(backup.size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
            self._list.addTopLevelItem(QTreeWidgetItem([when(backup), _REASONS[backup.reason], backup.source, size]))
        if first := self._list.topLevelItem(0):
            self._list.setCurrentItem(first)
        else:
            self._describe()

    def _describe(self) -> None:
        index = self._list.currentIndex().row()
        self.go.setEnabled(False)
        lines = (
            "There is no backup of this file yet",
            "One is taken on opening, on closing and every ten minutes of play.",
            "If the file was moved or renamed, its backups are among those of other files.",
        )
        if 0 <= index < len(self._backups):
            backup = self._backups[index]
            self._chosen = backup.path
            if self.where.text() == self._suggested:
                self._suggested = str(suggestion(self._path.parent / (backup.source + SUFFIX), "restored"))
                self.where.setText(self._suggested)
            try:
                lines = _contents(backup.path)
                self.go.setEnabled(True)
            except StorageError as error:
                lines = ("This backup cannot be read", str(error).replace(backup.path.name, backup.source), "")
        for label, text in zip(self._lines, lines, strict=True):
            label.setText(text)

    def write(self, path: Path, tick: Callable[[], None]) -> None:
        rescue.restore(self._chosen, path, tick)

    def written(self, path: Path, result: None) -> None:
        self.switch_to(path, self._opened)


def _contents(path: Path) -> tuple[str, str, str]:
    with closing(Campaign.open(path, read_only=True)) as campaign:
        world, last = campaign.world, campaign.entries(Query(setup=False), limit=1)
        now = world.chronicle.date(world.now)
        facts = (
            world.sessions[world.chronicle.session].name,
            f"{now.day} {now:%B %Y, %H:%M} in the game",
            count(len(world.characters), "character"),
            count(len(world.encounters), "encounter"),
        )
        latest = " ".join(last[0].event.sentence(figures=False).split()) if last else ""
        return world.chronicle.name, " · ".join(facts), f"Last in the log: {latest}" if latest else "The log is empty."
