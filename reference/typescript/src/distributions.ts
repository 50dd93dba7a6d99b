// The seventeen samplers. JavaScript evaluates operands from left to right, which is DST-1's order.
import { clamp, exp, ln, saturate } from "./arithmetic.ts";
import type { Stream } from "./stream.ts";

type Of<Name extends string, Parameters extends string> = { distribution: Name; params: Record<Parameters, number> };

export type Distribution =
  | Of<"uniform", "low" | "high">
  | Of<"normal", "mean" | "sd">
  | Of<"lognormal", "mu" | "sigma">
  | Of<"exponential" | "poisson", "rate">
  | Of<"weibull" | "gamma", "shape" | "scale">
  | Of<"laplace" | "logistic" | "cauchy", "location" | "scale">
  | Of<"chi_squared" | "student_t", "df">
  | Of<"f", "df1" | "df2">
  | Of<"triangular", "low" | "mode" | "high">
  | Of<"beta", "alpha" | "beta">
  | Of<"bernoulli", "p">
  | Of<"binomial", "trials" | "p">;

/** Draws samples. A request uses one sampler throughout, because it keeps the spare normal value (DST-3). */
export class Sampler {
  private spare: number | null = null;

  constructor(private readonly stream: Stream) {}

  sample(distribution: Distribution): number {
    return saturate(this.formula(distribution));
  }

  private formula({ distribution, params: p }: Distribution): number {
    switch (distribution) {
      case "uniform":
        return Math.min(p.low + (p.high - p.low) * this.unit(), p.high);
      case "normal":
        return p.mean + p.sd * this.gauss();
      case "lognormal":
        return exp(p.mu + p.sigma * this.gauss());
      case "exponential":
        return -ln(this.unit()) / p.rate;
      case "weibull":
        return exp(ln(-ln(this.unit())) / p.shape + ln(p.scale));
      case "laplace": {
        const u = this.unit();
        return u < 0.5 ? p.location + p.scale * ln(2 * u) : p.location - p.scale * ln(2 * (1 - u));
      }
      case "logistic": {
        const u = this.unit();
        return p.location + p.scale * ln(u / (1 - u));
      }
      case "cauchy": {
        const { a, b } = this.disc();
        return p.location + p.scale * (a / b);
      }
      case "gamma":
        return exp(this.logGamma(p.shape) + ln(p.scale));
      case "chi_squared":
        return exp(this.logGamma(p.df / 2) + ln(2));
      case "f":
        return exp(this.logGamma(p.df1 / 2) - ln(p.df1 / 2) - (this.logGamma(p.df2 / 2) - ln(p.df2 / 2)));
      case "triangular":
        return this.triangular(p.low, p.mode, p.high);
      case "beta":
        return this.beta(p.alpha, p.beta);
      case "student_t":
        return this.studentT(p.df);
      case "bernoulli":
        return this.unit() < p.p ? 1 : 0;
      case "binomial":
        return this.binomial(p.trials, p.p);
      case "poisson":
        return this.poisson(p.rate);
    }
  }

  private unit(): number {
    return this.stream.unit();
  }

  /** A uniform point in the unit disc, and its squared distance from the centre (DST-2). */
  private disc() {
    for (;;) {
      const a = 2 * this.unit() - 1;
      const b = 2 * this.unit() - 1;
      const s = a * a + b * b;
      if (s < 1) return { a, b, s };
    }
  }

  /** A standard normal value. They are made in pairs, and the second is kept for the next call (DST-3). */
  private gauss(): number {
    const held = this.spare;
    this.spare = null;
    if (held !== null) return held;
    const { a, b, s } = this.disc();
    const f = Math.sqrt((-2 * ln(s)) / s);
    this.spare = b * f;
    return a * f;
  }

  /** A gamma value, for a shape of 1 or more (DST-4). */
  private gamma(a: number): number {
    const d = a - 1 / 3;
    const c = 1 / Math.sqrt(9 * d);
    for (;;) {
      const x = this.gauss();
      const t = 1 + c * x;
      if (t <= 0) continue;
      const v = t * t * t;
      const q = x * x;
      const u = this.unit();
      if (u < 1 - 0.0331 * q * q || ln(u) < 0.5 * q + d * (1 - v + ln(v))) return d * v;
    }
  }

  /** The logarithm of a gamma value, for any shape (DST-5). */
  private logGamma(a: number): number {
    return a >= 1 ? ln(this.gamma(a)) : ln(this.gamma(a + 1)) + ln(this.unit()) / a;
  }

  /** A triangular value, by inverting its distribution function (DST-7). */
  private triangular(low: number, mode: number, high: number): number {
    const w = high - low;
    const c = (mode - low) / w;
    const u = this.unit();
    return clamp(u < c ? low + w * Math.sqrt(u * c) : high - w * Math.sqrt((1 - u) * (1 - c)), low, high);
  }

  /** A beta value, from the ratio of two gamma values (DST-8). */
  beta(alpha: number, beta: number): number {
    const d = this.logGamma(alpha) - this.logGamma(beta);
    const e = exp(-Math.abs(d));
    return d < 0 ? e / (1 + e) : 1 / (1 + e);
  }

  /** A value from Student's t distribution (DST-9). */
  private studentT(df: number): number {
    const z = this.gauss();
    const m = exp(ln(Math.abs(z)) + (ln(df / 2) - this.logGamma(df / 2)) / 2);
    return z < 0 ? -m : m;
  }

  /** A binomial value. A large `n` is halved until it is small enough to count trial by trial (DST-11). */
  private binomial(n: number, p: number): number {
    let k = 0;
    while (n > 32) {
      const a = Math.floor(n / 2) + 1;
      const b = n + 1 - a;
      const g = this.gamma(a);
      const x = g / (g + this.gamma(b));
      if (x < p) [k, n, p] = [k + a, b - 1, (p - x) / (1 - x)];
      else [n, p] = [a - 1, p / x];
    }
    for (let i = 0; i < n; i++) if (this.unit() < p) k++;
    return k;
  }

  /** A Poisson value. A large rate is reduced until it is small enough to count event by event (DST-12). */
  private poisson(rate: number): number {
    let k = 0;
    while (rate > 32) {
      const m = Math.floor(0.875 * rate);
      const g = this.gamma(m);
      if (g >= rate) return k + this.binomial(m - 1, rate / g);
      k += m;
      rate -= g;
    }
    const stop = exp(-rate);
    for (let t = this.unit(); t > stop; t *= this.unit()) k++;
    return k;
  }
}
