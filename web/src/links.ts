// Links that hold an invitation or a token. The address keeps only the credential's digest.
import { CREDENTIAL, digestOf, wallet } from "./wallet";

/** A token goes on working, so it is not stored unless its holder takes the seat. */
let last = { digest: "", secret: "" };

/** Remembers a credential until Sign out, and gives the address of its page. */
export function addressFor(secret: string): string {
  const digest = digestOf(secret);
  last = { digest, secret };
  if (!wallet.isSignedOut(digest))
    wallet.keepLink(digest, /^(invite|entry)_/.test(secret) ? secret : "");
  return `#/invitation/${digest}`;
}

/** The address to show in the place of one that may hold a credential. */
export function withoutCredential(hash: string): string {
  const secret = hash.match(CREDENTIAL)?.[0] ?? /^#\/join\/([^/?]+)/.exec(hash)?.[1];
  return secret ? addressFor(secret) : hash;
}

export const secretOf = (digest: string) =>
  last.digest === digest ? last.secret : wallet.link(digest);
