from gloaming.rules.events import Event
from gloaming.ui import theme
from gloaming.ui.resolve.story import Story


def test_a_death_is_in_bold_red(qtbot):
    qtbot.addWidget(story := Story(None))
    story.show_events([Event("harm", "Ann dies", "Healing Test, 0 hits", who=("1",), names=("Ann",))], 0)
    red = story.text(0).formats()[-1]
    assert (red.start, red.length, red.format.foreground().color()) == (0, len("Ann dies"), theme.color("harm"))
