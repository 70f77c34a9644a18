import type { SchemaName } from "./schemas.ts";

/** A JSON body by the name of its schema, or another kind by its media type. */
export type Body = { readonly schema: SchemaName } | { readonly mediaType: string };

/** All that /openapi.json says of a route. */
export interface RouteSpec {
  readonly method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** With parameters in braces. */
  readonly path: string;
  readonly tag:
    | "Armies"
    | "Rulesets"
    | "Boxes"
    | "Uploads"
    | "Publishers"
    | "Webhooks"
    | "Tournaments"
    | "Store"
    | "Pages"
    | "Service";
  readonly summary: string;
  readonly description?: string;
  /** Whose key it needs, if any. */
  readonly access?: "publisher" | "admin";
  /** Whether it takes an entry's token, or the organiser's key, for more than a stranger gets. */
  readonly takesToken?: true;
  /** Whether it needs the secret of an army's private link. */
  readonly takesSecret?: true;
  /** Each query parameter, with its description. */
  readonly query?: Readonly<Record<string, string>>;
  /** The query of its example, if that needs one. */
  readonly exampleQuery?: string;
  readonly accepts?: readonly Body[];
  /** 200 if absent. */
  readonly status?: 201 | 202 | 204;
  readonly returns?: readonly Body[];
  /** What each status means, beside those that `failuresOf` can tell from the rest. */
  readonly fails?: Readonly<Record<number, string>>;
  /** Whether its response has a Location. */
  readonly locates?: true;
}
