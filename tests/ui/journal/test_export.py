import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from gloaming.exchange.exports.formats import FORMATS
from gloaming.rules import chronicle
from gloaming.ui.journal.export import ExportDialog
from tests import gui


@pytest.fixture
def opened(qtbot, desk, shown):
    parent = shown(QWidget())

    def open_dialog():
        dialog = ExportDialog(desk, parent)
        dialog.open()
        ready(qtbot, dialog)
        return dialog

    return open_dialog


def ready(qtbot, dialog):
    qtbot.waitUntil(gui.find(dialog, "Export…").isEnabled)


def save_as(qtbot, dialog, name=None):
    gui.click(dialog, "Export…")
    field = gui.visible(dialog, QFileDialog)[-1].findChild(QLineEdit, "fileNameEdit")
    if name:
        field.setText(str(name))
    qtbot.keyClick(field, Qt.Key.Key_Return)


@pytest.mark.parametrize("ending", FORMATS)
def test_each_format_is_previewed_and_written_beside_the_campaign(qtbot, desk, opened, ending):
    dialog = opened()
    gui.choose(dialog, "Format", FORMATS[ending])
    preview = gui.find(dialog, "Preview")
    assert preview.widget().height() > 300 if ending == "pdf" else "Rain on the docks." in preview.toPlainText()
    with qtbot.waitSignal(desk.told) as told:
        save_as(qtbot, dialog)
    path = desk.campaign.path.with_name(f"Test night - Session 1 (Players).{ending}")
    assert told.args == [f"Exported to {path}"]
    assert (b"%PDF" if ending == "pdf" else b"Rain on the docks.") in path.read_bytes()


def test_the_storytellers_copy_is_labelled_and_never_remembered(qtbot, desk, opened):
    dialog = opened()
    assert "traitor" not in gui.find(dialog, "Preview").toPlainText()
    gui.click(dialog, "Storyteller's copy")
    gui.click(dialog, "Every die and modifier")
    ready(qtbot, dialog)
    with qtbot.waitSignal(desk.told):
        save_as(qtbot, dialog)
    text = desk.campaign.path.with_name("Test night - Session 1 (Storyteller).md").read_text(encoding="utf-8")
    assert "Storyteller's copy" in text and "traitor" in text and "Lurker rolls" in text
    again = opened()
    assert gui.find(again, "Safe for players").isChecked() and gui.find(again, "Every die and modifier").isChecked()


def test_a_failure_is_told_in_the_dialog(qtbot, opened, tmp_path):
    dialog = opened()
    save_as(qtbot, dialog, tmp_path / "other.gloaming")
    qtbot.waitUntil(lambda: "campaign" in dialog.problem.text())
    assert not (tmp_path / "other.gloaming").exists()


def test_a_long_export_can_be_cancelled_and_leaves_no_file(qtbot, desk, opened, tmp_path):
    desk.do("Notes", lambda play: [chronicle.note(play, "word " * 400) for _ in range(1000)])
    (folder := tmp_path / "out").mkdir()
    dialog = opened()
    gui.choose(dialog, "Format", "PDF")
    save_as(qtbot, dialog, folder / "long.pdf")
    qtbot.waitUntil(lambda: "Writing…" in gui.texts(dialog))
    gui.click(dialog, "Cancel")
    assert dialog.isVisible() and gui.find(dialog, "Export…").isEnabled()
    assert not list(folder.iterdir())
