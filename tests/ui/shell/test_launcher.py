from pathlib import Path

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QSplitter

from gloaming.rulesets import RULESETS
from gloaming.ui import theme
from gloaming.ui.shell import appearance, memory
from gloaming.ui.shell.new_campaign import free_path
from gloaming.ui.shell.welcome import Welcome
from gloaming.ui.window import MainWindow
from tests import gui
from tests.ui.shell.steps import file_drag, pick, press


@pytest.fixture
def saved(new_campaign):
    def make():
        campaign = new_campaign("nwod")
        campaign.close()
        return campaign.path

    return make


def test_the_first_launch_starts_a_campaign_and_the_next_reopens_it(start, own_home):
    launcher = start()
    gui.click(launcher.window, "Create")
    assert "A name cannot be empty." in gui.texts(launcher.window)
    gui.type_in(launcher.window, "Campaign name", "Smoke / Mirrors?")
    gui.choose(launcher.window, "Game", "aWoD")
    press(launcher.window, "Return")
    path = launcher.window.desk.campaign.path
    assert path == own_home / "Documents/Gloaming/Smoke Mirrors.gloaming"
    desk = start().window.desk
    assert (desk.campaign.path, desk.world.chronicle.name, desk.rules.id) == (path, "Smoke / Mirrors?", "awod")


@pytest.mark.parametrize("game", RULESETS)
def test_each_game_has_a_sample(start, game):
    launcher = start()
    gui.click(launcher.window, f"{RULESETS[game]} sample")
    assert launcher.window.desk.rules.id == game
    assert len(launcher.window.desk.world.encounter.sides) > 1


def test_a_new_campaign_never_overwrites_one(start, saved):
    launcher, paths = start(saved()), []
    for _ in range(2):
        press(launcher.window, "Ctrl+N")
        dialog = gui.dialog(launcher.window)
        gui.type_in(dialog, "Campaign name", "Twice")
        press(dialog, "Return")
        paths.append(launcher.window.desk.campaign.path)
    assert [path.name for path in paths if path.exists()] == ["Twice.gloaming", "Twice 2.gloaming"]
    assert [each for each in QApplication.topLevelWidgets() if each.isVisible()] == [launcher.window]


@pytest.mark.parametrize(("name", "stem"), [("../..", "Campaign"), ("nul", "Campaign nul"), ("李" * 80, "李" * 50)])
def test_any_name_makes_a_usable_file_name(tmp_path, name, stem):
    assert free_path(tmp_path, name) == tmp_path / f"{stem}.gloaming"


def test_a_folder_that_cannot_be_made_is_explained(start, own_home):
    (own_home / "Documents").write_text("a file")
    launcher = start()
    gui.type_in(launcher.window, "Campaign name", "Lost")
    gui.click(launcher.window, "Create")
    gui.click(launcher.window, "aWoD sample")
    assert sum("cannot be saved" in text for text in gui.texts(launcher.window)) == 2


def test_recent_open_and_drop_switch_campaigns(start, saved, qtbot):
    first, second = saved(), saved()
    launcher = start(first)
    gui.drop(launcher.window, file_drag(first))
    assert gui.find(launcher.window, "Message").text() == "That campaign is the one that is open."
    gui.drop(launcher.window, file_drag(second))
    assert launcher.window.desk.campaign.path == second
    pick(launcher.window, "Campaign", "Recent", first.stem)
    assert launcher.window.desk.campaign.path == first
    press(launcher.window, "Ctrl+O")
    chooser = gui.dialog(launcher.window)
    chooser.focusWidget().setText(second.name)
    chooser.accept()
    qtbot.waitUntil(lambda: launcher.window.desk.campaign.path == second)
    assert memory.recent() == [second, first]


def test_it_remembers_its_size_layout_page_and_theme(start, saved, dark_afterwards):
    window = start(saved()).window
    window.resize(window.minimumSizeHint().width() + 200, 610)
    splitter = next(each for each in gui.visible(window, QSplitter) if each.objectName())
    name, before = splitter.objectName(), splitter.saveState()
    splitter.moveSplitter(splitter.sizes()[0] + 30, 1)
    moved = splitter.saveState()
    assert moved != before
    pick(window, "View", "Light theme")
    assert theme.color("panel").lightness() > 200
    assert window.grab().toImage().pixelColor(3, 3) == theme.color("panel")
    press(window, "Ctrl+3")
    window = start().window
    assert (window.height(), window.pages.name, appearance.chosen_theme()) == (610, "Catalogs", "light")
    assert window.pages.page("Table").findChild(QSplitter, name).saveState() == moved


def test_the_welcome_screen_switches_the_theme(start):
    window = start().window
    gui.click(window, "Light theme")
    assert memory.text("theme") == "light"
    gui.click(window, "Dark theme")
    assert memory.text("theme") == "dark"


def test_enter_on_the_game_creates_the_campaign(start, qtbot):
    launcher = start()
    gui.type_in(launcher.window, "Campaign name", "Dusk")
    game = gui.find(launcher.window, "Game", QComboBox)
    game.setFocus()
    qtbot.waitUntil(game.hasFocus)
    qtbot.keyClick(game, Qt.Key.Key_Return)
    assert launcher.window.desk.world.chronicle.name == "Dusk"


def test_a_missing_last_campaign_leads_to_the_welcome_screen(start, saved):
    other, path = saved(), saved()
    start(other)
    start(path).window.close()
    path.unlink()
    launcher = start()
    assert isinstance(launcher.window, Welcome)
    assert any(str(path) in text for text in gui.texts(launcher.window))
    assert not path.exists()
    gui.click(launcher.window, other.stem)
    assert launcher.window.desk.campaign.path == other


def test_a_damaged_last_campaign_is_explained_and_left_alone(start, saved):
    path = saved()
    start(path).window.close()
    path.write_bytes(b"shopping list " * 99)
    window = start().window
    assert isinstance(window, Welcome)
    assert any(path.name in text for text in gui.texts(gui.dialog(window)))
    assert path.read_bytes() == b"shopping list " * 99
    assert not gui.visible(start().window, QDialog)


def test_an_error_in_building_the_window_leads_to_the_welcome_screen(start, saved, monkeypatch, qtbot):
    monkeypatch.setattr(memory, "page", lambda _: 1 / 0)
    with qtbot.captureExceptions() as caught:
        window = start(saved()).window
    assert isinstance(window, Welcome)
    assert [kind for kind, *_ in caught] == [ZeroDivisionError]


def test_spoiled_settings_do_not_stop_the_launch(start, saved):
    file = Path(QSettings().fileName())
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(b"geometry=12\nrecent=@ByteArray(x)\ntheme=a,b\nlast=@Invalid()\n\xff\xfe[[")
    assert isinstance(start().window, Welcome)
    assert isinstance(start(saved()).window, MainWindow)


def test_the_players_screen_comes_back_if_it_was_open(start, saved):
    start(saved()).window.pages.table().toggle_players()
    table = start().window.pages.table()
    assert table.players_shown
    table.toggle_players()
    assert not start().window.pages.table().players_shown
