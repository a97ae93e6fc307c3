"""An evening's play with every kind of secret in it, for the journal's and the exports' tests."""

from gloaming.rules import chronicle, roster, turns
from gloaming.rules.action import Action
from gloaming.rules.dice import Dice, LoadedDice
from gloaming.rules.prepare import suggested
from tests.tables import named, person

SECRETS = ("Lurker", "traitor", "Crypt", "Sleeper")


def attack(campaign, by, target, *, hits=None, secret=False):
    """With `hits`, the attacker scores that many and every other roll scores none."""
    by, target = (named(campaign.world, name).id for name in (by, target))
    action = suggested(campaign.world, Action("attack", by, (target,), {"distance": 1}, secret=secret))
    return campaign.perform(action, Dice(7) if hits is None else Striking(by, hits))


class Striking(LoadedDice):
    def __init__(self, who, hits):
        super().__init__()
        self.who, self.scored = who, hits

    def result(self, die, roll, key):
        return self.scored * (roll.who == self.who), ()


def note(campaign, text, private=False):
    campaign.do("Note", lambda play: chronicle.note(play, text, private=private))


def play_night(campaign):
    """Ann and Cy fight Bob in the Alley, watched by a hidden Lurker, while a Sleeper waits in the Crypt."""

    def prepare(play):
        alley = play.chronicle.encounter
        roster.new_encounter(play, "Crypt")
        roster.add(play, [person(play, "Sleeper")])
        roster.open_encounter(play, alley)
        roster.set_hidden(play, roster.add(play, [person(play, "Lurker")]), True)

    campaign.do("Prepare", prepare)
    note(campaign, "Rain on the docks.")
    note(campaign, "Cy is the traitor.", private=True)
    campaign.do("Start", turns.start, Dice(1))
    attack(campaign, "Ann", "Bob", hits=3)
    attack(campaign, "Bob", "Ann", hits=0)
    attack(campaign, "Lurker", "Cy", hits=3)
    attack(campaign, "Cy", "Ann", hits=0, secret=True)
    campaign.do("End", turns.end_fight)
    return campaign
