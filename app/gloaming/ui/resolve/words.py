"""What the dialog says about an action in the making: its title, notes and cautions."""

from collections.abc import Callable, Iterable

from gloaming.rules import bedside, conditions, kinds, prepare, unseen
from gloaming.rules.effects import EFFECTS
from gloaming.rules.play import Play
from gloaming.rules.resolve import headline
from gloaming.rules.risks import fatal_dose, friends_in_blast
from gloaming.rules.values import evolve
from gloaming.rules.wording import listing, span
from gloaming.ui.resolve.draft import Draft


def title(draft: Draft) -> str:
    if draft.verb.actor and not draft.action.by:
        return draft.verb.label
    told, targets = headline(draft.world, draft.action), draft.action.targets
    if roll := draft.called_for:
        test = f"{draft.world.ruleset.roll_label(roll.name).capitalize()} {roll.about}".strip()
        return f"{told} · {test}: {draft.name(roll.who)}"
    names_them = told != headline(draft.world, evolve(draft.action, targets=()))
    if names_them or not targets or draft.passes_time:
        told = told.removesuffix(": …")
        return draft.verb.label if "…" in told and not targets else told
    return f"{told} · {len(targets)} targets" if draft.several else f"{told} · Target: {draft.name(targets[0])}"


def ailment(draft: Draft, who: str) -> str:
    """For an antidote, the poison at work. For other care, how they stand."""
    rules, patient = draft.world.ruleset, draft.world.characters[who]
    if draft.verb.key == "antidote" and (course := patient.course("poison")):
        return rules.courses["poison"].brief(rules, course, draft.world.now)
    return rules.track.word(patient)


def special_effects(draft: Draft) -> list[str]:
    """Those of a hazard, or of an attack's weapon with its ammunition and any power."""
    blows = draft.rehearsal.blows if draft.rehearsal and draft.verb.group in ("attack", "hazard") else ()
    names = (EFFECTS[each.kind].name(draft.world.ruleset, each) for blow in blows for each in blow.effects)
    return list(dict.fromkeys(names))


def notes(draft: Draft) -> str:
    """What the choices mean and the numbers do not show."""
    view, entry = Play(draft.world), draft.entry(draft.verb.entry_field) if draft.verb.group == "hazard" else None
    told = [bedside.note(view, draft.action), unseen.note(view, draft.action)]
    if draft.verb.key == "throw" and draft.action.by:
        told.append(_nothing_to_throw(draft))
    if any(each.field.main and each.field.key in ("material", "ammunition") for each in draft.offers):
        told.append(_unused_bane(draft))
    if draft.verb.key == "explosion":
        told += _holds(draft)
    if draft.verb.key == "wait":
        captives = (each for each in draft.world.characters.values() if each.conditions and each.captor)
        told += (f"{draft.name(each.captor)} still holds {each.name}." for each in captives)
    if draft.rehearsal and draft.takes_time and not draft.passes_time:
        told.append(f"It takes {span(draft.rehearsal.now - draft.world.now)}, and the clock moves on.")
    if draft.verb.key == "condition" and not (draft.action.flag("remove") or draft.action.number("duration")):
        told.append("With no length, it lasts until it is removed.")
    return " ".join(filter(None, [*(kinds.explain_poison_traits(entry) if entry else ()), *told]))


def _nothing_to_throw(draft: Draft) -> str:
    thrower = draft.world.characters[draft.action.by]
    if any(each.kind == "explosive" for each in thrower.gear):
        return ""
    gases = [each.name for each in thrower.gear if each.kind in draft.world.ruleset.poison_kinds]
    instead = f" {listing(dict.fromkeys(gases))} can be used from More on the Table." if gases else ""
    return f"{thrower.name} carries no explosive.{instead}"


def _unused_bane(draft: Draft) -> str:
    victim, blows = draft.world.characters.get(draft.victim), draft.rehearsal.blows if draft.rehearsal else ()
    banes = draft.world.ruleset.banes(victim) if victim else []
    used = any(each.victim == draft.victim and each.wound == "aggravated" for each in blows)
    return f"The target's bane, {listing(banes, 'or')}, is not in use." if banes and blows and not used else ""


def _holds(draft: Draft) -> list[str]:
    """Why a distance from a blast is not the one on the board."""
    fight, cast = draft.world.encounter, draft.world.characters
    placed = [who for who in draft.action.targets if fight and (each := fight.combatant(who)) and each.place]
    held = ((who, other) for who in placed for other in conditions.partners(cast[who]) if other in placed)
    pairs = dict.fromkeys(tuple(sorted(pair)) for pair in held)
    apart = f"1 {draft.world.ruleset.unit} apart at most"
    return [f"{listing(map(draft.name, pair))} are in a hold, so they count as {apart}." for pair in pairs]


def caution(draft: Draft, name_them: Callable[[Iterable[str]], str] = listing) -> str:
    """What is easily overlooked: before the roll, who else is in danger, and after it what they take."""
    if not (draft.rehearsal and draft.outcome):
        return ""
    friends = friends_in_blast(draft.world, draft.action, draft.outcome if draft.ready else None)
    blast = [f"Own side within the blast: {name_them(map(draft.name, friends))}."] if friends else []
    if draft.ready:
        meant = {*draft.action.targets, *draft.attackers}
        others = [each for each in draft.taken().items() if each[0] not in meant and draft.verb.group == "attack"]
        fatal = fatal_dose(draft.world, draft.outcome, draft.victim)
        harms = (f"{draft.name(who)} takes {harm or 'nothing'}." for who, harm in others)
        return " ".join(filter(None, (fatal, *blast, *harms)))
    bent, caught = prepare.liberties(draft.rehearsal), [draft.name(who) for who in draft.bystanders]
    told = [f"Also in the line of fire: {name_them(caught)}."] if caught else []
    told += blast
    if pace := prepare.pace_taken(draft.rehearsal):
        told.append(f"Moving up sets the pace: {pace}.")
    return " ".join(told + ([f"{draft.name(draft.action.by)} acts {' and '.join(bent)}."] if bent else []))
