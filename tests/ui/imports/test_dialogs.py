import json

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMenu

from gloaming.ui.desk import Desk
from gloaming.ui.imports.dialog import ImportDialog
from gloaming.ui.imports.foes import FoesDialog
from gloaming.ui.imports.share import ShareDialog
from tests.exchange.imports.test_pastes import D6
from tests.gui import click, drop, find, texts, type_in, visible
from tests.material import BLOCKS, GEAR, read
from tests.tables import named


@pytest.fixture
def opened(qtbot):
    def show(dialog):
        qtbot.addWidget(dialog)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        dialog.open()
        dialog.activateWindow()
        qtbot.waitActive(dialog)
        return dialog

    return show


def column(view, number=0):
    return [view.model().index(row, number).data() for row in range(view.model().rowCount())]


def press(view, row, number=0, *, tick=False):
    index = view.model().index(row, number)
    view.scrollTo(index)
    where = view.visualRect(index).center()
    if tick:
        where.setX(view.visualRect(index).left() + 10)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=where)


def set_value(dialog, label, text):
    values = find(dialog, "Values")
    press(values, column(values).index(label), 1)
    QTest.keyClick(type_in(values, label, text), Qt.Key.Key_Return)
    QApplication.processEvents()


def found_rows(qtbot, dialog, count):
    qtbot.waitUntil(lambda: len(column(find(dialog, "Found"))) == count)
    return find(dialog, "Found")


def choose_file(dialog, path):
    (chooser,) = visible(dialog, QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()
    QApplication.processEvents()


def test_paste_edit_untick_and_import_in_one_step(desk, game, opened, qtbot, qtmodeltester):
    before = desk.world.entities()
    dialog = opened(ImportDialog(desk, None, None))
    assert not find(dialog, "Import", QAbstractButton).isEnabled()
    QApplication.clipboard().setText(f"{BLOCKS[game]}\nMy gear\n{GEAR}Oar,Melee,?,1\n")
    QTest.keyClick(find(dialog, "Text to import"), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    found = found_rows(qtbot, dialog, 3)
    assert "“Oar”, is left out" in find(dialog, "To check").toPlainText()
    assert find(dialog, "To check").viewport().height() > 10 * dialog.fontMetrics().lineSpacing()
    qtmodeltester.check(found.model())
    qtmodeltester.check(find(dialog, "Values").model())
    set_value(dialog, "Name", "<b>Zoë</b>")
    set_value(dialog, "Strength", 5)
    values = find(dialog, "Values")
    press(values, column(values).index("Role"), 1)
    QTest.keyClick(find(values, "Role"), Qt.Key.Key_Down)
    QTest.keyClick(find(values, "Role"), Qt.Key.Key_Return)
    press(found, 2, tick=True)
    press(found, 1, 1)
    set_value(dialog, "Damage", 4)
    assert desk.world.entities() == before
    click(dialog, "Import 1 character and 1 catalog entry")
    zoe = named(desk.world, "<b>Zoë</b>")
    assert (zoe.traits["strength"], zoe.role) == (5, "template")
    assert [(each.name, each.number("damage")) for each in desk.world.homebrew.values()] == [("Boat Hook", 4)]
    desk.undo()
    assert desk.world.entities() == before


def test_a_role_is_changed_in_the_list_or_among_the_values(desk, game, opened, qtbot, qtlog):
    dialog = opened(ImportDialog(desk, BLOCKS[game], None))
    found, values = found_rows(qtbot, dialog, 1), find(dialog, "Values")
    press(values, column(values).index("Role"), 1)
    box = find(values, "Role")
    assert box.width() >= box.sizeHint().width()
    QTest.keyClick(box, Qt.Key.Key_T)
    QTest.keyClick(box, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: column(found, 1) == ["Template ▾"])
    assert not [each for each in qtlog.records if "editing failed" in each.message]
    press(found, 0, 1)
    (menu,) = visible(dialog, QMenu)
    (player,) = (each for each in menu.actions() if each.text() == "Player character")
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(player).center())
    click(dialog, "Import 1 character")
    assert named(desk.world, column(found)[0]).role == "player"


def choose_role(dialog, row, typed):
    press(find(dialog, "Found"), row, 1)
    (menu,) = visible(dialog, QMenu)
    assert menu.activeAction().text() == "Named character"
    QTest.keyClicks(menu, typed)
    QTest.keyClick(menu, Qt.Key.Key_Return)


def test_changes_outlast_a_correction_of_the_source(desk, game, opened, qtbot):
    block = BLOCKS[game].partition("\n")[2]
    dialog = opened(ImportDialog(desk, f"Ida\n{block}\nJo\n{block}\nKit\n{block}", None))
    found, box = found_rows(qtbot, dialog, 3), find(dialog, "Text to import")
    press(found, 2, tick=True)
    choose_role(dialog, 0, "temp")
    choose_role(dialog, 1, "p")
    set_value(dialog, "Name", "Josephine")
    set_value(dialog, "Strength", 5)
    set_value(dialog, "Size", 6)
    box.setPlainText("Half typed")
    found_rows(qtbot, dialog, 0)
    box.setPlainText(f"Hal\n{block}\nIda\n{block}\nJo\nSize: 4\n{block}\nKit\n{block}")
    found_rows(qtbot, dialog, 4)
    click(dialog, "Import 3 characters")
    hal, ida, jo = (named(desk.world, name) for name in ("Hal", "Ida", "Josephine"))
    assert (hal.role, ida.role, jo.role) == ("foe", "template", "player")
    assert (jo.traits["strength"], jo.traits["size"]) == (5, 4)


def test_a_long_name_has_the_room_that_no_note_needs(desk, game, opened, qtbot):
    name = "Lieutenant Marguerite Okonkwo"
    found = found_rows(qtbot, opened(ImportDialog(desk, f"{name}\n" + BLOCKS[game].partition("\n")[2], None)), 1)
    found.window().resize(1180, 640)
    assert found.isColumnHidden(2)
    qtbot.waitUntil(lambda: found.columnWidth(0) >= found.sizeHintForColumn(0))


def test_a_clash_is_shown_and_replacing_is_a_choice(desk, game, opened, qtbot):
    bob = named(desk.world, "Bob")
    dialog = opened(ImportDialog(desk, "Bob\n" + BLOCKS[game].partition("\n")[2], None))
    found = found_rows(qtbot, dialog, 1)
    assert column(found, 2) == ["Added as Bob 2"]
    assert found.columnWidth(2) >= found.sizeHintForColumn(2) > 0
    click(dialog, "Replace those with the same name")
    assert column(found, 2) == ["Replaces your Bob"]
    set_value(dialog, "Name", " ")
    assert "A name cannot be empty." in texts(dialog)
    QTest.keyClick(dialog, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert desk.world.characters[bob.id].specialties
    assert desk.campaign.undo_label == "Import Bob"


def test_files_are_dropped_or_chosen_and_a_bad_one_says_why(desk, opened, qtbot, tmp_path):
    (tmp_path / "gear.csv").write_text(GEAR)
    (tmp_path / "bad.pdf").write_text("not a sheet")
    dialog = opened(ImportDialog(desk, None, None))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / "gear.csv"))])
    drop(find(dialog, "Text to import").viewport(), data)
    assert column(found_rows(qtbot, dialog, 2)) == ["Boat Hook", "Rolling Pin"]
    assert find(dialog, "Text to import").toPlainText() == GEAR
    click(dialog, "Open a file…")
    choose_file(dialog, tmp_path / "bad.pdf")
    found_rows(qtbot, dialog, 0)
    assert any(text.startswith("bad.pdf: This PDF is damaged") for text in texts(dialog))
    drop(dialog, data)
    found_rows(qtbot, dialog, 2)


def test_long_work_can_be_cancelled(desk, game, opened, qtbot):
    dialog = opened(ImportDialog(desk, BLOCKS[game] * 3000, None))
    qtbot.waitUntil(lambda: "Reading…" in texts(dialog))
    click(find(dialog, "Progress").parent(), "Cancel")
    assert dialog.isVisible() and "Reading…" not in texts(dialog)
    assert (column(find(dialog, "Found")), desk.campaign.undo_label) == ([], "")


def test_ready_foes_join_the_encounter_from_one_template(desk, opened, qtmodeltester):
    for copies in (2, 1):
        dialog = opened(FoesDialog(desk, None))
        qtmodeltester.check(find(dialog, "Ready foes").model())
        type_in(dialog, "Copies", copies)
        search = type_in(dialog, "Search the foes", "people cult")
        assert "Cultist" in texts(dialog)
        QTest.keyClick(search, Qt.Key.Key_Return)
    names = [desk.world.characters[each.id].name for each in desk.world.encounter.combatants]
    assert names[-3:] == ["Cultist 1", "Cultist 2", "Cultist 3"]
    assert named(desk.world, "Cultist").role == "template"


def test_ready_foes_can_join_unseen(desk, opened):
    dialog = opened(FoesDialog(desk, None, hidden=True))
    type_in(dialog, "Search the foes", "people cult")
    click(dialog, "Add to encounter")
    hidden = [desk.world.characters[each.id].name for each in desk.world.encounter.combatants if each.hidden]
    assert hidden == ["Cultist 1"]


def test_a_ready_foe_joins_the_cast_once(desk, opened):
    for _ in range(2):
        dialog = opened(FoesDialog(desk, None))
        type_in(dialog, "Search the foes", "werewolf")
        click(dialog, "Add to cast")
    assert "Already among your templates." in texts(dialog)
    assert (named(desk.world, "Werewolf").role, len(desk.world.encounter.combatants)) == ("template", 3)


def test_a_pack_holds_only_what_is_ticked(desk, game, opened, tmp_path, qtmodeltester):
    dialog = opened(ShareDialog(desk, None))
    view = find(dialog, "What to share")
    qtmodeltester.check(view.model())
    assert not find(dialog, "Save pack…").isEnabled()
    press(view, column(view).index("Thug"), tick=True)
    click(dialog, "Save pack…")
    choose_file(dialog, tmp_path / "other.gloaming")
    assert not (tmp_path / "other.gloaming").exists()
    click(dialog, "Save pack…")
    choose_file(dialog, tmp_path / "thugs.json")
    assert list(json.loads((tmp_path / "thugs.json").read_text())["cast"]) == ["Thug"]
    assert read(game, tmp_path / "thugs.json").cast[0].traits == named(desk.world, "Thug").traits


def test_a_table_keeps_its_rows_and_prose_wraps(desk, opened):
    box = find(opened(ImportDialog(desk, "Weapon\tDamage\nHook\t2", None)), "Text to import")
    assert box.lineWrapMode() == box.LineWrapMode.NoWrap
    box.setPlainText("Strength 2, Dexterity 3")
    assert box.lineWrapMode() == box.LineWrapMode.WidgetWidth


@pytest.mark.parametrize("game", ["awod"])
def test_the_preview_shows_the_dice_that_a_power_gives(desk, game, opened, qtbot):
    dialog = opened(ImportDialog(desk, None, None))
    QApplication.clipboard().setText(f"Al\n{D6}\nPowers: Fortitude")
    QTest.keyClick(find(dialog, "Text to import"), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    found_rows(qtbot, dialog, 1)
    values = find(dialog, "Values")
    row = column(values).index("Fortitude dice")
    assert column(values, 1)[row] == "2"
    set_value(dialog, "Fortitude dice", 4)
    assert column(values, 1)[row] == "4"


def test_the_clipboard_is_pasted_with_the_mouse(qtbot, desk, opened, game):
    dialog = opened(ImportDialog(desk, None, None))
    QApplication.clipboard().setText(BLOCKS[game])
    click(dialog, "Paste")
    found_rows(qtbot, dialog, 1)
    assert find(dialog, "Text to import").toPlainText() == BLOCKS[game]


def test_what_to_check_is_listed_by_character(new_campaign, opened, qtbot):
    blocks = "<b>Vic</b>\nStrength 3, Agility 2\nGear: tire iron\n\nWes\nStrength 2, Agility 4\nGear: whip\n"
    dialog = opened(ImportDialog(Desk(new_campaign("awod")), blocks, None))
    names = column(found_rows(qtbot, dialog, 2))
    first, second = find(dialog, "To check").toPlainText().split(f"\n{names[1]}\n")
    assert first.startswith(f"{names[0]}\n• ") and "tire iron" in first.lower() and "whip" in second.lower()
