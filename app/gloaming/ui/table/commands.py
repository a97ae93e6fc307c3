"""The Table's commands, which the window turns into menus, keys and search results."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from gloaming.ui.page import Command
from gloaming.ui.table import maps, menus
from gloaming.ui.table.gestures import Gestures
from gloaming.ui.widgets.menu import Menu

if TYPE_CHECKING:
    from gloaming.ui.table.page import TablePage

_MANEUVER_KEYS = {"grapple": ("G",), "throw": ("Shift+G",)}


def table_commands(page: TablePage) -> list[Command]:
    return [*_encounter(page), *_turn(page), *_combatant(page), *_board(page)]


def _encounter(page: TablePage) -> list[Command]:
    gestures, spot, command = page.gestures, page.gestures.spot, partial(Command, "Encounter")

    def opened() -> bool:
        return page.desk.world.encounter is not None

    def manned() -> bool:
        return bool(spot.combatants)

    return [
        command("New encounter", gestures.new_encounter, ("Ctrl+Shift+N",)),
        command("Switch encounter…", page.header.show_encounters, ("L",)),
        command("Rename the encounter…", gestures.rename_encounter, ("F2",), enabled=opened),
        command("Delete the encounter", gestures.delete_encounter, enabled=opened),
        command("Search the library", page.library.begin_search, ("/",)),
        command("Add the party", gestures.add_party, ("Shift+A",)),
        command("Add a quick foe…", gestures.add_throwaway, ("Q",)),
        command("Add ready foes…", gestures.ready_foes, ("Shift+Q",)),
        command("Roll initiative", gestures.turns.roll_initiative, ("Shift+I",), enabled=manned),
        command("Type initiative…", lambda: gestures.turns.type_initiative(spot.selected), ("I",), enabled=manned),
        command("Start, or next turn", gestures.turns.advance, ("Space",)),
        command("End the fight", gestures.turns.end_fight, ("Shift+E",), enabled=lambda: spot.running),
        command("Run or cancel the forecast", page.forecast.toggle, ("F",)),
        command("Clear the forecast", page.forecast.clear, enabled=lambda: not page.forecast.results.isHidden()),
        command("Players' screen", page.toggle_players, ("F9",), checked=lambda: page.players_shown),
    ]


def _turn(page: TablePage) -> list[Command]:
    gestures, spot = page.gestures, page.gestures.spot
    command = partial(Command, "Action", enabled=lambda: bool(spot.actor))

    def armed(index: int) -> bool:
        return index < len(spot.weapons)

    return [
        command("Attack…", gestures.attack, ("A",)),
        command("Repeat the last attack", gestures.repeat, ("R",)),
        command("Next target", partial(spot.next_target, 1), ("T",)),
        command("Previous target", partial(spot.next_target, -1), ("Shift+T",)),
        command("Dodge…", partial(page.bar.act, "dodge"), ("D",)),
        command("Test…", partial(page.bar.act, "test"), ("E",)),
        *(
            command(f"{verb.label}…", partial(page.bar.act, verb.key), _MANEUVER_KEYS.get(verb.key, ()))
            for verb in page.desk.rules.verbs.values()
            if verb.actor and verb.group in ("attack", "care") and verb.key != "attack"
        ),
        *(
            command(f"{field.label}…", partial(gestures.maneuver, field))
            for field in page.desk.rules.verbs["attack"].fields
            if field.maneuver
        ),
        command("More actions…", page.bar.show_more, ("M",)),
        command("Delay", gestures.turns.delay, ("W",), enabled=lambda: bool(spot.turn)),
        *(
            Command(
                "Action/Weapon",
                f"Weapon {n + 1}",
                partial(spot.choose_weapon, n),
                (str(n + 1),),
                enabled=partial(armed, n),
            )
            for n in range(9)
        ),
    ]


def _combatant(page: TablePage) -> list[Command]:
    gestures, spot, desk = page.gestures, page.gestures.spot, page.desk

    def command(label: str, run: Callable[[Sequence[str]], object], *keys: str) -> Command:
        return Command(
            "Combatant",
            label,
            lambda: spot.subjects and run(spot.subjects),
            keys,
            enabled=lambda: bool(spot.subjects),
        )

    def pop(fill: Callable[[Menu, Gestures, Sequence[str]], None], ids: Sequence[str]) -> None:
        fill(menu := Menu(page), gestures, ids)
        menu.under(page.header)

    def remove() -> None:
        if spot.selected:
            gestures.remove(spot.selected)
        elif page.board.marker:
            gestures.clear_marker(page.board.marker)

    return [
        command("Damage…", lambda ids: gestures.act(desk.rules.verbs["damage"], ids), "X"),
        command("Heal…", lambda ids: gestures.act(desk.rules.verbs["heal"], ids), "H"),
        command("Conditions…", partial(pop, menus.add_conditions), "C"),
        command("Take the turn now", lambda ids: gestures.turns.act_now(ids[0]), "N"),
        command("Act out of turn", lambda ids: spot.let_act(ids[0]), "O"),
        command("Move earlier in the order", lambda ids: gestures.turns.shift(ids, -1), "Alt+Up"),
        command("Move later in the order", lambda ids: gestures.turns.shift(ids, 1), "Alt+Down"),
        command("Change side…", partial(pop, menus.add_sides), "Shift+S"),
        command("Hide from the players, or reveal", gestures.toggle_hidden, "V"),
        command("Put on the board, or take off", gestures.toggle_placed, "P"),
        command("Give up the fight: flee", gestures.flee),
        command("Give up the fight: surrender", gestures.surrender),
        command("Open sheet", lambda ids: desk.sheet_requested.emit(ids[0]), "S"),
        Command(
            "Combatant",
            "Remove the selection",
            remove,
            ("Del",),
            enabled=lambda: bool(spot.selected or page.board.marker),
        ),
    ]


def _board(page: TablePage) -> list[Command]:
    board, gestures = page.board, page.gestures
    command = partial(Command, "Board", enabled=lambda: page.board_shown)
    steps = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}

    def mined() -> bool:
        return bool(board.markers)

    return [
        Command("Board", "Show the board", page.toggle_board, ("B",), checked=lambda: page.board_shown),
        command("Place everyone", gestures.deploy, ("Shift+P",)),
        command("Choose a map image…", partial(maps.choose, gestures)),
        command("Fit the board", board.fit, ("Z",)),
        command("Zoom in", partial(board.zoom_by, 1.25), ("+", "=")),
        command("Zoom out", partial(board.zoom_by, 0.8), ("-",)),
        command("Choose the next hazard", board.next_marker, ("K",), enabled=mined),
        command("Set off the hazard…", page.set_off, ("Shift+X",), enabled=lambda: mined() or bool(page.fuses.live)),
        *(
            command(f"Step {way.lower()}", partial(board.nudge, *step), (f"Ctrl+Shift+{way}",))
            for way, step in steps.items()
        ),
    ]
