"""Running the vectors on one mutant, in a process of its own: those that reach its line, quickest first."""

import importlib
import os
import resource
import signal
import sys
import time
from collections import defaultdict
from importlib.machinery import SourceFileLoader
from pathlib import Path
from unittest.mock import patch

import coverage

from entropy_core.adapter import answer
from entropy_mcp.conformance.cases import expect_bytes, input_bytes, judge, load

from .sites import CORE

_MOST_BYTES = 3 << 30


class Kit:
    def __init__(self):
        self.cases = [(case, (case["op"], input_bytes(case), expect_bytes(case))) for case in load()[1]]
        self.seconds, self.reaching = [], defaultdict(set)
        for case, request in self.cases:
            start = time.process_time()
            assert judge(case, answer(*request)) is None
            self.seconds.append(time.process_time() - start)
        tracer = coverage.Coverage(data_file=None, include=f"{CORE}/*", config_file=False)
        with tracer.collect():
            for number, (_, request) in enumerate(self.cases):
                tracer.switch_context(str(number))
                answer(*request)
        data = tracer.get_data()
        for name in data.measured_files():
            file = Path(name).relative_to(CORE).as_posix()
            for line, contexts in data.contexts_by_lineno(name).items():
                for key in file, (file, line):
                    self.reaching[key].update(map(int, filter(None, contexts)))

    def cases_for(self, site):
        if not site.runs_once:
            numbers = set().union(*(self.reaching[site.file, line] for line in site.lines))
        else:  # a constant, which other files may use
            name = site.place.rpartition(":")[2].rpartition(".")[2]
            files = (
                path.relative_to(CORE).as_posix() for path in CORE.rglob("*.py") if name in path.read_text("utf-8")
            )
            numbers = set().union(*(self.reaching[file] for file in files))
        return sorted(numbers, key=self.seconds.__getitem__)

    def survives(self, site, text):
        """A wrong answer, a crash and a hang each catch it."""
        numbers = self.cases_for(site)
        if (child := os.fork()) == 0:
            try:
                os._exit(0 if self._passes(site, text, numbers) else 1)
            finally:
                os._exit(1)
        return os.waitpid(child, 0)[1] == 0

    def _passes(self, site, text, numbers):
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))
        signal.setitimer(signal.ITIMER_PROF, 5)
        mutant = _imported_with(str(CORE / site.file), text)
        for number in numbers:
            case, request = self.cases[number]
            signal.setitimer(signal.ITIMER_PROF, 1 + 5 * self.seconds[number])
            if judge(case, mutant.answer(*request)):
                return False
        return True


def _imported_with(path, text):
    """A second copy of the reference, with one file changed. The judge keeps the first."""
    for name in [name for name in sys.modules if name.startswith("entropy_core")]:
        del sys.modules[name]
    as_it_is = SourceFileLoader.get_code

    def get_code(loader, name):
        return compile(text, path, "exec") if loader.path == path else as_it_is(loader, name)

    patch.object(SourceFileLoader, "get_code", get_code).start()
    return importlib.import_module("entropy_core.adapter")
