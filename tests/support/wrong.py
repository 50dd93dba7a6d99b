"""Plausible wrong implementations: the reference with one function replaced. Run one by its name."""

import json
import math
import struct
import sys
from dataclasses import replace
from fractions import Fraction
from functools import wraps
from itertools import accumulate, chain, pairwise

from entropy_core import adapter, encoding
from entropy_core.documents import beacon, checkpoints, merkle, signatures
from entropy_core.documents.codes import envelope
from entropy_core.draws import arithmetic, distributions, explore, stream, weights
from entropy_core.draws.operations import (
    arrangements,
    assign,
    deal,
    dice,
    exchange,
    kinds,
    match,
    notation,
    records,
    rounding,
    split,
)
from entropy_core.draws.spec import DrawSpec
from entropy_core.draws.stream import Stream
from entropy_core.verify import assurance, proof, series, ticket

# For each fault: a rule that a failing case must cite, what holds the right function, its name, and the wrong one.
WRONG = {}


def fault(rule, holder, name):
    """The wrong function takes the right one as its first argument."""

    def register(wrong):
        WRONG[wrong.__name__] = rule, holder, name, wrong

    return register


def plant(fault_name):
    _, holder, name, wrong = WRONG[fault_name]
    right = getattr(holder, name)

    @wraps(right)
    def replacement(*arguments, **options):
        return wrong(right, *arguments, **options)

    setattr(holder, name, replacement)
    for module in list(sys.modules.values()):  # and wherever it was imported by name
        if module.__name__.startswith("entropy_core") and getattr(module, name, None) is right:
            setattr(module, name, replacement)


def _joined(self, n):
    k = stream.words_below(n)
    while True:
        yield k, int.from_bytes(b"".join(next(self.words).to_bytes(8) for _ in range(k)))


@fault("STR-3", Stream, "integers")
def modulo_without_rejection(right, self, n):
    return (x % n for _, x in _joined(self, n))


@fault("STR-3", Stream, "integers")
def scaling_for_modulo(right, self, n):
    return (x * n >> 64 * k for k, x in _joined(self, n) if x < (1 << 64 * k) // n * n)


@fault("STR-2", Stream, "__init__")
def little_endian_words(right, self, *arguments):
    right(self, *arguments)
    self.words = (struct.unpack("<Q", word.to_bytes(8))[0] for word in self.words)


@fault("STR-4", Stream, "unit")
def unit_floats_that_reach_0(right, self):
    return (next(self.words) >> 11) * stream.UNIT


@fault("STR-5", weights, "exact_weights")
def weights_not_reduced(right, given):
    scale = max(Fraction(weight).denominator for weight in given)
    return [int(Fraction(weight) * scale) for weight in given]


@fault("STR-5", weights, "exact_weights")
def float_sums_for_weights(right, given):
    return right([after - before for before, after in pairwise(chain([0.0], accumulate(given)))])


@fault("STR-1", stream, "seed_bytes")
def hex_seeds_in_lower_case_only(right, seed):
    return right(seed) if str(seed) == str(seed).lower() else encoding.sha256(seed.encode())


@fault("DRW-6", Stream, "permutation")
def the_naive_shuffle(right, self, n, length):
    order = list(range(n))
    for i in range(length):
        j = self.below(n)
        order[i], order[j] = order[j], order[i]
    return order[:length]


@fault("ARI-3", arithmetic, "ln")
def the_platforms_log(right, x):
    return math.log(x)


@fault("DST-6", distributions.Sampler, "source")
def fused_multiply_add(right, self, name, params):
    if name != "normal":
        return right(self, name, params)
    return lambda: float(Fraction(params["mean"]) + Fraction(params["sd"]) * Fraction(self.gauss()))


@fault("DRW-9", arithmetic, "total")
def compensated_sums(right, terms):
    return math.fsum(terms)


@fault("DST-3", distributions, "_normals")
def the_spare_normal_thrown_away(right, words):
    while True:
        yield next(right(words))


@fault("DRW-10", encoding, "key_order")
def keys_in_insertion_order(right, keys):
    return list(keys)


@fault("DRW-10", encoding, "key_order")
def keys_by_code_point(right, keys):
    return sorted(keys)


@fault("ENC-3", encoding, "unique_keys")
def the_last_duplicate_key_wins(right, pairs):
    return dict(pairs)


@fault("ENC-5", encoding, "_number")
def long_integers_rounded(right, number):
    return right(float(number) if abs(number) < 1e300 else number)


@fault("VER-7", encoding, "canonical")
def true_equals_1(right, value):
    return right(value).replace(b"true", b"1") if isinstance(value, dict) and "permutation" in value else right(value)


@fault("EXP-3", explore, "_among")
def ties_broken_by_position(right, arms, source):
    return arms[0]


@fault("REC-5", signatures, "signature_holds")
def a_skipped_signature_check(right, *arguments):
    return True


@fault("REC-6", signatures, "_is_sound_point")
def the_librarys_own_ed25519_rule(right, point):
    return True


@fault("ASR-5", assurance, "trusts_issuer")
def trusting_the_receipts_own_key(right, commitment, expect):
    return right(commitment, type(expect)(issuer=commitment.issuer))


@fault("ASR-2", assurance, "is_first_attempt")
def attempts_ignored(right, commitment):
    return True


@fault("ASR-4", assurance, "held_early")
def no_margin_before_the_round(right, expect, anchored):
    return anchored is not None and expect.held_since is not None and expect.held_since <= anchored.time


@fault("BCN-5", beacon, "_is_sound_point")
def the_identity_point_accepted(right, point, text):
    return point.to_compressed_bytes().hex() == text


@fault("VRD-5", encoding, "read_value")
def expect_read_by_a_stock_parser(right, given):
    is_expect = isinstance(given, bytes) and given.lstrip().startswith(b'{"topic"')
    return right(json.loads(given) if is_expect else given)


@fault("COD-2", envelope, "unwrap")
def spare_bits_and_padding_ignored(right, text):
    return right(text.rstrip("="))


@fault("DIC-3", notation.Test, "meets")
def less_than_that_is_not_strict(right, self, face):
    return right(self, face) or face == self.number


@fault("DIC-4", dice, "_roll")
def ties_that_keep_the_last_die(right, term, place, source):
    for value, rolled in right(term, place, source):
        for face in {die["face"] for die in rolled}:
            tied = [die for die in rolled if die["face"] == face]
            for die, fate in zip(tied, [die["fate"] for die in reversed(tied)], strict=True):
                die["fate"] = fate
        yield value, rolled


@fault("DIC-3", dice, "_throw")
def explosions_with_no_cap(right, *arguments):
    dice.MAX_EXPLOSIONS = 10_000
    return right(*arguments)


@fault("LOT-2", weights.PartialSums, "find")
def a_run_found_by_greater_or_equal(right, self, r):
    return right(self, max(r - 1, 0))


@fault("ASG-2", rounding, "apportion")
def largest_remainders(right, sizes, ratios, source):
    rows = []
    for size in sizes:
        counts = [size * ratio // sum(ratios) for ratio in ratios]
        by_remainder = sorted(range(len(ratios)), key=lambda group: -(size * ratios[group] % sum(ratios)))
        rows.append([count + (group in by_remainder[: size - sum(counts)]) for group, count in enumerate(counts)])
    return rows


@fault("ASG-2", rounding, "apportion")
def each_stratum_rounded_alone(right, sizes, ratios, source):
    return [right([size], ratios, source)[0] for size in sizes]


@fault("SPL-2", split.Split, "one_try")
def a_split_in_the_order_given(right, self, source):
    return assign.Assign.balanced(self, source)


@fault("DBT-1", assurance, "_prizes_differ")
def prizes_ignored(right, commitment):
    return False


@fault("BAT-2", Stream, "for_repetition")
def one_stream_for_a_whole_batch(right, self, part, repetition):
    return self


@fault("FLD-2", kinds, "decimal_weights")
def a_categorys_weights_in_binary(right, given):
    return weights.exact_weights(given)


@fault("FLD-4", kinds, "rounded")
def halves_rounded_to_even(right, x, decimals):
    return round(x, decimals)


@fault("EXC-1", exchange, "_blocks")
def blocks_in_the_order_of_their_first_items(right, items, apart):
    return sorted(right(items, apart))


@fault("QUO-1", rounding, "deal")
def a_shuffle_that_skips_its_last_step(right, counts, length, source):
    listed = [position for position, count in enumerate(counts) for _ in range(count)]
    order = source.permutation(len(listed), min(length, len(listed) - 1))
    return [listed[place] for place in [*order, *set(range(len(listed))).difference(order)][:length]]


@fault("MAT-3", arrangements.Tries, "once")
def each_try_from_the_first_order(right, self):
    self._order.sort()
    return right(self)


@fault("MAT-2", arrangements.Counted, "at")
def arrangements_counted_from_the_end(right, self, position):
    return right(self, self.total - 1 - position)


@fault("DEA-2", deal, "less")
def the_last_equal_value_is_removed(right, values, taken):
    return right(list(values)[::-1], taken)[::-1]


@fault("DEA-2", deal, "less")
def every_equal_value_is_removed(right, values, taken):
    return [value for value in values if right([value], taken)]


@fault("DEA-5", deal.Deal, "_after_returns")
def a_trial_in_permuted_blocks(right, self, out):
    return right(self, out) if self.mode == "rota" or len(out) >= len(self.items) * self.copies else out


@fault("DEA-4", deal.Deal, "_one_by_one")
def a_rota_that_forgets_the_last_deal(right, self, pick):
    self.state = self.state | {"last": []}
    return right(self, pick)


@fault("SER-4", series, "may_follow")
def a_series_that_may_change_its_mode(right, earlier, later):
    return True


@fault("BAT-3", match.Match, "__init__")
def no_work_for_a_large_match(right, self, params):
    right(self, params)
    self.work *= len(self.items) <= 16


@fault("BAT-3", DrawSpec, "accept")
def a_part_is_measured_as_filled(right, spec):
    accepted = right(spec)
    return replace(accepted, canonical=encoding.canonical(accepted.filled)) if accepted.name == "lottery" else accepted


@fault("FLD-6", kinds.Category, "width")
def a_width_without_escapes(right, self, s):
    return max(len(value.encode()) + 3 for value in self.values)


@fault("FLD-5", records.Records, "_read_field")
def every_form_before_any_trial(right, self, members):
    for case in members.get("cases", {}).values():
        kinds.kind_of(case)
    return right(self, members)


@fault("STR-3", Stream, "below")
def the_first_rejected_word_is_taken(right, self, n):
    word = next(self.words) if n <= 1 << 64 else None
    return word % n if word is not None and word <= (1 << 64) // n * n else right(self, n)


@fault("DST-10", distributions.Sampler, "bernoulli")
def a_bernoulli_that_takes_a_tie(right, self, p):
    return int(self.unit() <= p)


@fault("TKT-4", ticket, "path_holds")
def a_path_for_any_size(right, lottery, sealed):
    sizes = range(max(sealed.number, 1), lottery.size + 1)
    return any(
        merkle.root_by_path(sealed.leaf, sealed.number - 1, n, sealed.path) == bytes.fromhex(lottery.root)
        for n in sizes
    )


@fault("WIT-7", checkpoints, "is_real_time")
def a_cosignature_at_time_0(right, time):
    return time == 0 or right(time)


@fault("WIT-6", proof, "first_under")
def the_last_leaf_with_the_topic(right, topic, leaves):
    return right(topic, reversed(leaves))


if __name__ == "__main__":
    plant(sys.argv[1])
    adapter.main()
