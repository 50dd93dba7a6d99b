"""Names of groups that read as their shares."""

import math
import re
from collections.abc import Sequence

from entropy_core.english import quote

_NUMBER = r"\s*([0-9]{1,9}(?:\.[0-9]{1,9})?|\.[0-9]{1,9})\s*%?\s*"
_HOW = 'Give each a name and a ratio: train=80%,test=20% on the command line, or {"train": 0.8, "test": 0.2} in JSON.'


def misread_names(names: Sequence[str]) -> str | None:
    """Why a list of names, which gives groups of equal size, was most likely not meant to."""
    problem = f"would be taken as a name, and the groups would be of equal size. {_HOW}"
    numbers = [float(found[1]) for name in names if (found := re.fullmatch(_NUMBER, name))]
    adds_up = any(math.isclose(sum(numbers), whole, rel_tol=0.015) for whole in (1, 100))
    if len(numbers) == len(names) and all(numbers) and adds_up:
        return f"The share {quote(names[0])} {problem}"
    if all(re.fullmatch(rf"[^\W\d][^:]*(?<!\s\d)(?<!\s\d\d):{_NUMBER}", name) for name in names):
        return f"{quote(names[0])} {problem}"
    return next((f"{quote(name)} {problem}" for name in names if re.fullmatch(rf"[^=]+={_NUMBER}", name)), None)
