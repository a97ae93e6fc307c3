"""The commands that work on every page."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gloaming.rules.action import Action
from gloaming.rulesets import RULESETS
from gloaming.ui.page import Command
from gloaming.ui.shell import appearance, keys
from gloaming.ui.shell.dialogs import present
from gloaming.ui.shell.pages import PAGES

if TYPE_CHECKING:
    from gloaming.ui.window import MainWindow


def window_commands(window: MainWindow) -> list[Command]:
    desk, files, dialogs = window.desk, window.files, window.dialogs
    recent = files.recent()
    names = [path.stem for path in recent]

    def export() -> None:
        """The Journal page offers the part that it shows."""
        (window.pages.export_journal if window.pages.name == "Journal" else dialogs.export)()

    return [
        Command("Campaign", "New campaign…", files.new, ("Ctrl+N",)),
        Command("Campaign", "Open a campaign…", files.browse, ("Ctrl+O",)),
        *(
            Command(
                "Campaign/Recent", path.stem if names.count(path.stem) == 1 else str(path), partial(files.open, path)
            )
            for path in recent
        ),
        *(Command("Campaign/Samples", f"{name} sample", partial(files.sample, id)) for id, name in RULESETS.items()),
        Command("Campaign", "Rename, or set the game date…", dialogs.details),
        Command("Campaign", "House rules…", dialogs.house_rules),
        Command("Campaign", "Import…", dialogs.bring_in, ("Ctrl+I",)),
        Command("Campaign", "Ready foes…", dialogs.foes),
        Command("Campaign", "Share homebrew and characters…", dialogs.share),
        Command("Campaign", "Export the log…", export, ("Ctrl+E",)),
        Command("Campaign", "Save a copy…", window.guard.save_copy),
        Command("Campaign", "Restore a backup…", files.restore),
        Command("Campaign", "Quit", window.close, ("Ctrl+Q",)),
        Command("Edit", "Undo", desk.undo, keys.UNDO),
        Command("Edit", "Redo", desk.redo, keys.REDO),
        Command("Edit", "Correct the last result…", lambda: desk.correct(), keys.CORRECT),
        Command("Edit", "Search everything…", partial(show_palette, window), ("Ctrl+K",)),
        Command("Play", "Pass time…", partial(desk.resolve, Action("wait")), ("Ctrl+T",)),
        Command("Play", "Roll dice…", partial(desk.resolve, Action("roll")), ("Ctrl+R",)),
        *(
            Command("View", name, partial(window.pages.turn_to, name), (f"Ctrl+{number}",))
            for number, name in enumerate(PAGES, 1)
        ),
        *(
            Command("View", label, partial(appearance.choose_theme, name), checked=partial(_is_theme, name))
            for name, label in appearance.THEMES.items()
        ),
        Command("View", "Full screen", partial(_toggle_full_screen, window), ("F11",), checked=window.isFullScreen),
        Command("Help", "Manual", partial(show_manual, window), ("F1",)),
        Command("Help", "Keyboard shortcuts", partial(_show_shortcuts, window), ("Ctrl+/",)),
        Command("Help", "About Gloaming", partial(show_about, window)),
    ]


def in_menu_order(own: list[Command], of_page: list[Command]) -> list[Command]:
    """The page's menus come after the window's first ones, and before View and Help."""
    return sorted([*own, *of_page], key=lambda command: {"View": 1, "Help": 2}.get(command.menu, 0))


def _is_theme(name: str) -> bool:
    return appearance.chosen_theme() == name


def _toggle_full_screen(window: QWidget) -> None:
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)


def show_palette(window: MainWindow) -> None:
    from gloaming.ui.shell.palette import Palette

    Palette(window).show()


def _show_shortcuts(window: MainWindow) -> None:
    from gloaming.ui.shell.help import ShortcutsDialog

    groups = {"Everywhere": window_commands(window)} | {name: window.pages.page(name).commands() for name in PAGES}
    present(ShortcutsDialog(groups, window.pages.name, window))


def show_manual(parent: QWidget) -> None:
    from gloaming.ui.shell.manual import Manual

    manual = parent.findChild(Manual) or Manual(parent)
    manual.show()
    manual.raise_()
    manual.activateWindow()


def show_about(parent: QWidget) -> None:
    from gloaming.ui.shell.help import AboutDialog

    present(AboutDialog(parent))
