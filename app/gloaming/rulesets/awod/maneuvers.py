"""Actions against another character that are not plain attacks."""

from functools import partial

from gloaming.rules import acting, attacks, conditions, distances, trials
from gloaming.rules.action import Action, Verb
from gloaming.rules.fields import Choice, Field
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, Values, evolve
from gloaming.rulesets.awod import attack, thresholds
from gloaming.rulesets.awod.attack import COMPLEX

_ESCAPE_TRIES = 2


def _abduct(play: Play, action: Action) -> None:
    if not action.targets:
        raise Refused("Choose a target.")
    who, target = action.by, action.targets[0]
    acting.act(play, who, COMPLEX)
    attacks.engage_unarmed(play, action, target)
    lines = [thresholds.adjacent_line(play, action, target), *thresholds.dodge_lines(play, action, play[target])]
    lines.append(("Target's Strength", play.rules.trait(play[target], "strength")))
    conditions.remove(play, target, "Feinted")
    needed = play.tally(who, "threshold", lines, "Hits needed", target)
    hits = trials.attempt(play, action, "grapple", "strength", "combat", needed=needed, against=target, melee=True)
    result = "It fails"
    if hits >= needed:
        conditions.grip(play, who, target)
        gagged = hits > needed
        for name in ("Immobilized", "Gagged") if gagged else ("Immobilized",):
            conditions.add(play, target, evolve(conditions.of(play, name), other=who, hits=hits))
        result = f"{play[target].name} is carried off{', gagged' if gagged else ''}"
    told = f"{play[who].name} tries to abduct {play[target].name}"
    play.say("action", told, (who, target), figures=trials.against(play, hits, needed), result=result)


def _escape(play: Play, action: Action) -> None:
    who, held = action.by, play[action.by].condition("Immobilized")
    if held is None:
        if not play[who].condition("Grappled"):
            raise Refused(f"{play[who].name} is not being held.")
        conditions.loosen(play, who)
        return
    if held.other and held.tries >= _ESCAPE_TRIES:
        raise Refused(f"{play[who].name} has had both tries at escaping.")
    acting.act(play, who, COMPLEX, escaping=True)
    attribute = max(("strength", "agility"), key=lambda key: play.rules.trait(play[who], key))
    needed = play.tally(who, "threshold", [("Hits that took hold", max(1, held.hits))], "Hits needed")
    hits = trials.attempt(play, action, "grapple", attribute, "larceny", needed=needed)
    if hits >= needed:
        conditions.release(play, who)
        conditions.remove(play, who, "Immobilized", "Grappled")
    else:
        tried = tuple(evolve(each, tries=each.tries + 1) if each is held else each for each in play[who].conditions)
        play.put(evolve(play[who], conditions=tried))
    told, result = ("escapes", "") if hits >= needed else ("tries to escape", "Still held")
    if hits < needed and held.other:
        result += ", with one try left" if held.tries + 1 < _ESCAPE_TRIES else ", with no tries left"
    play.say("action", f"{play[who].name} {told}", [who], figures=trials.against(play, hits, needed), result=result)


def _let_go(play: Play, action: Action) -> None:
    who = action.by
    if not play[who].condition("Grappled") or play[who].captor:
        raise Refused(f"{play[who].name} is holding nobody.")
    conditions.loosen(play, who)


def _grapple(play: Play, action: Action) -> None:
    {"break_free": _escape, "let_go": _let_go}.get(action.text("move"), _abduct)(play, action)


def _grapple_circumstances(play: Play, action: Action) -> set[str]:
    move = action.text("move", "hold")
    return set() if move == "let_go" else {"rolled"} | (distances.far(play, action) if move == "hold" else set())


def _suggest_grapple(play: Play, action: Action) -> Values:
    actor = play[action.by]
    move = "break_free" if actor.condition("Immobilized") else "let_go" if actor.condition("Grappled") else "hold"
    return {"move": move, "close_in": True}


def _disarm(play: Play, action: Action) -> None:
    rules, who, target = play.rules, action.by, action.targets[0]
    weapon = play[target].wielded
    if weapon is None or weapon.flag("unarmed"):
        raise Refused(f"{play[target].name} holds no weapon.")
    acting.act(play, who)
    attacks.engage_unarmed(play, action, target)
    stronger = rules.trait(play[target], "strength") - rules.trait(play[who], "strength")
    needed = play.tally(
        who, "threshold", [("Holder's Agility", rules.trait(play[target], "agility"))], "Hits needed", target
    )
    lines = [("The holder is stronger", -stronger)] if stronger > 0 else []
    hits = trials.attempt(
        play, action, "disarm", "strength", "combat", lines, needed=needed, against=target, melee=True
    )
    if hits >= needed:
        attacks.keep(play, target, evolve(weapon, dropped=True))
    result = f"{weapon.name} falls to the ground" if hits >= needed else "It fails"
    told = f"{play[who].name} tries to disarm {play[target].name}"
    play.say("action", told, (who, target), figures=trials.against(play, hits, needed), result=result)


def _feint(play: Play, action: Action) -> None:
    who, target = action.by, action.targets[0]
    acting.act(play, who)
    traits = ("agility", "tactics") if action.text("manner") == "tactics" else ("charisma", "expression")
    seeing = trials.reflex_roll(play, target, "insight", "intuition", "empathy")
    result = trials.attempt(play, action, "feint", *traits, against=target, opposed=seeing)
    if result > 0:
        conditions.remove(play, target, "Locked On")
        conditions.add(play, target, conditions.of(play, "Feinted"))
    told = "The next attack meets no resistance" if result > 0 else "It fools nobody"
    play.say(
        "action", f"{play[who].name} feints at {play[target].name}", (who, target), figures=f"net {result}", result=told
    )


def _suppress(play: Play, action: Action) -> None:
    who, weapon = action.by, attacks.weapon_of(play, action)
    if not weapon.flag("automatic"):
        raise Refused(f"Suppressive Fire needs an automatic weapon, and the {weapon.name} is not one.")
    acting.act(play, who, COMPLEX)
    if (used := attacks.fire(play, who, weapon, 1)) is not weapon:
        attacks.keep(play, who, used)
    for target in action.targets:
        conditions.add(
            play, target, evolve(conditions.for_rounds(play, "Suppressed", 1), other=who, source=weapon.name)
        )
        told = f"{play[who].name} pins {play[target].name} down with {play.rules.in_prose(weapon)}"
        play.say("condition", told, (who, target))


def _suggest_automatic(play: Play, action: Action) -> Values:
    weapons = (attacks.weapon_of(play, action), *play[action.by].weapons)
    return {"weapon": next((each for each in weapons if each.flag("automatic")), weapons[0]).name}


def _leave_cover(play: Play, action: Action) -> None:
    who = action.by
    pinning = [each for each in play[who].conditions if each.name == "Suppressed" and each.other]
    if not pinning and not play[who].condition("In Cover"):
        raise Refused(f"{play[who].name} is neither in cover nor under Suppressive Fire.")
    acting.act(play, who, 0)
    conditions.remove(play, who, "Suppressed", "In Cover")
    play.say("action", f"{play[who].name} leaves cover", [who])
    distance = {key: value for key, value in action.values.items() if key == "distance"}
    for each in pinning:
        shot = evolve(action, do="attack", by=each.other, targets=(who,), values=distance | {"weapon": each.source})
        if play.allows(partial(attack.strike, action=shot, free=True)):
            attack.strike(play, shot, free=True)


def maneuver_verbs(rules: Ruleset) -> list[Verb]:
    roll = (*rules.roll_fields, trials.SPECIALTY, trials.MODIFIER)
    rolled = (evolve(each, when=each.when or "rolled") for each in roll)
    moves = (Choice("hold", "Abduct", "immobilize"), Choice("break_free", "Escape"), Choice("let_go", "Let go"))
    grapple = (Field("move", "Move", "choice", "hold", choices=moves, main=True), attacks.CLOSE_IN, *rolled)
    manners = (Choice("expression", "Charisma + Expression"), Choice("tactics", "Agility + Tactics"))
    feint = (Field("manner", "Manner", "choice", "expression", choices=manners, main=True), *roll)
    distance = evolve(attacks.DISTANCE, per_target=False, main=False, label="Distance to the shooter")
    return [
        Verb(
            "grapple",
            "Grapple",
            attacks.grapple_headline,
            _grapple,
            grapple,
            targets="optional",
            group="attack",
            hint="An Abduct carries someone off. A captive has two tries to escape.",
            circumstances=_grapple_circumstances,
            suggest=_suggest_grapple,
        ),
        Verb(
            "disarm",
            "Disarm",
            "{by} disarms {targets}",
            _disarm,
            (attacks.CLOSE_IN, *roll),
            targets="one",
            group="attack",
            circumstances=distances.far,
            suggest=lambda *_: {"close_in": True},
        ),
        Verb("feint", "Feint", "{by} feints at {targets}", _feint, feint, targets="one", group="attack"),
        Verb(
            "suppress",
            "Suppressive Fire",
            "{by} pins down {targets}",
            _suppress,
            (attacks.WEAPON,),
            targets="many",
            group="attack",
            suggest=_suggest_automatic,
        ),
        Verb(
            "leave_cover",
            "Leave cover",
            "{by} leaves cover",
            _leave_cover,
            (distance,),
            hint="Draws any Suppressive Fire.",
        ),
    ]
