"""Opens the dialogs that belong to the whole window. Each is imported when it is first wanted."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QWidget

from gloaming.rules.action import Action
from gloaming.rules.prepare import suggested
from gloaming.rules.wording import count
from gloaming.ui.desk import Correction, Desk
from gloaming.ui.results import Resolved, Result
from gloaming.ui.widgets.dialog import ListDialog

if TYPE_CHECKING:
    from gloaming.ui.resolve.dialog import ResolveDialog


def present(dialog: QDialog) -> None:
    # With no window manager, nothing else would hand the keyboard back.
    if parent := dialog.parentWidget():
        dialog.finished.connect(parent.activateWindow)
    dialog.open()


class Dialogs:
    def __init__(self, desk: Desk, window: QWidget) -> None:
        self._desk = desk
        self._window = window
        self._spares: dict[str, ResolveDialog] = {}

    def _open(self, dialog: Callable[..., QDialog], *subject: object) -> None:
        self._desk.flush_requested.emit()
        present(dialog(self._desk, *subject, self._window))

    def resolve(self, action: Action, earlier: Resolved | None = None) -> QDialog:
        from gloaming.ui.resolve.dialog import ResolveDialog

        if dialog := self._spares.pop(action.do, None):
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.begin(action, earlier)
            dialog.open()
        else:
            dialog = ResolveDialog(self._desk, action, self._window, earlier)
            dialog.spared.connect(self._keep)
            present(dialog)
        return dialog

    def offer_correction(self, result: Result) -> None:
        labels = [each.label for each in self._desk.results.steps_after(result)]
        steps = count(len(labels), "step")
        then = "When you apply the correction, they are played again with the same dice, as far as they still fit."
        if len(labels) == 1:
            steps, then = (
                "step",
                "When you apply the correction, it is played again with the same dice, if it still fits.",
            )
        about = f"Correcting “{result.label}” undoes the {steps} after it:"
        if result.is_throw:
            then = "Applying it keeps your notes and edits, but turns and rolls must be played again."
        then += " Cancelling puts it all back."
        dialog = ListDialog("Go back to correct it?", self._window, about, labels, then, "Undo and correct")
        present(dialog)
        # Queued, so that this dialog has handed the keyboard back before the next one takes it.
        dialog.accepted.connect(lambda: QTimer.singleShot(0, self._desk, lambda: self._desk.reopen(result)))

    def correct(self, correction: Correction) -> None:
        def finish(applied: int) -> None:
            if applied:
                self._desk.play_on(correction)
                self._tell_of(correction)
            else:
                self._desk.put_back(correction)

        earlier = replace(correction.result.resolved, victim=correction.victim)
        dialog = self.resolve(earlier.chosen, earlier)
        dialog.finished.connect(finish, Qt.ConnectionType.SingleShotConnection)

    def _tell_of(self, correction: Correction) -> None:
        left_out, later = correction.rewind.left_out, correction.rewind.steps - 1
        if left_out and not correction.result.is_throw:
            about = f"Left out, of the {count(later, 'step')} that followed:"
            then = "The correction changed whose turn it was, or what could be done. Play on from here."
            dialog = ListDialog("Corrected", self._window, about, left_out, then, "Play on")
            dialog.cancel.hide()
            QTimer.singleShot(0, dialog, lambda: present(dialog))
        elif later > 0 and not left_out:
            self._desk.told.emit(f"Corrected, with {count(later, 'later step')} played again.")

    def prepare_attack(self) -> None:
        """Make the attack dialog unseen, on any two in the encounter so that it has the usual rows."""
        from gloaming.ui.resolve.dialog import ResolveDialog

        if "attack" not in self._spares:
            world, action = self._desk.world, Action("attack")
            if world.encounter and len(fighters := world.encounter.combatants) > 1:
                action = suggested(world, Action("attack", fighters[0].id, (fighters[-1].id,)))
            dialog = ResolveDialog(self._desk, action, self._window)
            dialog.ensurePolished()
            dialog.spared.connect(self._keep)
            dialog.reject()
            dialog.finished.connect(self._window.activateWindow)

    def _keep(self, dialog: "ResolveDialog") -> None:
        if self._spares.setdefault(dialog.verb_key, dialog) is dialog:
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)

    def bring_in(self, source: str | Path | None = None) -> None:
        from gloaming.ui.imports.dialog import ImportDialog

        self._open(ImportDialog, source)

    def foes(self) -> None:
        from gloaming.ui.imports.foes import FoesDialog

        self._open(FoesDialog)

    def share(self) -> None:
        from gloaming.ui.imports.share import ShareDialog

        self._open(ShareDialog)

    def export(self) -> None:
        from gloaming.ui.journal.export import ExportDialog

        self._open(ExportDialog)

    def house_rules(self) -> None:
        from gloaming.ui.catalogs.house_rules import HouseRulesDialog

        self._open(HouseRulesDialog)

    def details(self) -> None:
        from gloaming.ui.shell.details import DetailsDialog

        self._open(DetailsDialog)
