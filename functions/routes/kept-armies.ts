// Armies behind private links. The secret comes only in a header, so no path or log has it.

import type { Context } from "hono";
import { clip, LIMITS, sha256 } from "#core/host/basics.ts";
import type { ApiBody } from "../contract/bodies.ts";
import { SCHEMAS } from "../contract/schemas.ts";
import { bearerOf, keyed } from "../http/access.ts";
import { readJsonBody } from "../http/json-body.ts";
import { listBody, PAGING, pageRequest } from "../http/lists.ts";
import { notFound, Problem } from "../http/problem.ts";
import { sendJson } from "../http/responses.ts";
import { param, type Route } from "../http/route.ts";
import type { ApiServices } from "../runtime/services.ts";
import { contentOf, type KeptArmy } from "../stores/kept-armies.ts";

const OWN = { path: "/v1/kept-army", tag: "Armies", takesSecret: true } as const;
const ENDED: Record<number, string> = {
  404: "No army has that secret.",
  410: "Its sharing was stopped, or the admin has taken it down.",
};
const TAKEN_DOWN: string = "This server's admin has taken this army down.";

function secretOf(c: Context): string {
  const secret = bearerOf(c) ?? "";
  if (!/^army_[\da-f]{32}$/.test(secret))
    throw new Problem(401, "This needs the whole secret of a private link, as Authorization: Bearer SECRET.");
  return secret;
}

function keptView(kept: KeptArmy | undefined, secret: string): ApiBody<"KeptArmy"> {
  if (!kept) throw notFound("army at that private link");
  const content = contentOf(kept, secret);
  if (!content)
    throw new Problem(410, kept.takenDownAt ? TAKEN_DOWN : "The sharing of this army was stopped.");
  return { ...content, version: kept.version };
}

function listedView({
  army,
  savedAt: _savedAt,
  entry: _entry,
  ...kept
}: KeptArmy): ApiBody<"KeptArmies">["items"][number] {
  if (!army) return kept;
  const { name, ruleset }: ApiBody<"KeptArmy">["army"] = JSON.parse(army);
  return { ...kept, name: clip(name, 200), ruleset: { uid: ruleset.uid, revision: ruleset.revision } };
}

function erased(): Response {
  return new Response(null, { status: 204, headers: { "cache-control": "no-store" } });
}

export const KEPT_ARMY_ROUTES: readonly Route<ApiServices>[] = [
  {
    ...OWN,
    method: "POST",
    summary: "Keep an army behind a private link",
    description:
      "The caller makes the secret: `army_` and 32 random hexadecimal digits in lower case. The link is `/build#kept=SECRET`. A repeat changes nothing, and gives the army that has the secret.",
    fails: { 410: "That secret's link has ended, or the admin has taken this army down." },
    accepts: [{ schema: "NewKeptArmy" }],
    status: 201,
    returns: [{ schema: "KeptArmy" }],
    async handle(c, { keptArmies }) {
      const secret = secretOf(c);
      const kept = await keptArmies.add(
        secret,
        await readJsonBody(c, SCHEMAS.NewKeptArmy, LIMITS.keptArmyBytes),
      );
      if (!kept) throw new Problem(410, TAKEN_DOWN);
      return sendJson(c, keptView(kept, secret), { status: 201 });
    },
  },
  {
    ...OWN,
    method: "GET",
    summary: "Read the army of a private link",
    fails: ENDED,
    returns: [{ schema: "KeptArmy" }],
    async handle(c, { keptArmies }) {
      const secret = secretOf(c);
      return sendJson(c, keptView(await keptArmies.get(sha256(secret)), secret));
    },
  },
  {
    ...OWN,
    method: "PUT",
    summary: "Replace the army of a private link",
    description: "`version` is the one that was last read. The reply has the next.",
    fails: { ...ENDED, 409: "It has changed since that version." },
    accepts: [{ schema: "KeptArmy" }],
    returns: [{ schema: "KeptArmy" }],
    async handle(c, { keptArmies }) {
      const secret = secretOf(c);
      const { version, ...content } = await readJsonBody(c, SCHEMAS.KeptArmy, LIMITS.keptArmyBytes);
      const replaced = await keptArmies.replace(secret, version, content);
      const standing = keptView(replaced ?? (await keptArmies.get(sha256(secret))), secret);
      if (!replaced) throw new Problem(409, `The army is at version ${standing.version}, not ${version}.`);
      return sendJson(c, standing);
    },
  },
  {
    ...OWN,
    method: "DELETE",
    summary: "Stop sharing an army",
    description: "The army is erased, and the link never works again. It can be repeated.",
    status: 204,
    async handle(c, { keptArmies }) {
      await keptArmies.stop(secretOf(c));
      return erased();
    },
  },
  keyed("admin", {
    method: "GET",
    path: "/v1/kept-armies",
    tag: "Armies",
    summary: "List the armies behind private links",
    description: "In no order. A page can be empty though `next` is set.",
    query: PAGING,
    returns: [{ schema: "KeptArmies" }],
    handle: async (c, { keptArmies, publicUrl }) =>
      sendJson(c, listBody(c, publicUrl, await keptArmies.list(pageRequest(c)), listedView)),
  }),
  keyed("admin", {
    method: "DELETE",
    path: "/v1/kept-armies/{id}",
    tag: "Armies",
    summary: "Take a private link down",
    description: "Its army is erased, and gets no private link again.",
    status: 204,
    async handle(c, { keptArmies, telemetry }) {
      const kept = await keptArmies.get(param(c, "id"));
      if (!kept) throw notFound("such kept army");
      await keptArmies.takeDown(kept);
      telemetry.info("Kept army taken down", { keptId: kept.id });
      return erased();
    },
  }),
];
