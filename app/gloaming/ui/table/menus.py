"""The Table's pop-up menus."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from gloaming.rules.action import VERB_GROUPS, Action
from gloaming.rules.prepare import item_actions
from gloaming.rules.values import evolve
from gloaming.ui import theme
from gloaming.ui.table.gestures import Gestures
from gloaming.ui.widgets.basics import literal
from gloaming.ui.widgets.menu import Menu


def drag_label(text: str) -> QPixmap:
    metrics = QFontMetrics(theme.font())
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, 240)
    picture = QPixmap(metrics.horizontalAdvance(text) + 20, metrics.height() + 10)
    picture.fill(theme.color("raised"))
    with QPainter(picture) as painter:
        painter.setPen(theme.color("accent"))
        painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
        painter.setFont(theme.font())
        painter.setPen(theme.color("text"))
        painter.drawText(QRectF(picture.rect()), Qt.AlignmentFlag.AlignCenter, text)
    return picture


def encounter_menu(gestures: Gestures, parent: QWidget) -> Menu:
    menu, world = Menu(parent), gestures.desk.world
    menu.item("New encounter", gestures.new_encounter, "Ctrl+Shift+N")
    if world.encounter:
        menu.item("Rename…", gestures.rename_encounter, "F2")
        menu.item("Delete", gestures.delete_encounter)
        menu.addSeparator()
    newest = sorted(world.encounters.values(), key=lambda each: each.id, reverse=True)
    finished = [each for each in newest if each.finished and each is not world.encounter]
    current = [each for each in newest if not each.finished or each is world.encounter]
    for encounters, title in ((current, ""), (finished, "Finished")):
        into = menu.branch(title) if title and encounters else menu
        for each in encounters:
            state = f"round {each.round}" if each.running else "ended" if each.finished else "not started"
            into.item(each.name, partial(gestures.open_encounter, each.id), state, checked=each is world.encounter)
    return menu


def add_verbs(menu: Menu, gestures: Gestures, actors: Sequence[str], victims: Sequence[str]) -> None:
    for group, title in VERB_GROUPS.items():
        if verbs := [verb for verb in gestures.desk.rules.verbs.values() if verb.group == group]:
            branch = menu.branch(title)
            for verb in verbs:
                # With nobody picked out, it is likeliest to be whoever acts that falls.
                ids = actors if verb.actor or (verb.key == "fall" and not victims) else victims
                branch.item(f"{verb.label}…", partial(gestures.act, verb, ids), hint=verb.hint)
                for field in (each for each in verb.fields if each.maneuver and gestures.spot.actor in actors):
                    branch.item(f"{field.label}…", partial(gestures.maneuver, field), hint=field.hint)


def add_poisons(menu: Menu, gestures: Gestures, who: str, targets: Sequence[str]) -> None:
    """Those that a character carries."""
    desk = gestures.desk
    for item in (each for each in desk.world.characters[who].gear if each.kind in desk.rules.poison_kinds):
        actions = list(item_actions(desk.world, who, item))
        attack = next((each for each in actions if each.do == "attack"), None)
        if attack:
            menu.item(f"Attack with {item.name}…", partial(gestures.attack_with, attack.values))
        label = f"Give {item.name}, with no attack…" if attack else f"Use {item.name}…"
        for action in (each for each in actions if not each.by):
            menu.item(label, partial(desk.resolve, evolve(action, targets=tuple(targets))))


def add_conditions(menu: Menu, gestures: Gestures, ids: Sequence[str]) -> None:
    """Those that they have come first, to be ended."""
    world = gestures.desk.world
    for name in dict.fromkeys(each.name for who in ids for each in world.characters[who].conditions):
        menu.item(f"End {name}", partial(gestures.lift, name, ids))
    menu.addSeparator()
    for entry in sorted(world.catalog(["condition"]), key=lambda each: each.name.casefold()):
        menu.item(f"{entry.name}…", partial(gestures.desk.use_entry, entry, ids))


def add_sides(menu: Menu, gestures: Gestures, ids: Sequence[str]) -> None:
    now = {each.side for each in gestures.spot.combatants if each.id in ids}
    for side in gestures.sides():
        menu.item(side, partial(gestures.set_side, ids, side), checked=now == {side})
    menu.item("New side…", partial(gestures.new_side, ids))


def combatant_menu(gestures: Gestures, ids: Sequence[str], parent: QWidget) -> Menu:
    menu, spot, verbs = Menu(parent), gestures.spot, gestures.desk.rules.verbs
    if len(ids) == 1 and gestures.desk.world.characters[ids[0]].dying_until is not None:
        menu.item(f"{verbs['first_aid'].label}, to stabilize…", partial(gestures.act, verbs["first_aid"], ids))
    if spot.actor and spot.actor not in ids:
        label = f"{gestures.spot.names([spot.actor])} attacks {gestures.spot.names(ids)}…"
        menu.item(label, lambda: gestures.desk.resolve(spot.attack(ids)), "A" if spot.opposes(ids[0]) else "")
        if len(ids) == 1 and spot.opposes(ids[0]):
            grapple = Action("grapple", spot.actor, (ids[0],))
            label = f"{gestures.spot.names([spot.actor])} grapples {gestures.spot.names(ids)}…"
            menu.item(label, partial(gestures.desk.resolve, grapple), "G")
    menu.item("Damage…", partial(gestures.act, verbs["damage"], ids), "X")
    menu.item("Heal…", partial(gestures.act, verbs["heal"], ids), "H")
    # Typing finds an action before the condition that it leaves, which alone would cost nothing.
    add_conditions(menu.branch("Conditions", sought_last=True), gestures, ids)
    menu.addSeparator()
    add_verbs(menu, gestures, ids, ids)
    menu.addSeparator()
    _add_order(menu, gestures, ids)
    add_sides(menu.branch("Side"), gestures, ids)
    hiding = "Reveal to the players" if gestures.all_hidden(ids) else "Hide from the players"
    menu.item(hiding, partial(gestures.toggle_hidden, ids), "V")
    placed = all(each.place for each in spot.combatants if each.id in ids)
    menu.item("On the board", partial(gestures.toggle_placed, ids), "P", checked=placed)
    menu.addSeparator()
    menu.item("Open sheet", partial(gestures.desk.sheet_requested.emit, ids[0]), "S")
    if spot.running:
        add_ways_out(menu, gestures, ids)
    menu.item("Remove from the encounter", partial(gestures.remove, ids), "Del")
    return menu


def _add_order(menu: Menu, gestures: Gestures, ids: Sequence[str]) -> None:
    spot, branch = gestures.spot, menu.branch("Initiative")
    branch.item("Roll", partial(gestures.turns.roll_initiative, ids))
    branch.item("Type…", partial(gestures.turns.type_initiative, ids), "I")
    branch.item("Move earlier", partial(gestures.turns.shift, ids, -1), "Alt+Up")
    branch.item("Move later", partial(gestures.turns.shift, ids, 1), "Alt+Down")
    if spot.turn in ids:
        add_delays(menu, gestures)
    elif spot.running:
        menu.item("Take the turn now", partial(gestures.turns.act_now, ids[0]), "N")
        menu.item("Act out of turn", partial(spot.let_act, ids[0]), "O")


def add_ways_out(menu: Menu, gestures: Gestures, ids: Sequence[str]) -> None:
    branch = menu.branch("Give up the fight")
    who = literal(gestures.spot.names(ids))
    branch.item("Flee", partial(gestures.flee, ids), who)
    branch.item("Surrender", partial(gestures.surrender, ids), who)


def add_delays(menu: Menu, gestures: Gestures) -> None:
    order = [each.id for each in gestures.spot.combatants]
    if later := order[order.index(gestures.spot.turn) + 1 :]:
        branch = menu.branch("Delay")
        branch.item("To the end of the round", gestures.turns.delay, "W")
        for who in later[:-1]:
            branch.item(f"Until after {gestures.spot.names([who])}", partial(gestures.turns.delay, who))
