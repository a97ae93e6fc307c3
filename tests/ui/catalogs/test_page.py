import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from gloaming.campaign import Campaign
from gloaming.rules import chronicle, describe
from gloaming.rules.effects import EFFECTS
from gloaming.rules.items import Item
from gloaming.rules.values import evolve
from gloaming.ui import drags
from gloaming.ui.catalogs.editor import EntryDialog
from gloaming.ui.catalogs.page import CatalogsPage
from gloaming.ui.imports.share import ShareDialog
from gloaming.ui.widgets.controls import NumberBox
from tests.gui import choose, click, dialog, find, texts, type_in, visible
from tests.tables import named
from tests.ui.cast.steps import LEFT, click_row, column_of, pick, press, shown


@pytest.fixture(params=["nwod", "awod", "sundown"])
def game(request):
    return request.param


@pytest.fixture
def page(qtbot, desk):
    return shown(qtbot, CatalogsPage(desk))


def field_of(desk, kind, key):
    return next(each for each in desk.rules.kinds[kind].fields if each.key == key)


def brew(desk, *damages):
    entries = [Item(f"Blade {n}", "melee", {"damage": n}) for n in damages]
    return desk.do("Brew", lambda play: chronicle.save_entries(play, entries))


def sort_by(page, label):
    header = page.table.horizontalHeader()
    section = [each.label for each in page.model.columns].index(label)
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(section) + 15, 8))


def test_new_entries_are_shown_whatever_was_searched_for(page, desk):
    type_in(page, "Search the catalogs", "pistol")
    brew(desk, 2, 1)
    assert page.detail.entry.name == "Blade 1"
    assert "Blade 2" in column_of(page.table)


def test_every_entry_of_every_kind_is_listed_and_explained(page, desk, qtmodeltester):
    assert len(column_of(page.table)) == len(desk.world.catalog())
    for kind in desk.rules.kinds.values():
        click(page, kind.plural)
        assert sorted(column_of(page.table)) == sorted(map(desk.rules.in_prose, desk.world.catalog([kind.key])))
        assert {each.label for each in kind.fields if each.main} <= {each.label for each in page.model.columns}
        cells = [text for index in range(page.model.columnCount()) for text in column_of(page.table, index)]
        assert not any("_" in text for text in cells)
        for entry in page.model.entries[-1:]:
            click_row(page.table, entry.name)
            assert all(
                line in "".join(texts(page.detail)) for line in (entry.name, *describe.explain(desk.rules, entry))
            )
    qtmodeltester.check(page.model)
    type_in(page, "Search the catalogs", "e")


def test_numbers_sort_as_numbers(page, desk):
    brew(desk, 10, 9, 100, 2)
    click(page, desk.rules.kinds["melee"].plural)
    choose(page, "Whose entries", "My own")
    ascending = ["Blade 2", "Blade 9", "Blade 10", "Blade 100"]
    assert column_of(page.table) == ascending
    click_row(page.table, "Blade 9")
    for expected in (ascending, ascending[::-1]):
        sort_by(page, field_of(desk, "melee", "damage").label)
        assert column_of(page.table) == expected
    assert page.detail.entry.name == "Blade 9"


def test_search_filter_and_show_entry(page, desk):
    (blade,) = brew(desk, 7)
    type_in(page, "Search the catalogs", " 7  BLADE")
    assert column_of(page.table) == ["Blade 7"]
    assert drags.unpack(page.model.mimeData(page.table.selectedIndexes()), "entries") == [blade]
    choose(page, "Whose entries", "The game's")
    assert column_of(page.table) == []
    assert page.detail.entry is None
    page.show_entry(blade)
    assert page.detail.entry.id == blade


def test_an_entry_is_given_or_used(page, desk):
    grenade = desk.world.catalog(["explosive"])[0]
    page.show_entry(grenade.id)
    type_in(page, "Filter characters", "bo")
    click(page, "Give to Bob")
    bob = named(desk.world, "Bob")
    assert bob.item(grenade.name).id == grenade.id
    click(page, "Use on Bob")
    assert [(each.do, each.targets) for each in page.resolving] == [("explosion", (bob.id,))]


def test_a_new_weapon_takes_every_effect_and_is_kept(page, desk):
    click(page, "New")
    editor = dialog(page)
    choose(editor, "Kind", desk.rules.kinds["melee"].label)
    click(editor, "Save")
    assert editor.problem.text() == "A name cannot be empty."
    type_in(editor, "Name", "<b>Zoë</b> & 李")
    type_in(editor, field_of(desk, "melee", "damage").label, 4)
    for action in find(editor, "Add a special effect").menu().actions():
        action.trigger()
    type_in(editor, "Armor piercing: Rating", 3)
    click(editor, "Remove Stun")
    assert any("Armor piercing 3" in text for text in texts(editor))
    click(editor, "Save")
    reopened = Campaign.open(desk.campaign.path, read_only=True)
    (entry,) = reopened.world.homebrew.values()
    reopened.close()
    assert (entry.name, entry.kind, entry.number("damage")) == ("<b>Zoë</b> & 李", "melee", 4)
    assert [each.kind for each in entry.effects] == [key for key in EFFECTS if key != "stun"]
    assert page.detail.entry == entry
    choose(page, "Filter", "Effect: Poisoned")
    assert entry.name in column_of(page.table)
    assert all(each.has_effect("venom") for each in page.model.entries)


def test_the_form_changes_nothing_that_was_not_touched(page, desk):
    for entry in desk.world.catalog():
        editor = EntryDialog(desk, entry, page)
        assert desk.rules.checked_item(editor.item()) == entry
        assert not editor.problem.text()
        editor.deleteLater()


def test_a_blank_entry_of_any_kind_can_be_saved(page, desk):
    for kind in desk.rules.kinds.values():
        click(page, kind.plural)
        click(page, "New")
        type_in(dialog(page), "Name", "Mine")
        click(dialog(page), "Save")
        assert (page.detail.entry.name, page.detail.entry.kind) == ("Mine", kind.key)


def test_a_custom_condition_changes_a_character(page, desk):
    click(page, desk.rules.kinds["condition"].plural)
    click(page, "New")
    type_in(dialog(page), "Name", "Withered")
    type_in(dialog(page), field_of(desk, "condition", "strength").label, -2)
    click(dialog(page), "Save")
    assert page.detail.entry.values == {"strength": -2}
    click(page, "Use on Ann")
    desk.perform(page.resolving[0])
    assert desk.rules.trait(named(desk.world, "Ann"), "strength") == 1


def test_copy_edit_refresh_copies_and_delete(page, desk):
    knife, damage = desk.world.find("Knife", ["melee"]), field_of(desk, "melee", "damage").label
    page.show_entry(knife.id)
    press(page.table, "Delete")
    assert page.told == ["Only your own entries can be deleted."]
    click(page, "Copy and edit")
    click(dialog(page), "Save")
    assert evolve(page.detail.entry, id=knife.id) == evolve(knife, name="Knife 2")
    click(page, "Give to Ann")
    click(page, "Edit")
    type_in(dialog(page), damage, 9)
    click(dialog(page), "Save")
    assert named(desk.world, "Ann").item("Knife 2").values == knife.values
    click(page, "Refresh copies")
    assert named(desk.world, "Ann").item("Knife 2").number("damage") == 9
    click(page, "Delete")
    assert "Knife 2" not in column_of(page.table)
    desk.undo()
    assert "Knife 2" in column_of(page.table)
    assert desk.rules.catalog[knife.id] == knife


def test_house_rules_are_changed_and_reset(page, desk):
    ruling = next(each for each in desk.rules.rulings if each.type == "number" and each.default < each.high)
    click(page, "House rules")
    assert len(visible(dialog(page), NumberBox) + visible(dialog(page), QCheckBox)) > 1
    type_in(dialog(page), ruling.label, ruling.default + 1)
    click(dialog(page), "Save")
    assert desk.world.chronicle.house_rules == {ruling.key: ruling.default + 1}
    click(page, "House rules")
    assert find(dialog(page), f"Reset {ruling.label}")
    click(dialog(page), "Reset to our rulings")
    click(dialog(page), "Save")
    assert desk.world.chronicle.house_rules == {}
    desk.undo()
    assert desk.rules.house.values[ruling.key] == ruling.default + 1


def test_a_poison_takes_its_conditions_from_the_catalog(page, desk):
    click(page, desk.rules.kinds["poison"].plural)
    click(page, "New")
    type_in(dialog(page), "Name", "Marsh gas")
    find(dialog(page), "Conditions").menu().popup(QPoint())
    pick(dialog(page), "Prone")
    click(dialog(page), "Save")
    assert page.detail.entry.names("conditions") == ("Prone",)


def test_importing_and_sharing_are_reached(page, desk, qtbot):
    with qtbot.waitSignal(desk.import_requested):
        click(page, "Import a table")
    click(page, "Share")
    assert isinstance(dialog(page), ShareDialog)


def test_one_entry_saved_renamed_or_undone_takes_its_place_in_the_order(page, desk):
    type_in(page, "Search the catalogs", "blade")

    def blades():
        return [name for name in column_of(page.table) if name.startswith("Blade ")]

    for damage in (10, 2, 9):
        (last,) = brew(desk, damage)
    assert blades() == ["Blade 2", "Blade 9", "Blade 10"]
    desk.do("Rename", lambda play: chronicle.save_entry(play, evolve(desk.world.entry(last), name="Blade 1")))
    assert blades() == ["Blade 1", "Blade 2", "Blade 10"]
    desk.undo()
    desk.undo()
    assert blades() == ["Blade 2", "Blade 10"]
