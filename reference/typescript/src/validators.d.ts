/** Made from schemas/ by scripts/validators.mjs. */
declare module "built:validators" {
  export type Validator<T> = import("ajv").ValidateFunction<T>;
  export const auditExpect: Validator<import("./audit.ts").AuditExpect>;
  export const brief: Validator<import("./codes/brief.ts").Brief>;
  export const commitment: Validator<import("./records.ts").Commitment>;
  export const drawSpec: Validator<import("./draw-spec.ts").GivenSpec>;
  export const expect: Validator<import("./expect.ts").FullExpect>;
  export const exploreArguments: Validator<import("./explore.ts").ExploreRequest>;
  export const fieldKind: Validator<import("./json.ts").JsonObject>;
  export const header: Validator<import("./records.ts").Header>;
  export const history: Validator<import("./records.ts").History>;
  export const proof: Validator<import("./witness/proof.ts").Proof>;
  export const randomArguments: Validator<import("./draws.ts").RandomRequest>;
  export const receipt: Validator<import("./records.ts").Receipt>;
  export const reveal: Validator<import("./records.ts").Reveal>;
  export const revealNote: Validator<import("./audit.ts").RevealNote>;
  export const ticket: Validator<import("./tickets/ticket.ts").Ticket>;
  /** Every member that a schema names. */
  export const memberNames: Set<string>;
  /** By the name of an operation or a distribution, the defaults of its params. */
  export const defaults: Record<string, import("./json.ts").JsonObject>;
  export const distributionNames: string[];
}
