"""What hazards share in every game."""

import itertools
from collections.abc import Callable

from gloaming.rules import acting, attacks, board, chronicle, conditions, distances, effects, limits, trials
from gloaming.rules.action import Action, Modifier, Verb, line_if_any
from gloaming.rules.blows import Blow
from gloaming.rules.character import Character
from gloaming.rules.dice import Roll
from gloaming.rules.encounter import Encounter, Place
from gloaming.rules.fields import Field
from gloaming.rules.items import Item
from gloaming.rules.kinds import material_field
from gloaming.rules.play import Outcome, Play
from gloaming.rules.prepare import entry_action
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, Values, evolve
from gloaming.rules.world import World

EXPLOSIVE = Field("explosive", "Explosive", "entry", kinds=("explosive",), required=True, main=True)
BLAST_DISTANCE = evolve(attacks.DISTANCE, hint="Two in a hold count as at most 1 apart, wherever their tokens are.")
MARKER = Field("marker", "Marker", "text", unseen=True, hint="The marker on the board that goes off.")
EXTRA_DAMAGE = Field("modifier", "Other damage", "number", low=-100, per_target=True)
SHRAPNEL = evolve(material_field(), label="Shrapnel")
EXPOSED = Field("exposed", "Stays exposed", hint="It goes on until it is ended with Treat.")
FIRE = Field("fire", "Fire", "entry", kinds=("fire",), required=True, main=True)
SHOCK_FIELDS = (
    Field("source", "Source", "entry", kinds=("shock",), required=True, main=True),
    Field("insulated", "Insulated", per_target=True, hint="Insulation or a conductive mesh gives immunity."),
)
_FALL_FIELDS = (
    Field("height", "Height", "length", high=limits.DISTANCE, main=True),
    Field("fall", "Kind of fall", "entry", kinds=("fall",), when="homebrew", hint="One of your own, with its effects."),
    Field("stunt", "May break the fall", default=True, when="able", per_target=True),
    evolve(EXTRA_DAMAGE, hint="Add for rubble, railings or a big creature. Take some off for a small one."),
)


def other_damage(action: Action) -> list[Modifier]:
    return line_if_any(EXTRA_DAMAGE.label, action.number("modifier"))


def hazard_verb(
    key: str,
    label: str,
    headline: str,
    each: Callable[[Play, Action, str], None],
    fields: tuple[Field, ...],
    circumstances: Callable[[Play, Action], set[str]] | None = None,
) -> Verb:
    """A hazard that meets each of its victims in turn."""

    def run(play: Play, action: Action) -> None:
        for victim in action.targets:
            before = play[victim]
            each(play, action.at(victim), victim)
            _count_at_once(play, before)

    return Verb(
        key,
        label,
        headline,
        run,
        fields,
        actor=False,
        targets="many",
        group="hazard",
        circumstances=circumstances,
        suggest=suggest_entry(key),
    )


def _count_at_once(play: Play, before: Character) -> None:
    """A hazard in someone's own turn is no blow from one who shares their initiative."""
    if not (play.encounter and play.encounter.turn == before.id):
        return
    track, after, turn = play.rules.track, play[before.id], play.turn(before.id)
    if turn.simultaneous is not None:
        penalty = turn.simultaneous + track.penalty(after) - track.penalty(before)
        dropped = track.down(after) and not track.down(before)
        play.put_turn(before.id, evolve(turn, simultaneous=None if dropped else max(0, penalty)))


def suggest_entry(key: str) -> Callable[[Play, Action], Values]:
    """Offer the catalog's first entry where one must be chosen, and a fall's own height."""

    def suggest(play: Play, action: Action) -> Values:
        field = play.rules.verbs[key].entry_field
        if field and field.required:
            carried = [item for item in play[action.by].gear if item.kind in field.kinds] if action.by else []
            return {field.key: (carried or play.world.catalog(field.kinds[:1]))[0].name}
        return {"height": play.find(action.text("fall"), ("fall",)).length("height") if action.flag("fall") else 3}

    return suggest


def explosion_verb(run: Callable[[Play, Action, Item], None], fields: tuple[Field, ...]) -> Verb:
    def explode(play: Play, action: Action) -> None:
        explosive = play.find(action.text("explosive"), ("explosive",), action.by)
        if action.flag("marker") and play.encounter:
            board.remove_marker(play, action.text("marker"))
        elif not action.targets:
            raise Refused("Choose who is caught in it.")
        play.say("action", f"{explosive.name} explodes")
        if action.flag("material"):
            explosive = evolve(explosive, values=explosive.values | {"material": action.text("material")})
        run(play, action, explosive)

    fields = (EXPLOSIVE, BLAST_DISTANCE, *fields, EXTRA_DAMAGE, MARKER)
    return Verb(
        "explosion",
        "Explosion",
        "{entry} explodes",
        explode,
        fields,
        actor=False,
        targets="any",
        group="hazard",
        suggest=suggest_entry("explosion"),
    )


def throw_verb(roll: Callable[[Play, Action, Item, float], tuple[int, int]], fields: tuple[Field, ...]) -> Verb:
    """`roll` gives the throw's hits, and how many it needed."""

    def throw(play: Play, action: Action) -> None:
        who, explosive = action.by, play.find(action.text("explosive"), ("explosive",), action.by)
        distance = (
            distances.distance_to(play, action, action.targets[0]) if action.targets else action.length("distance")
        )
        # First, so that its line in the log takes none of the throw's arithmetic.
        entry = _as_entry(play, explosive)
        acting.act(play, who)
        if explosive not in play[who].gear:
            play.remark_on(who, "not from their gear")
        hits, needed = roll(play, action, explosive, distance)
        # The last of its like goes, so that a lone grenade is not left with a number.
        alike = [each for each in play[who].gear if evolve(each, name=explosive.name) == explosive]
        gone = alike[-1] if explosive in play[who].gear and alike[-1].name.startswith(explosive.name) else explosive
        play.put(evolve(play[who], gear=tuple(each for each in play[who].gear if each is not gone)))
        if play.log and action.targets and play.encounter and play.encounter.distance(who, action.targets[0]) is None:
            distances.remember(play, who, action.targets[0], distance)
        wide = scatter(play.rules, hits, needed)
        _set_down(play, action, entry, wide)
        at = f" at {play[action.targets[0]].name}" if action.targets else ""
        result = f"It lands {wide} {play.rules.unit} past the mark" if wide else "It lands on the mark"
        figures = trials.against(play, hits, needed)
        play.say(
            "action",
            f"{play[who].name} throws {entry.name}{at}",
            (who, *action.targets),
            figures=figures,
            result=result,
        )

    def suggest(play: Play, action: Action) -> Values:
        distance: float = distances.ACROSS_A_ROOM
        for target in action.targets:
            distance = distances.usual_distance(play, action, target, distance)
        return suggest_entry("throw")(play, action) | {"distance": distance}

    hint = "Finds where it lands. On the board, click its mark to set it off; otherwise the explosion opens next."
    fields = (EXPLOSIVE, evolve(attacks.DISTANCE, per_target=False), *fields, trials.SPECIALTY, trials.MODIFIER)
    return Verb(
        "throw",
        "Throw an explosive",
        lambda action: "{by} throws {entry} at {targets}" if action.targets else "{by} throws {entry}",
        throw,
        fields,
        targets="optional",
        group="attack",
        hint=hint,
        suggest=suggest,
    )


def _as_entry(play: Play, explosive: Item) -> Item:
    """What goes off is a catalog entry, so an explosive with numbers of its own is first made one."""
    own_name = explosive.name[: limits.NAME - 16]
    names = itertools.chain(
        [own_name, f"{own_name} (custom)"], (f"{own_name} (custom {n})" for n in itertools.count(2))
    )
    entry = play.world.entry(explosive.id)
    while True:
        # One of the table's own may hide the game's entry of that name.
        entry = entry and play.world.find(entry.name, ("explosive",))
        if entry and (entry.values, entry.effects) == (explosive.values, explosive.effects):
            return entry
        if (entry := play.world.find(name := next(names), ("explosive",))) is None:
            made = evolve(explosive, name=name, id="")
            return evolve(made, id=chronicle.save_entry(play, made))


def scatter(rules: Ruleset, hits: int, needed: int) -> int:
    """How far from its mark a throw lands."""
    return 0 if hits >= needed else rules.house.number("scatter") * (needed - max(hits, 0))


def sequel(world: World, action: Action, outcome: Outcome) -> Action | None:
    """What an outcome, not yet applied, leaves to be resolved: a thrown explosive with no mark on the board."""
    fight, actor = world.encounter, world.characters.get(action.by)
    if action.do != "throw" or actor is None:
        return None
    after = outcome.changes.get(("encounter", fight.id)) if fight else None
    if fight and isinstance(after, Encounter) and after.markers != fight.markers:
        return None
    view = Play(world)
    entry = _as_entry(view, view.find(action.text("explosive"), ("explosive",), actor.id))
    wide = went_wide(world, outcome)
    each: dict[str, Values] = {who: {"distance": wide} for who in action.targets}
    reach = board.blast_reach(world.ruleset, entry)
    for target in action.targets:
        each |= {who: {"distance": far} for who, far in also_caught(view, action, target, wide, reach).items()}
    if each and (back := action.length("distance") + wide) <= reach:
        each[actor.id] = {"distance": back}
    return evolve(entry_action(world, entry, list(each)), each=each, secret=action.secret)


def also_caught(play: Play, throw: Action, target: str, wide: int, reach: float) -> dict[str, float]:
    """With no board: those but the thrower who are known to be near its target, and their distances from the blast."""
    known = distances.around(play, target)
    for who, far in list(known.items()):
        # Those who are hand to hand with someone stand where they do.
        beside = (other for other, gap in distances.around(play, who).items() if gap <= 1 and other != target)
        known = dict.fromkeys(beside, far) | known
    return {who: far + wide for who, far in known.items() if far + wide <= reach and who != throw.by}


def went_wide(world: World, outcome: Outcome) -> int:
    """By how much a thrown explosive missed."""
    throws = (each for each in outcome.throws if each.roll.name == "throw")
    return next((scatter(world.ruleset, each.hits, each.roll.needed) for each in throws), 0)


def overshot(start: Place, aim: Place, wide: int) -> Place:
    """A miss goes straight on from the thrower."""
    (x, y), (to_x, to_y) = start, aim
    share = 1 + wide / max(0.1, ((to_x - x) ** 2 + (to_y - y) ** 2) ** 0.5)
    return x + (to_x - x) * share, y + (to_y - y) * share


def _set_down(play: Play, action: Action, entry: Item, wide: int) -> None:
    encounter = play.encounter
    ends = [encounter.combatant(who) for who in (action.by, *action.targets)] if encounter else []
    places = [each.place for each in ends if each and each.place]
    if len(places) == 2:
        board.put_marker(play, entry, overshot(places[0], places[1], wide), quietly=True)


def blow_of(play: Play, hazard: Item, victim: str, story: str, force: Callable[[int], int | None]) -> Blow:
    wound = effects.wound_type(play, hazard.effects, play[victim], hazard.text("wound", "lethal"))
    return Blow(victim, hazard.name, story, wound, force, effects=hazard.effects, miss="Untouched")


def is_insulated(play: Play, action: Action, victim: str, source: Item) -> bool:
    insulated = action.flag("insulated") or play[victim].has_tag("insulated")
    if insulated:
        play.say("action", f"{play[victim].name} is insulated against {source.name}", [victim])
    return insulated


def fall_of(play: Play, action: Action) -> tuple[Item | None, float]:
    entry = play.find(action.text("fall"), ("fall",)) if action.flag("fall") else None
    if entry is None and "height" not in action.values:
        raise Refused("Give the height of the fall.")
    return entry, action.length("height", entry.length("height") if entry else 0)


def _fall_free(play: Play, action: Action, who: str) -> None:
    """Out of the hold of anyone who stays behind."""
    for other in conditions.partners(play[who]):
        if other not in action.targets:
            play.say("action", f"The fall parts {play[who].name} from {play[other].name}", (who, other))
            conditions.part(play, who, other)


def fall_verb(fall: Callable[[Play, Action, str], None], fields: tuple[Field, ...]) -> Verb:
    def circumstances(play: Play, action: Action) -> set[str]:
        # The game's own falls are only heights, and would contradict one that is typed.
        named = [play.find(action.text("fall"), ("fall",))] if action.flag("fall") else play.world.catalog(["fall"])
        falling = Play(play.world)
        for who in action.targets:
            _fall_free(falling, action, who)
        able = {"able" for who in action.targets if not acting.hindrance(falling, who)}
        return able | {"homebrew" for each in named if each.id in play.world.homebrew}

    def tumble(play: Play, action: Action, who: str) -> None:
        _fall_free(play, action, who)
        if (height := fall_of(play, action)[1]) > play.rules.reach:
            distances.forget(play, who, height)
        fall(play, action, who)

    return hazard_verb("fall", "Fall", "A fall: {targets}", tumble, (*_FALL_FIELDS, *fields), circumstances)


def stunt(play: Play, action: Action, victim: str) -> Roll | None:
    """The roll to break a fall, for someone who can try."""
    if not action.flag("stunt") or acting.hindrance(play, victim):
        return None
    return trials.reflex_roll(play, victim, "stunt", play.rules.nimbleness, "athletics")
