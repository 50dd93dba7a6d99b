// A draw is public for ever, so it may hold no email address.
import { normalized } from "./normalize.ts";
import { AddressStop, type Field, quote } from "./questions.ts";

/** The last part of a domain is letters, so `react@18.2` is not an address. */
const ADDRESS = /[\p{L}\p{N}_+'-]@((?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,63})/gu;
/** An image for a dense screen, such as `logo@2x.png`. No top-level domain has one of these names. */
const IMAGE = /\.(png|jpe?g|gif|svg|webp|avif|pdf)$/i;

const holdsAddress = (text: string): boolean =>
  [...normalized(text, "NFKC").matchAll(ADDRESS)].some(([, domain = ""]) => !IMAGE.test(domain));

export function refuseAddresses(field: Field, texts: string[]): void {
  const found = texts.find(holdsAddress);
  if (found === undefined) return;
  throw new AddressStop(field, `${quote(found)} holds an email address, and this draw would publish it for ever.`);
}
