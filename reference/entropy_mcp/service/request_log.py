"""The operator's log: one JSON object a line, on standard error. It never has an argument, a seed or a token."""

import json
import sys
import time
from contextlib import suppress

from entropy_core.times import write_time


def log_line(**fields: object) -> None:
    with suppress(OSError):
        sys.stderr.write(json.dumps({"time": write_time(int(time.time() * 1000)), **fields}) + "\n")
