"""The rules of --apart and --forbid, from typed names or from a column of the list."""

import re
from collections import defaultdict
from typing import Any

from entropy_core.english import plural, quote
from entropy_core.errors import invalid, require
from entropy_core.likeness import likeness

from .lists import EntryList, some

_NO_RULE = re.compile(r"[-\u2013\u2014?./]*|none|no|nil|null|n/?a|n\.a\.|nobody|noone|single|unknown")
_BETWEEN_NAMES = re.compile(r"[,;|/&+\n]| and ")


class Rules:
    """Names are compared as a reader would compare them. A rule about someone who was excluded is dropped."""

    def __init__(self, listed: EntryList) -> None:
        self._listed = listed
        self._exact = {item for item in listed.items if isinstance(item, str)}
        self._spelt = {likeness(item): item for item in listed.items}
        self._excluded = {likeness(item): item for item in listed.excluded}

    def apart(self, text: str) -> list[list[Any]]:
        """Lists of entries, no two of which may be together."""
        if text not in self._listed.labels:
            require("," in text, "apart", "--apart takes a column of --from, or names such as ann,bob.")
            lists = [self._typed(text, "apart")]
        elif self._names_people(text):
            pairs = {frozenset(map(likeness, pair)): pair for pair in reversed(self._pairs(text, "apart"))}
            lists = list(reversed(pairs.values()))
        else:
            sharing = self._sharing(text)
            lists = [members for members in sharing.values() if len(members) > 1]
            self._remark_on_lone_values(text, sharing)
        advice = "Check the column, or leave the option out."
        require(
            lists or self._excluded, "apart", f"--apart {text} separates nobody: no two rows share a value. {advice}"
        )
        return self._without_excluded(lists, f"--apart {text}")

    def forbid(self, text: str) -> list[list[Any]]:
        """Pairs of a giver and someone that they may not give to."""
        if text in self._listed.labels:
            pairs = self._pairs(text, "forbid")
            require(pairs or self._excluded, "forbid", f"--forbid {text} forbids nothing: that column names nobody.")
        else:
            pairs = [self._typed(text, "forbid")]
            require(len(pairs[0]) == 2, "forbid", "--forbid takes a column of --from, or two names such as ann,bob.")
        return self._without_excluded(pairs, f"--forbid {text}")

    def _is_known(self, name: str) -> bool:
        return likeness(name) in self._spelt or likeness(name) in self._excluded

    def _entry(self, name: str, option: str, where: str) -> Any:
        if not self._is_known(name):
            raise invalid(option, f"{where} names {quote(name)}, who is not in the list. Correct that, or remove it.")
        form = likeness(name)
        return name if name in self._exact else self._spelt.get(form, self._excluded.get(form))

    def _typed(self, text: str, option: str) -> list[Any]:
        return [self._entry(name.strip(), option, f"--{option}") for name in text.split(",")]

    def _cells(self, column: str) -> list[tuple[Any, str]]:
        """Each entry whose cell holds a rule, with that cell."""
        cells = zip(self._listed.items, self._listed.labels[column], strict=True)
        return [(item, cell) for item, cell in cells if self._is_known(cell) or not _NO_RULE.fullmatch(likeness(cell))]

    def _names_in(self, cell: str) -> list[str]:
        return [cell] if self._is_known(cell) else list(filter(None, map(str.strip, _BETWEEN_NAMES.split(cell))))

    def _pairs(self, column: str, option: str) -> list[list[Any]]:
        """Each entry, with each other one that its cell names."""
        return [
            [item, self._entry(name, option, f"The {column} of {quote(item)}")]
            for item, cell in self._cells(column)
            for name in self._names_in(cell)
            if likeness(name) != likeness(item)
        ]

    def _sharing(self, column: str) -> dict[str, list[Any]]:
        members = defaultdict(list)
        for item, cell in self._cells(column):
            members[likeness(cell)].append(item)
        return members

    def _remark_on_lone_values(self, column: str, sharing: dict[str, list[Any]]) -> None:
        """A misspelt household would let its member draw their own."""
        if lone := [quote(cell) for _, cell in self._cells(column) if len(sharing[likeness(cell)]) == 1]:
            self._listed.remarks.append(
                f"Alone in their {column}, and so kept from nobody: {some(lone)}. Check the spelling."
            )

    def _names_people(self, column: str) -> bool:
        """Whether a column names other entries, as `partner` does, and not groups, as `household` does."""
        cells = self._cells(column)
        naming = {
            likeness(item): likeness(cell) for item, cell in cells if any(map(self._is_known, self._names_in(cell)))
        }
        is_mutual = any(naming.get(other) == own != other for own, other in naming.items())
        if not naming or (2 * len(naming) < len(cells) and not is_mutual):
            return False
        shared = [form for form, members in self._sharing(column).items() if len(members) > 1 and self._is_known(form)]
        if not shared:
            return True
        # A group may have a number, or be named after one of its own members.
        unclear = [form for form in shared if not form.isdigit() and naming.get(form) != form]
        if unclear:
            raise invalid(
                "apart",
                f"Several rows have {quote(self._entry(unclear[0], 'apart', column))} as their {column}, which "
                "could be a person or a group. For a person, use --forbid, or names as in --apart ann,bob. For a "
                "group, give it a name that is not an entry's.",
            )
        return False

    def _without_excluded(self, rules: list[list[Any]], option: str) -> list[list[Any]]:
        gone = [item for rule in rules for item in rule if likeness(item) not in self._spelt]
        if gone:
            names = some(list(dict.fromkeys(map(quote, gone))))
            self._listed.remarks.append(f"Dropped {plural(len(gone), 'rule')} of {option} about the excluded {names}.")
        kept = ([item for item in rule if likeness(item) in self._spelt] for rule in rules)
        return [rule for rule in kept if len(rule) > 1]
