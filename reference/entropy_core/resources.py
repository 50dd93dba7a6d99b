"""The schemas and vectors that ship with the package. They are constants, like its code."""

import json
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# A wheel carries them in data/; an editable install finds them at the top of the checkout.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent


@cache
def schema_file(name: str) -> Any:
    return json.loads((DATA / "schemas" / name).read_bytes())
