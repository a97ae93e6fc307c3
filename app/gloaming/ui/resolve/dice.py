"""Each throw as painted dice, beside a box for the hits from real ones."""

import re
from collections.abc import Callable

from PySide6.QtCore import QRectF, QRegularExpression, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from gloaming.rules import limits
from gloaming.rules.dice import Die, Faces, Roll, Throw, Typed
from gloaming.rules.events import tell_throw
from gloaming.rules.wording import count, plural, signed
from gloaming.ui import theme
from gloaming.ui.resolve.draft import Draft
from gloaming.ui.resolve.rows import show_if
from gloaming.ui.resolve.story import offset
from gloaming.ui.widgets.basics import ElidedLabel, Label, row, tip

_BLANK = (0, False)
_UNLIKELY = 0.001


def throw_name(draft: Draft, throw: Throw, *, brief: bool = False) -> str:
    who, name, earlier = throw.key
    aimed_at = draft.aimed_at(throw)
    told = draft.world.ruleset.roll_label(name).capitalize()
    if aimed_at:
        told += f" on {draft.name(aimed_at)}"
    elif throw.roll.about:
        told += f" {throw.roll.about}"
    later = throw.time - draft.world.now if draft.takes_time else 0
    if earlier and draft.outcome and not (aimed_at or later > 0):
        before = (each for each in draft.outcome.throws if each.key[:2] == (who, name) and each.key[2] < earlier)
        if alike := sum(each.roll.about == throw.roll.about for each in before):
            told += f" {alike + 1}"
    plain = not who or (who == draft.action.by and len(draft.attackers) == 1 and later <= 0)
    plain = plain or (brief and draft.goes_unnamed(who))
    return " · ".join(filter(None, (told, "" if plain else draft.name(who), offset(later) if later > 0 else "")))


def _what_to_type(draft: Draft, throw: Throw) -> str:
    """Where a point buys a reroll or more dice, those are thrown at the table too."""
    hits = plural(draft.world.ruleset.die.hit)
    if throw.roll.rote:
        return f"type all {hits} after the reroll"
    paid = (each.field for each in draft.offers if each.field.spends and not each.field.per_target)
    spent = any(draft.action.flag(field.key) for field in paid)
    own = throw.roll.who == draft.action.by and throw.roll.dice > 1
    return f"type the {hits} on all {throw.roll.dice} dice" if spent and own else ""


def _needed(draft: Draft, throw: Throw) -> str:
    """Unless it is the usual one, or a column says it."""
    roll, tallies = throw.roll, draft.outcome.tallies if draft.outcome and not draft.passes_time else ()
    said = (each.name == "threshold" and each.who in ("", roll.who) and each.total == roll.needed for each in tallies)
    return f" · {roll.needed} needed" if roll.needed > 1 and not any(said) else ""


def _helped(draft: Draft, throw: Throw) -> str:
    """The dice that helpers' hits have added, which no column shows."""
    trials = draft.rehearsal.trials if draft.rehearsal and not draft.takes_time else ()
    own = (each.roll for each in trials if each.helpers and (each.roll.who, each.roll.name) == throw.key[:2])
    added = next((throw.roll.dice - each.dice for each in own), 0)
    return f" (help adds {count(added, 'die')})" if added > 0 else ""


def _remark(die: Die, roll: Roll, typed: int, pool: int) -> str:
    """Questions only what is likelier to be a slip than a throw. Otherwise it is empty."""
    if typed < 0 < roll.dice:
        return "though it takes a chance die"
    chances = die.chances(roll)
    if typed <= pool or sum(chance for hits, chance in chances.items() if hits >= typed) >= _UNLIKELY:
        return ""
    return "which is very unlikely" if max(chances) > pool else f"more {plural(die.hit)} than dice?"


def _standing(faces: Faces, again: Faces) -> Faces:
    """The dice as they lie after any reroll: the first hits, and then those thrown again."""
    return (*(each for each in faces[: -len(again)] if each[1]), *again) if again else faces


class _Faces(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._faces: Faces = ()
        self._note, self._ink = "", "muted"
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 10)

    def show_faces(self, faces: Faces, note: str, ink: str = "muted") -> None:
        if (faces, note, ink) != (self._faces, self._note, self._ink):
            self._faces, self._note, self._ink = faces, note, ink
            told = " ".join(str(face) for face, _ in faces if face)
            self.setAccessibleDescription(f"{told}: {note}" if told else note)
            self.setToolTip(tip(told))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, full = self.fontMetrics(), self.sizeHint().height()
        room = self.width() - metrics.horizontalAdvance(self._note) - 8
        step = max(full * 0.7, min(full + 3, room / max(1, len(self._faces))))
        faces, note = self._faces, self._note
        if len(faces) * step > room + 1:
            faces = faces[: max(0, int((room - metrics.horizontalAdvance("+000 more  ")) / step))]
            note = f"+{len(self._faces) - len(faces)} more  {note}"
        side = step * full / (full + 3)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font("strong" if side > full * 0.8 else "small"))
            for index, (face, scored) in enumerate(faces):
                die = QRectF(index * step + 0.5, (self.height() - side) / 2, side, side)
                painter.setPen(Qt.PenStyle.NoPen if face else QPen(theme.color("line"), 1))
                painter.setBrush(theme.color("accent_fill" if scored else "hover" if face else "ground"))
                painter.drawRoundedRect(die, 5, 5)
                if face:
                    painter.setPen(theme.color("on_accent" if scored else "muted"))
                    painter.drawText(die, Qt.AlignmentFlag.AlignCenter, str(face))
            painter.setFont(theme.font())
            painter.setPen(theme.color(self._ink))
            rest = QRectF(self.rect()).adjusted(len(faces) * step + 6 if faces else 0, 0, 0, 0)
            painter.drawText(rest, Qt.AlignmentFlag.AlignVCenter, note)


class _HitsBox(QLineEdit):
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click selects a count, so that a 6 typed over a 4 is not 64."""
        super().mouseReleaseEvent(event)
        if self.text().isdigit():
            self.selectAll()


class ThrowRow(QWidget):
    def __init__(self, draft: Draft, changed: Callable[[], None]) -> None:
        super().__init__()
        self._draft, self._changed = draft, changed
        self._throw: Throw | None = None
        die = draft.world.ruleset.die
        self._name, self._faces = ElidedLabel(role="muted"), _Faces()
        self._invitation = Label(role="muted")
        self.hits = _HitsBox()
        self.hits.setAlignment(Qt.AlignmentFlag.AlignCenter)
        # A ten-sided die often shows its 10 as 0.
        face = f"({'|'.join(map(str, range(die.sides != 10, die.sides + 1)))})"
        pattern = f"[0-9]{{0,3}}|{face}([ ,]+{face}){{0,{limits.DICE - 1}}}[ ,]*" + (
            "|[-−]1?" if die.lowest < 0 else ""
        )
        self.hits.setValidator(QRegularExpressionValidator(QRegularExpression(pattern), self))
        hints = [f"The {plural(die.hit)} on real dice, or their faces with spaces between."]
        hints.append("Clear the box to have Gloaming roll.")
        if die.lowest < 0:
            hints.append("−1 is a dramatic failure.")
        self.hits.setToolTip(tip(hints))
        self.hits.textEdited.connect(self._typed)
        self.setLayout(row(self._name, self._faces, self._invitation, self.hits))

    def show_throw(self, throw: Throw, invites: bool, name_width: int) -> None:
        draft, roll, name = self._draft, throw.roll, throw_name(self._draft, throw)
        die, typed, pending = draft.world.ruleset.die, draft.typed.get(throw.key), draft.is_pending(throw)
        if self._throw is None or throw.key != self._throw.key or typed != self._read():
            self.hits.setText(
                " ".join(map(str, typed)) if isinstance(typed, tuple) else "" if typed is None else str(typed)
            )
        self._throw = throw
        line, written = self.fontMetrics().height(), self.hits.fontMetrics().horizontalAdvance(self.hits.text())
        wide = min(max(line * 9, written + line * 2), line * 18)
        self.hits.setFixedWidth(wide if isinstance(typed, tuple) else line * 3)
        self._name.setText(throw_name(draft, throw, brief=True))
        self._name.setFixedWidth(name_width)
        total = _what_to_type(draft, throw) if roll.fixed is None else ""
        self._invitation.setText(total or f"or type your table's {plural(die.hit)}")
        asks = bool(total and (invites or typed is not None) and not isinstance(typed, tuple))
        show_if(self._invitation, asks or (invites and draft.is_random(throw)))
        self._faces.setAccessibleName(f"{name} dice")
        chance = die.is_chance(roll)
        pool = 1 if chance else max(0, roll.dice)
        size = "a chance die" if chance else count(pool, "die") + _helped(draft, throw)
        needed = _needed(draft, throw)
        if roll.fixed is not None:
            self._faces.show_faces((), f"{die.tell(throw.hits)}, with no roll".capitalize())
        elif isinstance(typed, tuple):
            # Only the faces that score may have been typed, on purpose.
            short = len(typed) < pool and not all(scored for _, scored in throw.faces)
            told = f"{die.tell(throw.hits)} on {size}, {f'only {len(typed)} ' if short else ''}typed in{needed}"
            self._faces.show_faces(throw.faces, told, "accent" if short else "muted")
        elif typed is not None:
            remark = _remark(die, roll, typed, pool)
            told = f"{die.tell(throw.hits)} on {size}, {remark or 'typed in'}{needed}"
            self._faces.show_faces((), told.capitalize(), "accent" if remark else "muted")
        elif pending or not throw.faces:
            self._faces.show_faces((_BLANK,) * pool if pending else (), size + needed)
        else:
            again = die.rerolled(roll, throw.faces)
            gained = f", {sum(scored for _, scored in again)} from the reroll" if again else ""
            told = tell_throw(die, throw._replace(faces=())) + gained + _helped(draft, throw) + needed
            self._faces.show_faces(_standing(throw.faces, again), told)
        self.hits.setAccessibleName(f"{name} result")
        self.hits.setEnabled(roll.fixed is None)
        self.hits.setPlaceholderText("" if pending else signed(throw.hits).lstrip("+"))

    def _read(self) -> Typed | None:
        """One number is a count. Several are the dice themselves."""
        numbers = [int(each) for each in re.findall("-?[0-9]+", self.hits.text().replace("−", "-"))]
        if len(numbers) > 1:
            return tuple(each or self._draft.world.ruleset.die.sides for each in numbers)
        return min(numbers[0], limits.DICE) if numbers else None

    def _typed(self) -> None:
        if self._throw:
            self._draft.type_hits(self._throw.key, self._read())
            self._changed()
