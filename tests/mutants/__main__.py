"""Prints each survivor that `survivors.toml` does not explain, and the score. Name places to try only those."""

import multiprocessing
import sys
from collections import Counter
from fnmatch import fnmatchcase

from .sites import LISTS, sites
from .trying import Kit


def survivor(site):
    text, line = site.mutated()
    return f"{site.place}: {line}" if KIT.survives(site, text) else None


def is_listed(mutant, entry):
    """An entry is a place, and some of the line as the mistake leaves it."""
    (place, line), (own_place, part) = mutant.split(": ", 1), entry.split(": ", 1)
    return fnmatchcase(place, own_place) and part in line


if __name__ == "__main__":
    chosen = [site for site in sites() if any(fnmatchcase(site.place, each) for each in sys.argv[1:] or "*")]
    print(f"{len(chosen):,} mutants", flush=True)
    KIT, counts = Kit(), Counter()
    with multiprocessing.get_context("fork").Pool() as pool:
        for mutant in filter(None, pool.imap(survivor, chosen)):
            groups = (each for each in LISTS["survivors"] if any(is_listed(mutant, entry) for entry in each["mutants"]))
            kind = next((group["kind"] for group in groups), "unexplained")
            counts[kind] += 1
            if kind == "unexplained":
                print(mutant, flush=True)
    print(f"Caught: {len(chosen) - counts.total():,} of {len(chosen):,}. Survivors: {dict(counts)}")
    sys.exit(counts["unexplained"] > 0)
