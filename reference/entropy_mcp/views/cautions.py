"""What a person should know before they decide a draw."""

from collections.abc import Iterator
from itertools import chain

from entropy_core.draws.operations import Assign, Batch
from entropy_core.draws.spec import DrawSpec
from entropy_core.english import plural

from .escapes import marked
from .lookalikes import alike_sets
from .text import cut

_MOST_EXAMPLES = 3


def alike_in(spec: DrawSpec) -> list[list[str]]:
    """The sets of entries, of groups or of parts that look alike."""
    specs = [part.spec for part in spec.operation.parts] if isinstance(spec.operation, Batch) else [spec]
    lists = [*spec.chances.entries, *(each.operation.names for each in specs if isinstance(each.operation, Assign))]
    if isinstance(spec.operation, Batch):
        lists.append([part.name for part in spec.operation.parts])
    return list(chain.from_iterable(map(alike_sets, lists)))


def cautions(spec: DrawSpec, alike: list[list[str]]) -> Iterator[str]:
    if spec.chances.uneven_weights:
        yield "The chances are not equal."
    if alike:
        pairs = sum(len(texts) * (len(texts) - 1) // 2 for texts in alike)
        examples = [" and ".join(f'"{cut(marked(text), 60)}"' for text in texts[:2]) for texts in alike]
        more = f"; and {len(alike) - _MOST_EXAMPLES:,} more" if len(alike) > _MOST_EXAMPLES else ""
        counted = plural(pairs, "pair of entries looks", "pairs of entries look")
        yield f"{counted} alike, and each entry counts: {'; '.join(examples[:_MOST_EXAMPLES])}{more}."
