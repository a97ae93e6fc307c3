"""Opening a campaign, or saying why it will not open."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gloaming.campaign import Campaign, StorageError
from gloaming.storage import backups
from gloaming.ui.widgets.basics import Button, Label
from gloaming.ui.widgets.dialog import Dialog


def open_campaign(path: Path, parent: QWidget | None, opened: Callable[[Campaign], object]) -> None:
    try:
        campaign = Campaign.open(path)
    except StorageError as error:
        _explain(path, error, parent, opened)
    else:
        opened(campaign)


def _explain(path: Path, error: StorageError, parent: QWidget | None, opened: Callable[[Campaign], object]) -> None:
    from gloaming.ui.safety.restore import RestoreDialog, when

    def restore() -> None:
        dialog.accept()
        RestoreDialog(path, parent, opened).open()

    dialog = Dialog("That file cannot be opened", parent)
    dialog.cancel.set_label("Close")
    dialog.body.addWidget(Label(str(error), "strong", wrap=True))
    advice = ["It has been left as it was."] if path.exists() else []
    if kept := backups.of(path):
        advice.append(f"Its last backup is from {when(kept[0])}.")
    elif backups.of(None):
        advice.append("There is no backup under this name. If it was moved or renamed, look among the others.")
    if advice:
        dialog.body.addWidget(Label(" ".join(advice), wrap=True))
    if backups.of(None):
        dialog.buttons.addWidget(Button("Restore a backup…", restore, role="primary" if kept else ""))
    dialog.body.addStretch()
    dialog.open()
