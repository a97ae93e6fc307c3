"""Resolving is a pure function: a world, an action and dice go in; changes and events come out."""

from gloaming.rules import limits, unseen
from gloaming.rules.action import Action, Verb
from gloaming.rules.dice import Dice
from gloaming.rules.fields import checked
from gloaming.rules.play import Outcome, Play
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import listing
from gloaming.rules.world import World


def resolve(world: World, action: Action, dice: Dice | None = None) -> Outcome:
    """Raises `Refused` if the action is impossible."""
    play = Play(world, dice)
    perform(play, action)
    return play.finish(headline(world, action))


def perform(play: Play, action: Action) -> None:
    """Carry out an action as part of a larger gesture."""
    verb = verb_of(play.world, action)
    play.action = action = _checked(play, verb, unseen.reveal(play, action))
    verb.run(play, action)
    if action.secret:
        for who, character in list(play.touched.items()):
            earlier = {each.name for each in play.world.characters.get(who, character).courses}
            play.keep_secret(who, {each.name for each in character.courses} - earlier)


def verb_of(world: World, action: Action) -> Verb:
    if action.do not in world.ruleset.verbs:
        raise Refused(f"{world.ruleset.name} has no action called “{action.do}”.")
    return world.ruleset.verbs[action.do]


def headline(world: World, action: Action) -> str:
    verb = verb_of(world, action)

    def names(ids: tuple[str, ...]) -> str:
        found = [world.characters[who].name for who in ids if who in world.characters]
        return listing(found if len(found) <= 3 else [*found[:2], f"{len(found) - 2} others"]) or "…"

    field = verb.entry_field
    entry = action.values.get(field.key, field.default) if field else ""
    if action.do == "throw":
        entry = _unnumbered(world, action.by, str(entry or ""))
    targets = names(action.targets) if action.targets or verb.targets != "optional" else ""
    if verb.actor and verb.group == "care" and action.targets == (action.by,):
        targets = "themselves"
    words = verb.headline if isinstance(verb.headline, str) else verb.headline(action)
    return words.format(by=names((action.by,)), targets=targets, entry=entry or verb.label).rstrip()


def _unnumbered(world: World, who: str, name: str) -> str:
    """The 2 of Hand Grenade 2 only tells it from the others in the bag."""
    carried = world.characters[who].item(name) if who in world.characters else None
    like = world.entry(carried.id) if carried else None
    return like.name if like and name.rstrip(" 0123456789") == like.name else name


def _checked(play: Play, verb: Verb, action: Action) -> Action:
    targets = tuple(dict.fromkeys(action.targets))
    if verb.actor and not action.by:
        raise Refused("Choose who acts.")
    if verb.targets in ("one", "many") and not targets:
        raise Refused("Choose a target.")
    most = verb.most_targets
    if most is not None and len(targets) > most:
        raise Refused(f"{verb.label} takes {'one target' if most else 'no target'}.")
    values = checked(verb.fields, action.values, verb.label)
    own = [field for field in verb.fields if field.per_target] if action.each else []
    each = {who: checked(own, action.each[who], verb.label, fill=False) for who in targets if who in action.each}
    involved = [action.by, *targets]
    for field in verb.fields:
        if field.required and not values.get(field.key):
            raise Refused(f"Choose the {field.label.lower()}.")
        if field.type == "character":
            involved += [action.at(who).text(field.key) for who in ("", *each)]
        elif field.type == "characters":
            involved += action.names(field.key)
    for who in filter(None, involved):
        if play[who].role == "template":
            raise Refused(f"{play[who].name} is a template. Put a copy in an encounter to play it.")
    if any(not 0 <= amount <= limits.DAMAGE for amount, _ in action.edited.values()):
        raise Refused(f"Damage must be from 0 to {limits.DAMAGE}.")
    return evolve(action, targets=targets, values=values, each=each)
