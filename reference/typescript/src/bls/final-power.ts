// The last step of a pairing. The library's own first builds tables for every Frobenius map, which takes longer than
// all the rest of a verification. This one needs only the first map.
import type { Fp2, Fp12 } from "@noble/curves/abstract/tower.js";
import { bls12_381 } from "@noble/curves/bls12-381.js";

const { Fp, Fp2: F2, Fp12: F12 } = bls12_381.fields;

/** An element is a polynomial in w over Fp2, and w^p is w times this. */
let twist: Fp2 | undefined;

/** f^p. `c0` holds the coefficients of w^0, w^2 and w^4, and `c1` those of w^1, w^3 and w^5. */
function toP({ c0: even, c1: odd }: Fp12): Fp12 {
  twist ??= F2.pow(F2.NONRESIDUE, (Fp.ORDER - 1n) / 6n);
  const factor = twist;
  const term = (coefficient: Fp2, degree: bigint) => F2.mul(F2.frobeniusMap(coefficient, 1), F2.pow(factor, degree));
  return {
    c0: { c0: term(even.c0, 0n), c1: term(even.c1, 2n), c2: term(even.c2, 4n) },
    c1: { c0: term(odd.c0, 1n), c1: term(odd.c1, 3n), c2: term(odd.c2, 5n) },
  };
}

// These three hold in the cyclotomic subgroup, where the conjugate is the inverse. The curve's parameter x is negative.
const over = (f: Fp12, g: Fp12): Fp12 => F12.mul(f, F12.conjugate(g));
const toX = (f: Fp12): Fp12 => F12.conjugate(F12._cyclotomicExp(f, bls12_381.params.ateLoopSize));
const toXLessOne = (f: Fp12): Fp12 => over(toX(f), f);

/** f^(3(p^12 - 1)/r), as in the library. That exponent is (p^6 - 1)(p^2 + 1)((x - 1)^2 (x + p)(x^2 + p^2 - 1) + 3). */
export function finalPower(f: Fp12): Fp12 {
  const unitary = F12.div(F12.conjugate(f), f);
  const cyclotomic = F12.mul(toP(toP(unitary)), unitary);
  const a = toXLessOne(toXLessOne(cyclotomic));
  const b = F12.mul(toX(a), toP(a));
  const c = over(F12.mul(toX(toX(b)), toP(toP(b))), b);
  return F12.mul(c, F12.mul(F12.sqr(cyclotomic), cyclotomic));
}
