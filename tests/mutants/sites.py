"""Where a mistake can be planted, by the operators of Cosmic Ray."""

import tomllib
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

import parso
from cosmic_ray.ast import ast_nodes
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator

from support import ROOT

CORE = ROOT / "reference/entropy_core"
LISTS = tomllib.loads(Path(__file__).with_name("survivors.toml").read_text("utf-8"))
_ARITHMETIC = "Add_Sub Sub_Add Mul_Add Div_Mul FloorDiv_Mul Mod_FloorDiv Pow_Mul LShift_RShift RShift_LShift"
_COMPARISONS = "Lt_LtE LtE_Lt Gt_GtE GtE_Gt Eq_NotEq NotEq_Eq"
_OTHERS = "ReplaceUnaryOperator_Delete_USub ReplaceUnaryOperator_Delete_Not ReplaceAndWithOr ReplaceOrWithAnd"
OPERATORS = {
    name: get_operator(f"core/{name}")()
    for name in [
        *(f"ReplaceBinaryOperator_{name}" for name in _ARITHMETIC.split()),
        *(f"ReplaceComparisonOperator_{name}" for name in _COMPARISONS.split()),
        *_OTHERS.split(),
        *("ReplaceTrueWithFalse", "ReplaceFalseWithTrue", "ReplaceBreakWithContinue", "NumberReplacer"),
    ]
}


class Site(NamedTuple):
    """`place` is a file and the definition that holds the site. `lines` are those of its whole statement."""

    file: str
    place: str
    lines: range
    operator: str
    occurrence: int
    runs_once: bool

    def mutated(self):
        """The file's text with the mistake, and the line that it changes, as it then reads."""
        source = (CORE / self.file).read_text("utf-8")
        text = mutate_code(source, OPERATORS[self.operator], self.occurrence)
        changed = (new for old, new in zip(source.splitlines(), text.splitlines(), strict=False) if old != new)
        return text, " ".join(next(changed, "").split("  #")[0].split())


def _site(file, node, operator, occurrence):
    if node.search_ancestor("fstring"):  # which is only English, or is covered by the text around it
        return None
    statement = node.search_ancestor("simple_stmt", "decorator") or node.parent
    function, names, scope = node.search_ancestor("funcdef"), [], node
    while scope := scope.search_ancestor("funcdef", "classdef"):
        names.insert(0, scope.name.value)
    if not function and (assignment := node.search_ancestor("expr_stmt")):
        names.append(assignment.get_first_leaf().value)
    is_in_body = function and node.start_pos >= function.children[-1].start_pos
    is_cached = function and any("cache" in each.get_code() for each in function.get_decorators())
    place = f"{file}:{'.'.join(names)}"
    if any(fnmatchcase(place, pattern) for group in LISTS["outside"] for pattern in group["places"]):
        return None
    lines = range(statement.start_pos[0], statement.end_pos[0] + (statement.end_pos[1] > 0))
    return Site(file, place, lines, operator, occurrence, not is_in_body or is_cached)


def sites():
    """A number is only ever raised by 1."""
    for path in sorted(CORE.rglob("*.py")):
        nodes = list(ast_nodes(parso.parse(path.read_text("utf-8"))))
        for name, operator in OPERATORS.items():
            found = [node for node in nodes for _ in operator.mutation_positions(node)]
            for occurrence in range(0, len(found), 2 if name == "NumberReplacer" else 1):
                if site := _site(path.relative_to(CORE).as_posix(), found[occurrence], name, occurrence):
                    yield site
