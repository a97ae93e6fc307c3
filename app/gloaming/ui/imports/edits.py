"""What was changed in the preview, kept while the source is corrected and read again."""

from collections.abc import Container, Sequence
from dataclasses import fields, replace
from typing import Any

from gloaming.exchange.imports.haul import Thing
from gloaming.rules.items import Item
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused
from gloaming.ui.imports.values import checked


def _key(thing: Thing) -> tuple[str, str]:
    return thing.kind if isinstance(thing, Item) else "", thing.name


def _merged(read: Any, edited: Any, fresh: Any) -> Any:
    """The edit stands unless the source now says something else of the same value."""
    if fresh == read:
        return edited
    if not isinstance(fresh, dict):
        return fresh
    values = {key: _merged(read.get(key), edited.get(key), fresh.get(key)) for key in fresh | edited}
    return {key: value for key, value in values.items() if value is not None}


class Edits:
    """A row is known by the name that the source gives it, and is remembered while a half-typed source lacks it."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._read: Sequence[Thing] = ()
        self._changed: dict[tuple[str, str], tuple[Thing, Thing]] = {}
        self._unticked: set[tuple[str, str]] = set()

    def remember(self, shown: Sequence[Thing], ticked: Container[int]) -> None:
        for row, (read, edited) in enumerate(zip(self._read, shown, strict=False)):
            (self._unticked.discard if row in ticked else self._unticked.add)(_key(read))
            if edited is not read:
                self._changed[_key(read)] = read, edited

    def restore(self, found: Sequence[Thing]) -> tuple[list[Thing], set[int]]:
        """The rows to show, and which are ticked."""
        self._read = found
        ticked = {row for row, thing in enumerate(found) if _key(thing) not in self._unticked}
        return list(map(self._edited, found)), ticked

    def _edited(self, fresh: Thing) -> Thing:
        if (before := self._changed.pop(_key(fresh), None)) is None:
            return fresh
        values = {each.name: _merged(*(getattr(one, each.name) for one in (*before, fresh))) for each in fields(fresh)}
        try:
            return checked(self._rules, replace(fresh, **values))
        except Refused:
            return fresh
