from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gloaming.rules import cast, roster
from gloaming.rules.character import Character
from gloaming.ui import drags
from gloaming.ui.cast.page import CastPage
from gloaming.ui.desk import Desk
from gloaming.ui.imports.foes import FoesDialog
from tests.gui import click, dialog, drop, find, texts, type_in
from tests.tables import named
from tests.ui.cast.steps import click_dot, click_row, column_of, middle_of, pick, press, shown

SEATED = ["Player characters", "Ann", "Cy", "Named characters", "Bob", "Templates", "Thug"]


def test_the_cast_is_grouped_filtered_and_a_sound_model(page, desk, qtmodeltester):
    qtmodeltester.check(page.list.model())
    assert column_of(page.list) == SEATED
    desk.do("Add", lambda play: roster.add(play, [named(desk.world, "Thug").id], copies=10))
    assert column_of(page.list)[3:14] == ["Extras in this encounter", *(f"Thug {n}" for n in range(1, 11))]
    type_in(page, "Filter the cast", "THUG 1")
    assert column_of(page.list) == ["Extras in this encounter", "Thug 1", "Thug 10"]
    press(find(page, "Filter the cast"), "Return")
    assert find(page, "Name").text() == "Thug 1"
    press(find(page, "Filter the cast"), "Escape")
    desk.do("Another", roster.new_encounter)
    assert column_of(page.list) == SEATED


def test_arrow_keys_pass_over_headings(page):
    for name in ("Cy", "Bob", "Thug"):
        press(page.list, "Down")
        assert find(page, "Name").text() == name


def test_the_first_character_of_an_empty_cast_is_named_at_once(qtbot, new_campaign, game):
    page = shown(qtbot, CastPage(Desk(new_campaign(game, None))))
    assert any("Nobody is in the cast yet" in text for text in texts(page))
    click(page, "New")
    pick(page, "Player character")
    assert find(page, "Name").selectedText() == "New character"
    press(type_in(page, "Name", "<b>Zoë</b> & 李"), "Return")
    assert column_of(page.list) == ["Player characters", "<b>Zoë</b> & 李"]
    page.desk.undo()
    page.desk.undo()
    assert any("Nobody is in the cast yet" in text for text in texts(page))


def test_duplicate_recast_delete_and_undo(page, desk):
    click(page, "Sheet")
    pick(page, "Duplicate")
    assert find(page, "Name").text() == "Ann 2"
    click(page, "Sheet")
    pick(page, "Change to", "Template")
    assert column_of(page.list)[-3:] == ["Templates", "Ann 2", "Thug"]
    press(page.list, "Delete")
    assert column_of(page.list) == SEATED
    assert find(page, "Name").text() == "Thug"
    desk.undo()
    assert find(page, "Name").text() == "Ann 2"


def test_several_are_deleted_in_one_step(page, desk):
    click_row(page.list, "Bob", Qt.KeyboardModifier.ControlModifier)
    press(page.list, "Delete")
    assert column_of(page.list) == ["Player characters", "Cy", "Templates", "Thug"]
    desk.undo()
    assert column_of(page.list) == SEATED


def test_a_refused_change_of_role_says_why(page, ann):
    click(page, "Sheet")
    pick(page, "Change to", "Template")
    assert ann().role == "player"
    assert "is in an encounter" in page.told[-1]


def test_a_copy_follows_its_template_and_can_be_refreshed(page, desk):
    click_row(page.list, "Thug")
    click(page, "Sheet")
    pick(page, "Add to the encounter")
    assert desk.world.encounter.combatant(named(desk.world, "Thug 1").id)
    click_dot(page, "Strength", 5)
    click_row(page.list, "Thug 1")
    assert find(page, "Strength").value() == 5
    click_dot(page, "Strength", 1)
    click(page, "Sheet")
    pick(page, "Refresh from the template")
    assert named(desk.world, "Thug 1").traits["strength"] == 5


def test_a_named_copy_remembers_its_template(page, desk):
    click_row(page.list, "Thug")
    click(page, "Sheet")
    pick(page, "Make a named copy")
    assert "Named character · a copy of Thug" in texts(page)


def test_gear_dropped_on_a_card_goes_to_that_character(page, desk):
    armor = desk.world.catalog(["armor"])[0]
    drop(page.list.viewport(), drags.pack("entries", [armor.id]), middle_of(page.list, "Bob"))
    assert named(desk.world, "Bob").armor.name == armor.name


def test_paste_asks_for_an_empty_import(page, desk, qtbot):
    with qtbot.waitSignal(desk.import_requested) as asked:
        click(page, "Paste stat block")
    assert asked.args == [None]


def test_a_hidden_page_catches_up(page, desk, ann):
    page.hide()
    desk.do("Delete", lambda play: cast.delete(play, [ann().id]))
    page.show()
    assert find(page, "Name").text() == "Cy"
    assert "Ann" not in column_of(page.list)


def test_the_window_opens_a_sheet_and_its_keys_and_dialogs_work(window):
    window.desk.sheet_requested.emit(named(window.desk.world, "Bob").id)
    assert find(window, "Name").text() == "Bob"
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_D, Qt.KeyboardModifier.ControlModifier)
    assert find(window, "Name").text() == "Bob 2"
    click(window, "Roll Strength")
    click(window, "Roll Athletics")
    assert dialog(window).windowTitle() == "Bob 2 makes a test"
    dialog(window).reject()
    click(window, "Ready foes")
    assert isinstance(dialog(window), FoesDialog)


def test_the_first_of_several_imported_characters_is_opened(page, desk):
    desk.do("Import", lambda play: [cast.create(play, Character("", name, "foe")) for name in ("Yara", "Xan")])
    assert page.subject.character.name == "Xan"


def test_typing_in_the_sheet_menu_finds_a_word(page, desk):
    click_row(page.list, "Bob")
    click(page, "Sheet")
    for key in (*"temp", Qt.Key.Key_Return):
        QTest.keyClick(QApplication.activePopupWidget(), key)
    assert named(desk.world, "Bob").role == "foe" and "is in an encounter" in page.told[-1]
