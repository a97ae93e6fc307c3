"""Under the board: who acts, with which weapon, and their chance against the target."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gloaming.rules import acting, conditions, prepare
from gloaming.rules.action import Action
from gloaming.rules.play import Play
from gloaming.rules.resolve import headline
from gloaming.rules.values import Refused
from gloaming.rules.wording import listing
from gloaming.ui.table import menus
from gloaming.ui.table.gestures import Gestures
from gloaming.ui.widgets.basics import Button, ElidedLabel, column, row, tip
from gloaming.ui.widgets.menu import Menu

_WEAPON_KEYS = 9
_MARGIN, _SPACING = 12, 6


class ActionBar(QWidget):
    def __init__(self, gestures: Gestures) -> None:
        super().__init__()
        self.gestures, self.spot = gestures, gestures.spot
        self.name = ElidedLabel(role="strong")
        self.name.setMaximumWidth(200)
        self.sight = ElidedLabel(role="muted")
        self.sight.setAccessibleName("Target")
        self.sight.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.weapons = [
            Button("", partial(self.spot.choose_weapon, index), key=str(index + 1), checkable=True)
            for index in range(_WEAPON_KEYS)
        ]
        for button in self.weapons:
            button.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
            button.setMinimumWidth(52)
        self._armed: list[Button] = []
        self.other_weapons = Button("", self._show_weapons)
        self.more = Button("More", self.show_more)
        self.repeat = Button("Repeat", gestures.repeat, key="R")
        self.reload = Button("Reload…", self._reload)
        self.throw = Button("Throw…", partial(self.act, "throw"))
        self.grapple = Button("Grapple…", partial(self.act, "grapple"), key="G")
        self._attack = Button("Attack…", gestures.attack, key="A")
        self._dodge = Button("Dodge…", partial(self.act, "dodge"))
        self._verbs = [self._attack, self.grapple, self.throw, self._dodge, Button("Test…", partial(self.act, "test"))]
        words = row(self.name, self.sight, row(self.reload, self.more, self.repeat, spacing=_SPACING), spacing=10)
        words.setStretch(1, 1)
        buttons = row(*self.weapons, self.other_weapons, None, *self._verbs, spacing=_SPACING)
        layout = column(words, buttons, spacing=6)
        layout.setContentsMargins(_MARGIN, 6, _MARGIN, 6)
        self.setLayout(layout)
        self.setMinimumWidth(520)
        self.spot.changed.connect(self.refresh)
        self.spot.pointed_changed.connect(self._show_sight)

    def act(self, key: str) -> None:
        if self.spot.actor:
            self.gestures.act(self.gestures.desk.rules.verbs[key], [self.spot.actor])

    def _reload(self) -> None:
        if held := self.spot.weapon():
            self.gestures.desk.resolve(Action("reload", self.spot.actor, values={"weapon": held.name}))

    def refresh(self) -> None:
        spot, world = self.spot, self.gestures.desk.world
        actor = world.characters.get(spot.actor)
        attackers = self.spot.names([spot.actor, *spot.companions(spot.actor)])
        aside = " · out of turn" if spot.running and spot.actor != spot.turn else ""
        self.name.setText(attackers + aside if actor else "")
        self.name.setVisible(bool(actor))
        held = spot.weapon()
        self._armed = self.weapons[: len(spot.weapons)]
        for button, name in zip(self._armed, spot.weapons, strict=False):
            in_hand = held if held and held.name == name else None
            button.set_label(name + (world.ruleset.shots_left(in_hand) if in_hand else ""))
            button.setAccessibleName(name)
            button.setChecked(bool(in_hand))
        self.reload.setVisible(bool(held and 0 < world.ruleset.magazine(held) <= held.fired))
        explosives = dict.fromkeys(each.name for each in (actor.gear if actor else ()) if each.kind == "explosive")
        self.throw.setVisible(bool(explosives))
        self.throw.setToolTip(tip(listing(explosives, "or")))
        self.grapple.set_label("Break free…" if actor and actor.condition("Immobilized") else "Grapple…")
        self._fit_weapons()
        for button in (*self._verbs, self.more, self.reload):
            button.setEnabled(bool(actor))
        last = actor.last_attack if actor else None
        self._show_repeat(last if last and last.targets else None)
        if self._plight():
            for button in (self._attack, self.throw, self._dodge, self.repeat, self.reload):
                button.setEnabled(False)
        self._show_sight()

    def _plight(self) -> str:
        """What to say in place of a target, if the actor can only struggle."""
        world = self.spot.desk.world
        actor = world.characters.get(self.spot.actor)
        if not actor or not (held := conditions.first(actor, "held")):
            return ""
        if acting.hindrance(Play(world), actor.id, physical=False):
            return ""
        captor = self._short_name(actor.captor)
        return (
            f"Held by {captor}. Can only try to break free." if captor else f"{held.name}. Can only try to break free."
        )

    def _short_name(self, who: str) -> str:
        return self.fontMetrics().elidedText(self.spot.names([who]), Qt.TextElideMode.ElideMiddle, 180)

    def _show_repeat(self, last: Action | None) -> None:
        """The words beside it are about one target, so the button says when it goes for more."""
        world, moved_on = self.gestures.desk.world, self.spot.moved_on()
        if last and len(last.targets) > 1:
            with suppress(Refused):
                last = prepare.repeat(world, self.spot.actor)
        targets = len(last.targets) if last and not moved_on else 0
        self.repeat.set_label(f"Repeat at {targets} targets" if targets > 1 else "Repeat")
        self.repeat.setAccessibleName("Repeat")
        self.repeat.setEnabled(bool(last))
        hint = f"Roll and apply at once: {headline(world, last)}" if last else "No attack to repeat yet."
        self.repeat.setToolTip(tip("The last target is out of the fight. Attack the next." if moved_on else hint))

    def _fit_weapons(self) -> None:
        """The one in hand, and as many others as fit whole. A button counts the rest, and lists them all."""

        def width(buttons: Iterable[Button]) -> int:
            return sum(each.sizeHint().width() + _SPACING for each in buttons)

        room = self.width() - 2 * _MARGIN + _SPACING - width(each for each in self._verbs if not each.isHidden())
        shown, rest = sorted(self._armed, key=lambda each: not each.isChecked()), self.other_weapons
        while True:
            left_out = len(self.spot.weapons) - len(shown)
            rest.set_label(f"+{left_out}")
            if len(shown) <= 1 or width([*shown, rest] if left_out else shown) <= room:
                break
            shown.pop()
        rest.setAccessibleName("Other weapons")
        rest.setToolTip(tip(self.spot.weapons))
        rest.setVisible(bool(left_out))
        for button in self.weapons:
            button.setVisible(button in shown)

    def _add_weapons(self, menu: Menu) -> None:
        spot, held = self.spot, self.spot.weapon()
        for index, name in enumerate(spot.weapons):
            key = str(index + 1) if index < _WEAPON_KEYS else ""
            menu.item(name, partial(spot.choose_weapon, index), key, checked=bool(held and held.name == name))

    def _show_weapons(self) -> None:
        self._add_weapons(menu := Menu(self))
        menu.under(self.other_weapons)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_weapons()
        self._show_sight()

    def _tell_sight(self, name: str, sight: str) -> None:
        """The chance matters more than the distance. Why there can be no attack matters more than the target too."""
        whole, last = " · ".join(filter(None, (name, sight))), sight.rpartition(" · ")[2]
        beside = (each for each in (self.name, self.reload, self.more, self.repeat) if not each.isHidden())
        room = self.width() - 2 * _MARGIN - sum(min(w.sizeHint().width(), w.maximumWidth()) + 10 for w in beside)
        brief = " · ".join(filter(None, (name, last)))
        forms = (whole, brief, last) if last.endswith(".") else (whole, brief)
        width = self.sight.fontMetrics().horizontalAdvance
        self.sight.setText(next((each for each in forms if width(each) <= room), forms[-1]))
        self.sight.setToolTip(tip(whole))

    def _show_sight(self) -> None:
        spot = self.spot
        self.sight.setToolTip("")
        target = next(iter(spot.in_sights()), "")
        if plight := self._plight():
            self.sight.setText(plight)
        elif spot.actor and target:
            held = " (held)" if spot.desk.world.characters[target].captor else ""
            self._tell_sight(f"→ {self._short_name(target)}{held}", spot.sight(target))
        elif spot.actor:
            self.sight.setText(self._none_standing())
        elif spot.running:
            self.sight.setText("Nobody is left to act in this round. Next turn starts another.")
        elif (encounter := spot.desk.world.encounter) and encounter.finished:
            self.sight.setText("The fight is over. Select someone to act, or pass time.")
        else:
            self.sight.setText("Start the fight, or select someone to act outside it.")

    def _none_standing(self) -> str:
        spot, play = self.spot, Play(self.spot.desk.world)
        if due := [
            each.id for each in spot.combatants if spot.opposes(each.id) and acting.has_last_turn(play, each.id)
        ]:
            return f"Same initiative, so still to act: {spot.names(due)}."
        return f"No enemy is standing.{' You can end the fight.' if spot.running else ''}"

    def show_more(self) -> None:
        spot = self.spot
        if not spot.actor:
            return
        menu = Menu(self)
        menus.add_verbs(menu, self.gestures, [spot.actor], spot.selected)
        menus.add_poisons(menu, self.gestures, spot.actor, spot.targets())
        menu.addSeparator()
        if spot.weapons:
            self._add_weapons(menu.branch("Weapon"))
        if spot.turn:
            menus.add_delays(menu, self.gestures)
        if spot.running:
            along = spot.companions(spot.actor)
            menus.add_ways_out(menu, self.gestures, [spot.actor, *along] if along else spot.subjects)
        branch = menu.branch("Who acts")
        for each in spot.combatants:
            branch.item(self.spot.names([each.id]), partial(spot.let_act, each.id), checked=each.id == spot.actor)
        menu.under(self.more)
