"""Generated requests, whole and damaged, from a `random.Random`."""

import copy
import re

from .forge import GONE, sha

TEXTS = [
    "a",
    "b",
    "Ann",
    "ann ",
    "",
    "007",
    "10",
    "9",
    "__proto__",
    "\u00e9",
    "e\u0301",
    "\uff5e",
    "\U0001f600",
    '"\\\n',
]
ODD = [
    None,
    True,
    False,
    0,
    1,
    -1,
    2,
    1.5,
    1e300,
    2**53,
    10**6 + 1,
    "",
    "1",
    "x",
    "6\n",
    [],
    [1],
    {},
    {"a": 1},
    sha("x"),
]
PARAMETERS = {
    "uniform": "low high",
    "normal": "mean sd",
    "lognormal": "mu sigma",
    "exponential": "rate",
    "triangular": "low mode high",
    "beta": "alpha beta",
    "bernoulli": "p",
    "binomial": "trials p",
    "poisson": "rate",
    "gamma": "shape scale",
    "chi_squared": "df",
    "student_t": "df",
    "f": "df1 df2",
    "weibull": "shape scale",
    "laplace": "location scale",
    "logistic": "location scale",
    "cauchy": "location scale",
}


def magnitude(source, top=299):
    return source.choice(
        [source.randint(1, 40), source.uniform(0.01, 5), 10 ** source.uniform(-299, top), 10 ** source.uniform(0, 15)]
    )


def weights(source, count):
    values = [source.choice([0, 1, 3, source.random(), magnitude(source), 5e-324]) for _ in range(count)]
    values[source.randrange(count)] = magnitude(source)
    return values


def value(source, depth=2):
    if depth and source.random() < 0.2:
        children = [value(source, depth - 1) for _ in range(source.randrange(3))]
        return source.choice([children, dict(zip(source.sample(TEXTS, 3), children, strict=False))])
    return source.choice([source.choice(TEXTS), source.choice(ODD[:8]), -magnitude(source)])


def _distribution(source):
    name = source.choice(list(PARAMETERS))
    ordered = sorted(source.choice([-1, 1]) * magnitude(source) * source.uniform(0.5, 1) for _ in range(3))
    special = dict(zip(("low", "mode", "high"), ordered, strict=True))
    special |= dict.fromkeys(("mean", "mu", "location"), ordered[1])
    special |= {"scale": magnitude(source), "sd": magnitude(source), "trials": int(magnitude(source, 15))}
    special["p"] = source.choice([0, 1, source.random(), 10 ** source.uniform(-20, 0)])
    params = {key: special.get(key, magnitude(source, 15)) for key in PARAMETERS[name].split()}
    return {"distribution": name, "params": params}


def notation(source):
    def dice():
        count = source.randint(2, 5)
        modifiers = ["ro<2", "!", source.choice(["kh", "kl2", "dl1", "dh"]), source.choice([">=3", "<2", "=1"])]
        chosen = "".join(source.sample(modifiers, source.randint(0, 4))) + source.choice(["", " "])
        return f"{count}d{source.choice(['2', '6', '20', '%', 'F'])}" + re.sub("!([<>=]+[0-9])", r"\1!", chosen)

    return source.choice("+-").join([dice(), *source.sample([dice(), "7"], source.randint(0, 2))])


def _lottery(source):
    lengths = [source.choice([1, 3, source.getrandbits(50) + 1]) for _ in range(source.randint(1, 5))]
    runs = [list(run) for run in zip(lengths, weights(source, len(lengths)), strict=True)]
    low, picks = source.randint(-9, 9), min(8, sum(length for length, weight in runs if weight))
    params = {"min": low, "max": low + sum(lengths) - 1, "k": (k := source.randint(1, picks)), "alternates": picks - k}
    return params | ({"weights": runs} if source.random() < 0.7 else {})


def assignment(source):
    n, names = source.randint(1, 40), source.sample([text for text in TEXTS if text], source.randint(2, 6))
    ratios = {name: source.randint(1, 7) for name in names}
    params = {"n": n, "groups": ratios}
    if source.random() < 0.8:
        params["strata"] = source.choices(source.sample(TEXTS + ODD[:6], source.randint(1, 9)), k=n)
    return params


def _assign(source):
    params = assignment(source)
    if source.random() < 0.3:
        params["block_sizes"] = [sum(params["groups"].values()) * source.randint(1, 3) for _ in "ab"]
    return params


def _split(source):
    params = _assign(source)
    if "block_sizes" in params:
        return params
    if source.random() < 0.5:
        ratios = [0.1, 0.25, 0.7, 2, 1 / 3, source.uniform(0.001, 50)]
        return params | {"groups": {name: source.choice(ratios) for name in params["groups"]}}
    items = list(range(source.randint(5, 9)))
    return {"items": items, "size": source.randint(2, 4), "apart": [source.sample(items, 2)]}


def _match(source):
    items = list(range(source.choice([6, 7, 8, 9, 17, 18, 25])))
    rules = {"apart": [source.sample(items, 2)], "forbid": [source.sample(items, 2) for _ in "ab"]}
    return {"items": items, "mode": source.choice(["gifts", "cycle", "pairs"]), **rules}


def _exchange(source):
    items = list(range(source.randint(7, 14)))
    apart = [source.sample(items, source.randint(0, 3)) for _ in range(source.choice([1, 1, 2]))]
    return {"items": items, "apart": apart, "forbid": [source.sample(items, 2)]}


def _kind(source):
    values, unique = source.sample(TEXTS, source.randint(1, 4)), source.random() < 0.5
    years = sorted(source.sample(range(1, 10_000), 2))
    bounded = {"distribution": "normal", "params": {"sd": source.uniform(1, 90)}, "min": -0.5, "max": 70}
    return source.choice(
        [
            {"one_of": values},
            {"one_of": dict(zip(values, weights(source, len(values)), strict=True)), "exact": unique},
            {"min": -source.getrandbits(source.choice([2, 53])), "max": 12, "unique": unique},
            {"from": f"{years[0]:04}-02-28", "to": f"{years[1]:04}-03-01", "unique": unique},
            {"alphabet": "a\U0001f600\n0", "length": source.randint(2, 40), "unique": unique},
            {"uuid": True},
            _distribution(source) | {"decimals": source.randint(0, 15)},
            bounded | source.choice([{}, {"decimals": source.randint(0, 3)}]),
        ]
    )


def _records(source):
    values = source.sample(TEXTS, 3)
    kinds = [{"one_of": values}, _kind(source), {"given": "0", "cases": {value: _kind(source) for value in values}}]
    return {"fields": [{"name": str(place), **kind} for place, kind in enumerate(kinds)], "n": source.randint(1, 12)}


def deal(source):
    mode, items = source.choice(["deck", "rota", "trial"]), source.sample(TEXTS + ODD[:6], source.randint(3, 8))
    state = {name: source.choices([*items, "gone"], k=source.randint(0, 2)) for name in ("out", "last")}
    if mode == "rota":
        return {"items": items, "mode": mode, "k": source.randint(1, len(items)), "state": state}
    listed = source.choice([{"items": [*items, items[0]]}, {"n": len(items)}])
    return listed | {"mode": mode, "k": source.randint(1, 4), "copies": source.randint(2, 3), "state": state}


def _batch(source):
    specs = [spec for spec in (valid_spec(source) for _ in "ab") if spec["operation"] not in ("batch", "deal")]
    named = zip("abc", [*specs, {"operation": "bytes"}], strict=False)
    return {"parts": [{"name": name, "draw_spec": spec, "repeat": source.randint(1, 3)} for name, spec in named]}


EVERYDAY = {
    "dice": lambda source: {"notation": notation(source), "count": source.randint(1, 5)},
    "lottery": _lottery,
    "assign": _assign,
    "match": _match,
    "split": _split,
    "exchange": _exchange,
    "records": _records,
    "batch": _batch,
    "deal": deal,
}


def valid_spec(source):
    if source.random() < 0.45:
        operation = source.choice(list(EVERYDAY))
        return {"operation": operation, "params": EVERYDAY[operation](source)}
    operation = source.choice(
        ["bytes", "int", "shuffle", "choose", "choose", "sample", "sample", "sample", "constrained", "quota"]
    )
    count, items = source.randint(1, 12), [value(source) for _ in range(source.randint(1, 12))]
    if operation == "bytes":
        params = {"count": source.randint(1, 2100), "encoding": source.choice(["hex", "base64"])}
    elif operation == "int":
        bounds = sorted(source.choice([-1, 1]) * source.getrandbits(source.choice([3, 53, 64, 129, 256])) for _ in "ab")
        low, high = (bound if abs(bound) < 2**53 and source.random() < 0.8 else str(bound) for bound in bounds)
        params = {"min": low, "max": high, "count": count}
    elif operation == "sample":
        params = _distribution(source) | {"n": count}
    elif operation in ("constrained", "quota"):
        names = {
            name: source.sample(TEXTS, source.randint(1, 6)) for name in source.sample(TEXTS, source.randint(1, 3))
        }
        attributes = {name: dict(zip(keys, weights(source, len(keys)), strict=True)) for name, keys in names.items()}
        params = {"attributes": attributes, "n": count * source.choice([1, 5])}
    else:
        params = {"items": items}
    if operation == "choose":
        if source.random() < 0.6:
            params["weights"] = weights(source, len(items))
        params["replacement"] = source.random() < 0.4
        picks = (
            count
            if params["replacement"]
            else source.randint(1, sum(map(bool, params.get("weights", [1] * len(items)))))
        )
        params["k"] = source.randint(1, picks)
        params["alternates"] = picks - params["k"]
    return {"operation": operation, "params": params}


def explore_request(source):
    arms, state = source.sample([text for text in TEXTS if text], source.randint(1, 5)), {}
    for arm in arms[source.random() < 0.2 :]:
        pulls = source.choice([1, 2, 10, source.randrange(10**14)])
        tally = {"successes": source.randint(0, pulls), "total_reward": source.uniform(0, pulls)}
        state[arm] = {"pulls": pulls, **dict(source.sample(list(tally.items()), source.randint(0, 2)))}
    strategy = source.choice(["thompson", "ucb1", "epsilon_greedy"])
    return {"arms": arms, "strategy": strategy, "state": state, "params": {"epsilon": source.random()}}


def places(node, path=()):
    """The path of everything inside a JSON value."""
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield (*path, key)
        yield from places(node[key], (*path, key))


def lookup(node, path):
    for key in path:
        node = node[key]
    return node


def objects(node):
    """Every object in a JSON value, the value itself included."""
    return [found for path in [(), *places(node)] if isinstance(found := lookup(node, path), dict)]


def replaced(node, path, new):
    node = copy.deepcopy(node)
    holder = lookup(node, path[:-1])
    if new is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = new
    return node


def nudged(old, source):
    """A different value of the same form, which gets past a schema more often than not."""
    if isinstance(old, str) and old:
        digits = [place for place, character in enumerate(old) if character.isdigit()] or [0]
        place = source.choice(digits)
        return old[:place] + source.choice([digit for digit in "0123456789" if digit != old[place]]) + old[place + 1 :]
    return old + 1 if type(old) is int and abs(old) < 2**52 else [old]


def damaged(node, source):
    path = source.choice(list(places(node)) or [("added",)])
    if path == ("added",) or (source.random() < 0.05 and isinstance(path[-1], str)):
        return replaced(node, (*path[:-1], source.choice(TEXTS)), 1)
    near = nudged(lookup(node, path), source)
    return replaced(node, path, source.choice([GONE, source.choice(ODD), near, near, near]))
