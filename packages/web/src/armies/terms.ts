import { queryText } from "../api.ts";

/** What the user lays down over what an army says, as the API's query names it. "" leaves it to the army. */
export type AskedTerms = Readonly<Record<"ruleset" | "revision" | "validator" | "size", string>>;

/** A change of terms that is offered as a button. */
export type Recheck = (change: Partial<AskedTerms>) => void;

export const OWN_RULESET: Omit<AskedTerms, "size"> = { ruleset: "", revision: "", validator: "" };

/** A ruleset's builder, with what it is to open in the fragment. */
export function builderUrl(
  uid: string,
  opening: Readonly<Record<string, string>> = {},
  revision?: number,
): string {
  const fragment = queryText(opening);
  return `/build/${encodeURIComponent(uid)}${revision ? `/${revision}` : ""}${fragment && `#${fragment}`}`;
}
