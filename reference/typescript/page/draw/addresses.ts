// A draw is public for ever, so it may hold no email address.
import { AddressStop, type Field, quote } from "./questions.ts";
import { holdsAddress } from "./rules.ts";

export function refuseAddresses(field: Field, texts: string[]): void {
  const found = texts.find(holdsAddress);
  if (found === undefined) return;
  throw new AddressStop(field, `${quote(found)} holds an email address, and this draw would publish it for ever.`);
}
