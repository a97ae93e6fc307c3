"""A line that the Storyteller adds or switches once, and that goes for every target and attacker."""

from gloaming.rules.action import Action
from gloaming.rules.events import Tally
from gloaming.rules.values import evolve

_ACTORS = "+"
_ANY = "*"


def shared_key(action: Action, tally: Tally) -> str:
    """Stands for a tally and its like for every other target and fellow attacker, whoever they turn out to be."""
    if tally.who in action.targets and tally.who != action.by:
        return f"{_ANY}/{tally.name}/{tally.against}"
    who = _ACTORS if tally.who and tally.who in (action.by, *action.names("with")) else tally.who
    return f"{who}/{tally.name}/{_ANY if tally.against in ('', *action.targets) else tally.against}"


def tally_keys(action: Action, key: str) -> list[str]:
    """The keys that a shared key stands for. Any other stands for itself."""
    who, name, against = key.split("/")
    actors = tuple(dict.fromkeys((action.by, *action.names("with"))))
    owners = {_ANY: action.targets, _ACTORS: actors}.get(who, (who,))
    others = ("", *action.targets) if against == _ANY else (against,)
    return [f"{owner}/{name}/{other}" for owner in owners for other in others]


def spread(action: Action) -> Action:
    """The action with its shared lines written out for each target."""
    off = tuple((each, label) for key, label in action.off for each in tally_keys(action, key))
    added = tuple((each, line) for key, line in action.added for each in tally_keys(action, key))
    return evolve(action, off=off, added=added)
