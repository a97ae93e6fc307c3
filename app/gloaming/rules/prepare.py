"""What the window offers before anything is rolled: sensible values, the options that apply, and a repeat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from gloaming.rules import acting, conditions, specialties, unseen
from gloaming.rules.action import Action
from gloaming.rules.fields import Choice, Field
from gloaming.rules.items import WEAPONS, Item
from gloaming.rules.likeness import coats_a_weapon
from gloaming.rules.medics import best_medic
from gloaming.rules.odds import rehearse
from gloaming.rules.play import Outcome, Play
from gloaming.rules.poison import GIVER, by_carer
from gloaming.rules.resolve import verb_of
from gloaming.rules.trials import SPECIALTY
from gloaming.rules.values import Refused, Values, evolve, fold, without
from gloaming.rules.wording import count, title
from gloaming.rules.world import World


class Offer(NamedTuple):
    field: Field
    """With its choices filled in, where it names items or Backgrounds. For characters, see `on_hand`."""
    label: str
    reason: str = ""
    """Why it cannot be switched on now."""


def _still_there(world: World, attack: Action) -> tuple[str, ...]:
    """Its living targets. For an attacker in a running fight, only those in that fight."""
    view = Play(world)
    living = (who for who in attack.targets if who in world.characters and not world.characters[who].dead)
    return tuple(filter(view.fighting, living) if view.fighting(attack.by) else living)


def _staying(world: World, attack: Action, how: str) -> Values:
    keys = {field.key for field in verb_of(world, attack).fields if field.stays == how}
    return {key: value for key, value in attack.values.items() if key in keys}


def triage(world: World, action: Action) -> Action:
    """Who gives care and who gets it, when it is asked for from a character who could be either."""
    verb, play = verb_of(world, action), Play(world)
    if verb.group != "care" or not (action.by or action.targets):
        return action
    if not verb.actor:
        # From the doctor's card, it is meant for whoever needs it.
        nobody = evolve(action, targets=())
        misplaced = len(action.targets) == 1 and not _helps(world, action) and any(patients(world, nobody))
        return nobody if misplaced else action
    patient = action.targets[0] if action.targets else action.by
    if not action.by or acting.hindrance(play, action.by):
        medic = best_medic(play, besides=patient)
        return evolve(action, by=medic.id if medic else "", targets=(patient,))
    if action.targets or play.fighting(action.by) or (medic := best_medic(play)) is None or medic.id == patient:
        return action
    tended = evolve(action, by=medic.id, targets=(patient,))
    return tended if _helps(world, tended) else action


def _helps(world: World, care: Action) -> bool:
    """The verb itself knows whom it can do nothing for."""
    try:
        rehearse(world, care)
    except Refused:
        return False
    return True


def recall(world: World, action: Action) -> Action:
    """Fill in a lone patient, or what carries over from the last attack. Call it once, as the dialog opens."""
    if not action.targets and len(needy := tuple(islice(patients(world, action), 2))) == 1:
        return evolve(action, targets=needy)
    actor = world.characters.get(action.by)
    if actor and action.do == "grapple" and not action.targets and len(held := conditions.partners(actor)) == 1:
        return evolve(action, targets=tuple(held))
    last = actor.last_attack if actor else None
    if actor is None or last is None or action.do != last.do:
        return action
    targets = action.targets or _still_there(world, last)[:1]
    weapon = last.text("weapon")
    usable = world.find(weapon, WEAPONS) if (item := actor.item(weapon)) is None else not item.dropped
    same_weapon = usable and fold(action.text("weapon", weapon)) == fold(weapon)
    values = _staying(world, last, "with_weapon") if same_weapon else {}
    if len(targets) == 1 and targets[0] in last.targets:
        values |= _staying(world, last.at(targets[0]), "with_target")
    return evolve(action, targets=targets, values=values | action.values)


def suggested(world: World, action: Action) -> Action:
    """The action with the window's suggestions under what was chosen, and without choices that no longer apply.

    Keep the Storyteller's own choices apart, and call this again after each change.
    """
    verb, play = verb_of(world, action), Play(world)
    try:
        if verb.suggest:
            action = evolve(action, values=verb.suggest(play, action) | action.values)
        shown = {field.key for field in _applying(play, action)}
    except Refused:
        return action
    kept = {key: value for key, value in action.values.items() if key in shown}
    each = {who: {key: value for key, value in own.items() if key in shown} for who, own in action.each.items()}
    action = evolve(action, values=kept, each=each)
    if SPECIALTY.key in shown - kept.keys() and _is_their_specialty(world, action):
        return evolve(action, values=kept | {SPECIALTY.key: True})
    return action


def _is_their_specialty(world: World, action: Action) -> bool:
    """It names the action, as Wrestling does a grapple, or what is thrown, and is in the skill that is rolled."""
    verb, actor = verb_of(world, action), world.characters.get(action.by)
    names = (verb.label, action.text("explosive"))
    if actor and any(specialties.covers(each, names) for each in actor.specialties.values()):
        with suppress(Refused):
            return specialties.covers(specialties.in_play(rehearse(world, evolve(action, edited={}))), names)
    return False


def liberties(rehearsal: Play) -> list[str]:
    """The rules of turn order and holds that an action bends. The Storyteller may allow it."""
    by = rehearsal.action.by
    lost = acting.lost_action(Play(rehearsal.world), by) if by else ""
    bent = ("out of turn", "over the action limit", f"while {lost.lower()}", "while grappling")
    return [each for each in bent if each in rehearsal.remarks]


def pace_taken(rehearsal: Play) -> str:
    """The pace that moving up would commit the actor to for the round, where the game has paces."""
    action = by_carer(rehearsal.action)
    if not (action.by and action.flag("close_in")) or action.flag("pace"):
        return ""
    pace = rehearsal.turn(action.by).pace
    return title(pace) if pace != Play(rehearsal.world).turn(action.by).pace else ""


def taken(world: World, outcome: Outcome) -> dict[str, str]:
    """What each victim's blows come to in boxes, such as “3 Lethal”. It is empty for one who is unharmed."""
    track = world.ruleset.track
    sums: dict[str, Counter[str]] = {}
    for blow, landing in zip(outcome.blows, outcome.landings, strict=True):
        own = sums.setdefault(landing.victim, Counter())
        if not landing.amount or blow.harmless:
            continue
        if blow.takes_dots:
            own[""] += landing.amount
        else:
            own[landing.wound] += landing.amount if blow.in_boxes else track.worth(landing.amount)
    return {
        who: ", ".join(f"{n} {track.name(wound)}" if wound else count(n, "dot") for wound, n in own.items())
        for who, own in sums.items()
    }


def _applying(play: Play, action: Action) -> list[Field]:
    verb = verb_of(play.world, action)
    holding = verb.circumstances(play, action) if verb.circumstances else set()
    fields = (field for field in verb.fields if not field.when or field.when in holding)
    found = [evolve(field, main=True) if field.main_when in holding else field for field in fields]
    return [*found, unseen.REVEAL] if unseen.taking_part(play, action) else found


def offers(world: World, action: Action) -> list[Offer]:
    """The controls for an action as it stands."""
    play, actor = Play(world), world.characters.get(action.by)
    try:
        fields = _applying(play, action)
    except Refused:
        fields = [field for field in verb_of(world, action).fields if not field.when]
    found = []
    for field in fields:
        if field.unseen or _nothing_to_spend(world, action, field):
            continue
        label = field.label
        payer = world.characters.get(next(iter(action.targets), "")) if field.per_target or not actor else actor
        if field.spends and payer:
            left = next(each.left for each in world.ruleset.reserves(payer) if each.key == field.spends)
            label += f" ({left} left)"
        elif field.key == SPECIALTY.key and (medic := world.characters.get(action.text("medic"))):
            if not (world.ruleset.trait(medic, "medicine") or "medicine" in medic.specialties):
                continue
            label = specialties.labelled(label, medic.specialties.get("medicine", ""))
        found.append(Offer(_with_choices(play, action, field), label))
    return found


def _nothing_to_spend(world: World, action: Action, field: Field) -> bool:
    """No target has such a pool at all. A choice already made stays on offer, so that it can be taken back."""
    if not (field.spends and field.per_target) or any(action.at(who).flag(field.key) for who in action.targets):
        return False
    targets = [world.characters[who] for who in action.targets if who in world.characters]
    pools = (pool for each in targets for pool in world.ruleset.reserves(each) if pool.key == field.spends)
    return bool(targets) and not any(pool.size for pool in pools)


def refusal(world: World, action: Action, key: str) -> str:
    """Why a switch cannot be turned on, or nothing if it can. Ask only while the action itself is possible."""
    try:
        rehearse(world, evolve(action, values=action.values | {key: True}))
    except Refused as reason:
        return str(reason)
    return ""


def _with_choices(play: Play, action: Action, field: Field) -> Field:
    world, actor = play.world, play.world.characters.get(action.by)
    empty = [] if field.required else field.choices or [Choice("", "None")]
    if field.carried and actor:
        return evolve(field, choices=(*empty, *(Choice(x.name, x.name) for x in actor.gear if x.kind in field.kinds)))
    if field.type == "entry" and set(field.kinds) <= set(world.ruleset.poison_kinds):
        # By name, so that the table's own takes the place of the game's.
        poisons = {item.name: world.ruleset.kinds[item.kind].summary(item) for item in world.catalog(field.kinds)}
        listed = (Choice(name, f"{name} ({poisons[name]})") for name in sorted(poisons, key=fold))
        return evolve(field, choices=(*empty, *listed))
    if field.type == "entry":
        carried = [item for item in actor.gear if item.kind in field.kinds] if actor else []
        labels = {item.name: world.ruleset.in_prose(item) for item in world.catalog(field.kinds)}
        own = {item.name: item.name for item in carried}
        labels = own | {name: label for name, label in labels.items() if name not in own and label not in own}
        return evolve(field, choices=(*empty, *(Choice(*each) for each in labels.items())))
    if field.from_merits and actor:
        return evolve(field, type="choice", choices=(*empty, *(Choice(name, name) for name in actor.merits)))
    return field


def on_hand(world: World, extras_first: bool = False) -> list[Choice]:
    """Who a list of targets shows: the encounter's combatants, then the other named characters."""
    fighting = [each.id for each in world.encounter.combatants] if world.encounter else []
    if extras_first:
        fighting.sort(key=lambda who: world.characters[who].role != "extra")
    others = [each for each in world.characters.values() if each.role in ("player", "foe")]
    others.sort(key=lambda each: (each.role != "player", each.name.casefold()))
    ids = dict.fromkeys([*fighting, *(each.id for each in others)])
    return [Choice(who, world.characters[who].name) for who in ids]


def patients(world: World, action: Action) -> Iterator[str]:
    """Those on hand whom a care action could help, the carer included: the party's dying first, then its fallen."""
    verb = verb_of(world, action)
    if verb.group != "care" or (verb.actor and not action.by):
        return
    people = (world.characters[each.key] for each in on_hand(world))
    ailing = [each for each in people if any(each.wounds) or each.courses or each.conditions or each.dying_until]
    ailing.sort(key=lambda each: -sum(each.wounds))
    ailing.sort(key=lambda each: (each.role != "player", each.dying_until is None, not world.ruleset.track.down(each)))
    yield from (each.id for each in ailing if _helps(world, evolve(action, targets=(each.id,))))


def repeat(world: World, who: str) -> Action:
    """The character's last attack again, at today's distance and without what it spent."""
    actor = world.characters[who]
    if not (actor.last_attack and actor.last_attack.targets):
        raise Refused(f"{actor.name} has not attacked yet.")
    last = actor.last_attack
    targets = _still_there(world, last)
    targets = tuple(each for each in targets if not world.ruleset.is_out(world.characters[each])) or targets
    if not targets:
        raise Refused(f"{actor.name}'s last target is out of the fight.")
    once = {field.key for field in verb_of(world, last).fields if field.spends or field.stays == "never"}
    on_board = world.encounter and all(world.encounter.distance(who, each) is not None for each in targets)
    if on_board or len(targets) == 1:
        once.add("distance")
    values = without(last.values, *once)
    each = {target: without(own, *once) for target, own in last.each.items()}
    return suggested(world, evolve(last, targets=targets, values=values, each=each, edited={}))


def item_actions(world: World, who: str, item: Item) -> Iterator[Action]:
    """What a character can do with something that they carry."""
    for verb in world.ruleset.verbs.values():
        field = next((each for each in verb.fields if item.kind in each.kinds), None)
        if field and (verb.group in ("attack", "hazard") or (verb.key == "reload" and item.fired)):
            action = Action(verb.key, who if verb.actor else "", values={field.key: item.name})
            if item.kind in world.ruleset.poison_kinds and not verb.actor:
                action = evolve(action, values=action.values | {GIVER.key: who})
            elif item.kind in world.ruleset.poison_kinds and not coats_a_weapon(item):
                continue
            with suppress(Refused):
                if item.kind in WEAPONS and verb.group == "attack" and verb.key != "attack":
                    # The verb itself knows which weapons it takes, so it is tried on whoever is at hand.
                    others = (each.key for each in on_hand(world) if each.key != who)
                    living = (each for each in others if not world.characters[each].dead)
                    rehearse(world, evolve(action, targets=tuple(islice(living, 1))))
                yield action


def entry_action(world: World, entry: Item, targets: Sequence[str]) -> Action:
    """The action that a hazard or condition opens when it is dropped on characters."""
    verb = world.ruleset.verbs[world.ruleset.kinds[entry.kind].verb]
    return Action(
        verb.key, targets=tuple(targets), values={verb.entry_field.key: entry.name} if verb.entry_field else {}
    )
