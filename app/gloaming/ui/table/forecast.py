"""The forecast panel: who would win from here. The fights run elsewhere, and it only looks in on them."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gloaming.campaign import Notice
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import percent
from gloaming.ui import theme
from gloaming.ui.table.cards import side_inks
from gloaming.ui.table.gestures import Gestures
from gloaming.ui.widgets.basics import Button, ElidedLabel, Label, column, frame, row, tip

if TYPE_CHECKING:
    from gloaming.rules.forecast import Forecast, Forecaster

_SHOWN = 6


def _cancel(running: list[Forecaster], *_: object) -> None:
    while running:
        running.pop().cancel()


class ShareBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shares: list[tuple[str, float]] = []
        self.setFixedHeight(10)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.3)
            shape, left = QPainterPath(), 0.0
            shape.addRoundedRect(QRectF(self.rect()), 5, 5)
            painter.fillPath(shape, theme.color("line"))
            for ink, share in self.shares:
                painter.setClipRect(QRectF(left, 0, share * self.width(), self.height()))
                painter.fillPath(shape, theme.color(ink))
                left += share * self.width()


class RiskRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.risk = ElidedLabel(role="muted"), Label(role="muted")
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(layout := row(self.name, self.risk))
        layout.setStretch(0, 1)


class ForecastPanel(QWidget):
    def __init__(self, gestures: Gestures) -> None:
        super().__init__()
        self.gestures = gestures
        self._running: list[Forecaster] = []
        self._about: tuple[object, ...] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)
        self.heading = ElidedLabel("Forecast", "heading")
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.button = Button("", self.toggle, key="F", role="quiet")
        self._dismiss = Button("Clear", self.clear, role="quiet")
        self._dismiss.setAccessibleName("Clear the forecast")
        self.bar = ShareBar()
        self.wins, self.length = Label(wrap=True), Label(role="muted", wrap=True)
        self._party = [RiskRow() for _ in range(_SHOWN)]
        self.particulars = frame("", column(self.length, column(*self._party, spacing=0), spacing=4))
        self.results = frame("", column(self.bar, self.wins, self.particulars, spacing=4))
        self.note = Label(role="muted", wrap=True)
        top = row(self.heading, self._dismiss, self.button, spacing=0)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.results, self.note, spacing=4))
        self.clear()
        self.destroyed.connect(partial(_cancel, self._running))

    def clear(self) -> None:
        self._stop()
        self._about = None
        self._title = "Forecast"
        self.heading.setText(self._title)
        self.results.hide()
        self._dismiss.hide()
        self._note("")

    def _note(self, text: str) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))

    def _stop(self) -> None:
        self._timer.stop()
        _cancel(self._running)
        self.button.set_label("Run")
        self.button.setAccessibleName("Run the forecast")
        self.button.setToolTip(tip("Play this fight out many times from here, to see who is likely to win."))

    def _state(self) -> tuple[object, ...]:
        """All that the fights depend on. A name, a picture or a note makes no difference to them."""
        world = self.gestures.desk.world
        fighters = [evolve(world.characters[each.id], notes="") for each in self.gestures.spot.combatants]
        fight = world.encounter and evolve(world.encounter, name="", map_image="", map_width=0)
        return world.chronicle.encounter, fight, fighters, world.now, world.chronicle.house_rules

    def refresh(self, notice: Notice | None) -> None:
        if self._about is None:
            self._note("")
        elif self._about[0] != self.gestures.desk.world.chronicle.encounter:
            self.clear()
        elif (fresh := self._about == self._state()) != self.results.isEnabled():
            self._stop()
            self._set_fresh(fresh)
            self._note("" if fresh else "Out of date: the fight has moved on.")

    def _set_fresh(self, fresh: bool) -> None:
        """An old result gives most of its room back to the turn order."""
        self.results.setEnabled(fresh)
        self.particulars.setVisible(fresh)
        self._dismiss.setVisible(not fresh)
        self.heading.setText(self._title if fresh else "Forecast")

    def toggle(self) -> None:
        if self._running:
            self._stop()
            self._note("Stopped early." if self.results.isVisibleTo(self) else "")
            return
        from gloaming.rules.forecast import Forecaster

        self.clear()
        try:
            self._running.append(Forecaster(self.gestures.desk.world))
        except Refused as reason:
            self._note(str(reason))
            return
        self._about = self._state()
        self._set_fresh(True)
        self._note("Playing the fight out…")
        self.button.set_label("Cancel")
        self.button.setAccessibleName("Cancel the forecast")
        self._timer.start(80)

    def _poll(self) -> None:
        try:
            forecast = self._running[0].poll()
        except Refused as reason:
            self.clear()
            self._note(str(reason))
            return
        if forecast.fights:
            self._show(forecast)
        if self._running[0].done:
            self._stop()

    def _left_out(self) -> str:
        desk = self.gestures.desk
        fighters = (desk.world.characters[each.id] for each in self.gestures.spot.combatants)
        carried = (item for each in fighters if not desk.rules.track.down(each) for item in each.gear)
        return " · nobody throws their explosives" if any(item.kind == "explosive" for item in carried) else ""

    def _show(self, forecast: Forecast) -> None:
        gestures, inks = self.gestures, side_inks(self.gestures.spot.combatants)
        sides = [side for side in gestures.sides() if side in forecast.wins]
        self._title = f"Forecast · {forecast.fights:,} fights"
        self.heading.setText(self._title)
        self.bar.shares = [(inks[side], forecast.wins[side]) for side in sides]
        self.bar.update()
        wins = dict(forecast.wins)
        if sum(int(f"{share:.0%}"[:-1]) for share in wins.values()) > 100:
            # Two halves were both rounded up.
            wins[max(wins, key=wins.__getitem__)] -= 0.005
        self.wins.setText(
            " · ".join(
                f"{side} {percent(wins[side])} ± {max(1, round(forecast.margin(side) * 100))}".replace(" ", "\xa0")
                for side in sides
            )
        )
        death = f" · {percent(forecast.any_death)} chance that a PC dies in the fight" if forecast.drops else ""
        undecided = f" · undecided {percent(forecast.undecided)}" if forecast.undecided >= 0.01 else ""
        self.length.setText(f"About {forecast.rounds:.1f} rounds{undecided}{death}{self._left_out()}")
        party = sorted(forecast.drops, key=lambda who: (-forecast.drops[who], who))
        names = [gestures.spot.names([who]) for who in party]
        risks = [
            f"drops {percent(forecast.drops[who])} · killed {percent(forecast.deaths.get(who, 0))}" for who in party
        ]
        for index, line in enumerate(self._party):
            line.setVisible(index < len(party))
        for line, name, risk in zip(self._party, names, risks, strict=False):
            line.name.setText(name)
            line.risk.setText(risk)
        self.results.setToolTip(tip(f"{name} {risk}" for name, risk in zip(names, risks, strict=True)))
        self.results.show()
        self._note("")
