"""What a person should know before they decide a draw."""

from collections.abc import Iterator
from itertools import chain

from entropy_core.draws.operations import Assign, Batch
from entropy_core.draws.spec import DrawSpec
from entropy_core.english import plural

from .escapes import marked
from .lookalikes import alike_sets
from .model import Layout
from .operations import view_of
from .text import cut

_MOST_EXAMPLES = 3
_SEEDS = 32
_MOST_WORK = 50_000


def alike_in(spec: DrawSpec) -> list[list[str]]:
    """The sets of entries, of groups or of parts that look alike."""
    specs = [part.spec for part in spec.operation.parts] if isinstance(spec.operation, Batch) else [spec]
    lists = [*spec.chances.entries, *(each.operation.names for each in specs if isinstance(each.operation, Assign))]
    if isinstance(spec.operation, Batch):
        lists.append([part.name for part in spec.operation.parts])
    return list(chain.from_iterable(map(alike_sets, lists)))


def barely_varies(spec: DrawSpec) -> bool:
    """Whether a result, a field or a gift comes out the same on each of some seeds. A large draw is not tried."""
    if spec.cost.values + spec.cost.words > _MOST_WORK:
        return False
    if isinstance(spec.operation, Batch):
        return any(barely_varies(part.spec) for part in spec.operation.parts)
    view = view_of(spec)
    tables = [view.table(spec.draw(bytes([seed]) * 32)).rows for seed in range(_SEEDS)]
    if view.layout is Layout.RECORDS:
        return any(len(set(column)) == 1 for column in zip(*chain.from_iterable(tables), strict=True))
    if view.layout in (Layout.GIFTS, Layout.PAIRS):
        return any(rows.count(rows[0]) == _SEEDS for rows in zip(*tables, strict=True))
    return tables.count(tables[0]) == _SEEDS


def cautions(spec: DrawSpec, alike: list[list[str]]) -> Iterator[str]:
    if spec.chances.uneven_weights:
        yield "The chances are not equal."
    if barely_varies(spec):
        yield f"Some or all of this result was the same in {_SEEDS} practice draws, so the settings all but decide it."
    if alike:
        pairs = sum(len(texts) * (len(texts) - 1) // 2 for texts in alike)
        examples = [" and ".join(f'"{cut(marked(text), 60)}"' for text in texts[:2]) for texts in alike]
        more = f"; and {len(alike) - _MOST_EXAMPLES:,} more" if len(alike) > _MOST_EXAMPLES else ""
        counted = plural(pairs, "pair of entries looks", "pairs of entries look")
        yield f"{counted} alike, and each entry counts: {'; '.join(examples[:_MOST_EXAMPLES])}{more}."
