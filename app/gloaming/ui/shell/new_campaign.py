"""Starting a campaign: its name, its game and its folder."""

import itertools
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFileDialog, QFrame, QLineEdit, QWidget

from gloaming.campaign import SUFFIX, Campaign
from gloaming.rules.fields import checked_name
from gloaming.rules.values import Refused
from gloaming.rulesets import RULESETS
from gloaming.ui.shell import memory
from gloaming.ui.shell.dialogs import present
from gloaming.ui.widgets.basics import Button, ElidedLabel, Label, column, row, tip
from gloaming.ui.widgets.dialog import Dialog

# What Windows refuses in a file's name, so that a campaign can be copied anywhere.
_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def free_path(folder: Path, name: str) -> Path:
    """A file named after the campaign, numbered if that name is taken."""
    stem = " ".join(_UNSAFE.sub(" ", name).split())[:50].strip(". ")
    if not stem or _RESERVED.fullmatch(stem):
        stem = f"Campaign {stem}".strip()
    paths = (folder / f"{stem}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in itertools.count(1))
    return next(path for path in paths if not path.exists())


def reason(error: Exception) -> str:
    return f"{error.strerror}." if isinstance(error, OSError) and error.strerror else str(error)


class NewCampaignForm(QFrame):
    created = Signal(object)

    def __init__(self, problem: Label) -> None:
        super().__init__()
        self._problem = problem
        self._folder = memory.campaigns_folder()
        self.name = QLineEdit()
        self.name.setAccessibleName("Campaign name")
        self.name.setPlaceholderText("What is your chronicle called?")
        self.name.textChanged.connect(problem.clear)
        self.name.returnPressed.connect(self.create_campaign)
        self._game = QComboBox()
        self._game.setAccessibleName("Game")
        for id, label in RULESETS.items():
            self._game.addItem(label, id)
        self._where = ElidedLabel(role="muted")
        self._where.setAccessibleName("Folder")
        self._show_folder(str(self._folder))
        change = Button("Change…", self._choose_folder, role="quiet")
        change.setAccessibleName("Change the folder")
        place = row(self._where, change)
        place.setStretch(0, 1)
        self.setLayout(column(Label("Name", "muted"), self.name, Label("Game", "muted"), self._game, place, spacing=6))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._game.hasFocus() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.create_campaign()
        else:
            super().keyPressEvent(event)

    def _show_folder(self, name: str) -> None:
        self._folder = Path(name)
        at_home = self._folder.is_relative_to(Path.home()) and self._folder != Path.home()
        self._where.setText(f"In {self._folder.relative_to(Path.home()) if at_home else self._folder}")
        self._where.setToolTip(tip(str(self._folder)))

    def _choose_folder(self) -> None:
        start = self._folder if self._folder.is_dir() else Path.home()
        dialog = QFileDialog(self, "Keep the campaign in", str(start))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
        dialog.fileSelected.connect(self._show_folder)
        present(dialog)

    def create_campaign(self) -> None:
        try:
            name = checked_name(self.name.text())
            self._folder.mkdir(parents=True, exist_ok=True)
            campaign = Campaign.create(free_path(self._folder, name), name, self._game.currentData())
        except Refused as error:
            self._problem.setText(str(error))
            self.name.setFocus()
        except OSError as error:
            self._problem.setText(f"The campaign cannot be saved in {self._folder}: {reason(error)}")
        else:
            memory.keep("folder", str(self._folder))
            self.created.emit(campaign)


class NewCampaignDialog(Dialog):
    def __init__(self, parent: QWidget, opened: Callable[[Campaign], None]) -> None:
        super().__init__("New campaign", parent, width=480)
        form = NewCampaignForm(self.problem)
        form.created.connect(self.accept)
        form.created.connect(lambda campaign: opened(campaign))
        self.body.addWidget(form)
        self.buttons.addWidget(Button("Create", form.create_campaign, key="Enter", role="primary"))
        form.name.setFocus()
