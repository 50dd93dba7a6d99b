// Portable arithmetic. The order of every operation is part of the specification (ARI-1).

const MAX = Number.MAX_VALUE;
const LN2_HI = 0.6931471803691238;
const LN2_LO = 1.9082149292705877e-10;
// biome-ignore lint/suspicious/noApproximativeNumericConstant: ARI-2 fixes the decimal text.
const INV_LN2 = 1.4426950408889634;
// biome-ignore lint/suspicious/noApproximativeNumericConstant: ARI-2 fixes the decimal text.
const SQRT_HALF = 0.7071067811865476;
const LN_SQRT_PI = 0.5723649429247001;
const FACTORIAL_13 = 6_227_020_800;

const bits = new DataView(new ArrayBuffer(8));

export const clamp = (x: number, low: number, high: number): number => Math.min(Math.max(x, low), high);
export const saturate = (x: number): number => clamp(x, -MAX, MAX);
export const sum = (terms: number[]): number => terms.reduce((total, term) => total + term, 0);

/** 2^e for e in [−1022, 1023], from its bits: ECMAScript lets `**` be approximate. */
export function twoTo(e: number): number {
  bits.setUint32(0, (e + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** A finite x > 0 as exactly m × 2^e, with 0.5 ≤ m < 1. */
export function split(x: number): [m: number, e: number] {
  const lift = x < twoTo(-1022) ? 64 : 0;
  bits.setFloat64(0, x * twoTo(lift));
  const high = bits.getUint32(0);
  bits.setUint32(0, (high & 0xfffff) | (1022 << 20));
  return [bits.getFloat64(0), (high >>> 20) - 1022 - lift];
}

/** The natural logarithm, with the same bits on every platform (ARI-3). */
export function ln(x: number): number {
  let [m, e] = split(x);
  if (m < SQRT_HALF) [m, e] = [m * 2, e - 1];
  const f = m - 1;
  const s = f / (2 + f);
  const z = s * s;
  let r = 0;
  for (let d = 19; d >= 3; d -= 2) r = z * (2 / d + r);
  return e * LN2_HI + (f - (s * (f - r) - e * LN2_LO));
}

/** The exponential function, with the same bits on every platform (ARI-4). */
export function exp(x: number): number {
  if (x > 710) return MAX;
  if (x < -746) return 0;
  const k = Math.floor(x * INV_LN2 + 0.5);
  const r = x - k * LN2_HI - k * LN2_LO;
  let q = 0;
  for (let d = 13, factorial = FACTORIAL_13; d >= 2; factorial /= d--) q = 1 / factorial + r * q;
  const y = 1 + (r + r * r * q);
  const h = Math.floor(k / 2);
  return saturate(y * twoTo(h) * twoTo(k - h));
}

/** The chance that a chi-squared variable with `df` degrees of freedom is above `x` (ARI-5). */
export function chi2Tail(x: number, df: number): number {
  const a = df / 2;
  const h = x / 2;
  if (df === 0 || h === 0) return 1;
  let [j, g] = df % 2 === 0 ? [1, 0] : [0.5, LN_SQRT_PI];
  for (; j < a; j++) g += ln(j);
  const f = exp(a * ln(h) - h - g);
  if (h < a + 1) {
    let t = 1 / a;
    let s = t;
    for (let i = 1; i <= 1000; i++) {
      t = (t * h) / (a + i);
      s += t;
    }
    return clamp(1 - f * s, 0, 1);
  }
  let t = 0;
  for (let i = 1000; i >= 1; i--) t = (i * (i - a)) / (h + (2 * i + 1 - a) - t);
  return clamp(f / (h + (1 - a) - t), 0, 1);
}
