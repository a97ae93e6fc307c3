"""Hidden combatants who take part in an action, and revealing them with it."""

from gloaming.rules import roster
from gloaming.rules.action import Action
from gloaming.rules.fields import Field
from gloaming.rules.play import Play
from gloaming.rules.values import evolve, without
from gloaming.rules.wording import listing

REVEAL = Field("reveal", "Reveal", main=True, hint="Shows whoever is hidden to the players, in the same step.")
"""It is no verb's own field: the window offers it with any hazard, and any action of one character on another."""


def taking_part(play: Play, action: Action) -> list[str]:
    met = action.targets and (action.by or play.rules.verbs[action.do].group == "hazard")
    people = (action.by, *action.names("with"), *action.targets) if met else ()
    return [who for who in dict.fromkeys(people) if who and play.is_hidden(who)]


def reveal(play: Play, action: Action) -> Action:
    """Do so if it is asked for. Returns the rest of the action."""
    if REVEAL.key not in action.values:
        return action
    if action.flag(REVEAL.key) and (hidden := taking_part(play, action)):
        roster.set_hidden(play, hidden, False)
    return evolve(action, values=without(action.values, REVEAL.key))


def note(play: Play, action: Action) -> str:
    if not (hidden := taking_part(play, action)):
        return ""
    names = listing(play[who].name for who in hidden) if len(hidden) <= 3 else f"{len(hidden)} combatants"
    if action.flag(REVEAL.key):
        return f"{names} will be shown to the players."
    left = "this" if action.by in hidden or set(hidden) >= set(action.targets) else "them"
    told = f"{names} {'is' if len(hidden) == 1 else 'are'} hidden, so the players' copy will leave {left} out"
    attack = play.rules.verbs[action.do].group == "attack" and not action.secret
    return (
        f"{told}, apart from any wound or poison." if attack and any(map(play.is_open, action.targets)) else f"{told}."
    )
