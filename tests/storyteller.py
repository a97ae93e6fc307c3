"""Works the Table as a Storyteller does, and counts each click, drag and key."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from gloaming.rules import board, turns
from gloaming.rules.values import evolve
from gloaming.ui.table.cards import parts
from tests import gui
from tests.tables import named

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
CTRL = Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier


class Storyteller:
    def __init__(self, window):
        self.window, self.desk = window, window.desk
        self.page = window.pages.turn_to("Table")
        self.inputs = 0
        self.asked, self.told = [], []
        self.desk.resolve_requested.connect(self.asked.append)
        self.desk.told.connect(self.told.append)

    @property
    def encounter(self):
        return self.desk.world.encounter

    def character(self, name):
        return named(self.desk.world, name)

    def id(self, name):
        return self.character(name).id

    def ids(self, *names):
        return tuple(map(self.id, names))

    def combatant(self, name):
        return self.encounter.combatant(self.id(name))

    def card(self, name):
        return next(card for card in self.page.order.cards if card.name == name)

    @property
    def order(self):
        return [card.name for card in self.page.order.cards]

    @property
    def active(self):
        return next((card.name for card in self.page.order.cards if card.active), None)

    def start(self, *order):
        """Not an input: a fight begun in a known order."""

        def begin(play):
            turns.set_initiative(play, {self.id(name): 20 - place for place, name in enumerate(order)})
            turns.start(play)

        self.desk.do("Start", begin)

    def place(self, **places):
        self.desk.do("Place", lambda play: board.place(play, {self.id(name): at for name, at in places.items()}))
        self.page.board.fit()

    def change(self, name, **changes):
        self.desk.do("Change", lambda play: play.put(evolve(self.character(name), **changes)))

    def _count(self):
        self.inputs += 1
        QApplication.processEvents()
        if not QApplication.activePopupWidget():
            # With no window manager, nothing hands the keys back when a dialog closes.
            top = (gui.visible(self.window, QDialog) or [self.window])[-1]
            top.activateWindow()
            assert QTest.qWaitForWindowActive(top)

    def click(self, name):
        gui.click((gui.visible(self.window, QDialog) or [self.window])[-1], name)
        self._count()

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.activePopupWidget() or QApplication.focusWidget(), QKeySequence(key))
            self._count()

    def write(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)
        self.inputs += len(text)

    def click_on(self, widget, at, modifier=PLAIN):
        QTest.mouseClick(widget, LEFT, modifier, at)
        self._count()

    def card_point(self, name, part="name"):
        order = self.page.order
        QApplication.processEvents()
        order.scrollTo(index := order.source.index_of(self.id(name)))
        inside = getattr(parts(self.card(name), order.card_width), part).center().toPoint()
        return order.visualRect(index).topLeft() + inside

    def click_card(self, name, part="name", modifier=PLAIN):
        self.click_on(self.page.order.viewport(), self.card_point(name, part), modifier)

    def token_point(self, name):
        return self.page.board.pixel(self.combatant(name).place).toPoint()

    def point_at(self, name):
        self.hover(self.page.board, self.token_point(name))

    def hover(self, over, at):
        none = Qt.MouseButton.NoButton
        QApplication.sendEvent(over, QMouseEvent(QEvent.Type.MouseMove, at, over.mapToGlobal(at), none, none, PLAIN))

    def click_token(self, name, modifier=PLAIN):
        self.click_on(self.page.board, self.token_point(name), modifier)

    def shelf_point(self, name):
        shelves = self.page.library.list
        QApplication.processEvents()
        index = shelves.model().index([row.name for row in shelves.model().rows].index(name))
        shelves.scrollTo(index)
        return shelves.visualRect(index).center()

    def click_shelf(self, name, modifier=PLAIN):
        self.click_on(self.page.library.list.viewport(), self.shelf_point(name), modifier)

    def carried(self, name):
        """What a drag that starts on a library row carries. Its press is part of the drag."""
        shelves = self.page.library.list
        if name not in [row.name for row in shelves.chosen()]:
            QTest.mouseClick(shelves.viewport(), LEFT, PLAIN, self.shelf_point(name))
        return shelves.cargo()

    def drop(self, data, widget, at=None):
        gui.drop(widget, data, at)
        self._count()

    def sweep(self, start, end, modifier=PLAIN):
        """A drag within the board."""
        QTest.mousePress(self.page.board, LEFT, modifier, start)
        QTest.mouseMove(self.page.board, (start + end) / 2)
        QTest.mouseMove(self.page.board, end)
        QTest.mouseRelease(self.page.board, LEFT, modifier, end)
        self._count()

    def right_click(self, widget, at):
        QApplication.sendEvent(widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, widget.mapToGlobal(at)))
        self._count()
        return QApplication.activePopupWidget()

    def card_menu(self, name):
        return self.right_click(self.page.order.viewport(), self.card_point(name))

    def pick(self, *path):
        """From the menu that is open."""
        top = menu = QApplication.activePopupWidget()
        for label in path:
            action = items(menu)[label]
            menu = next((each for each in menu.findChildren(QMenu) if each.menuAction() is action), None)
        top.close()
        action.trigger()
        self._count()

    def cancel(self):
        self.click("Cancel")


def items(menu):
    return {each.text().partition("\t")[0].replace("&&", "&"): each for each in menu.actions() if each.text()}


CORNER = QPoint(4, 4)
