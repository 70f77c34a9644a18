import { randomBytes } from "node:crypto";
import { decodeArmy, hasSecrets } from "#core/host/armies.ts";
import { clip } from "#core/host/basics.ts";
import { linkedForm } from "../armies/linked-form.ts";
import { armyQuery } from "../armies/query.ts";
import { hostedRuleset } from "../armies/resolve.ts";
import { postedBytes } from "../armies/sources.ts";
import { ARMY_BODY, LINK_QUERY, POSTED_ARMY_FAILURES } from "../armies/specs.ts";
import type { ApiBody } from "../contract/bodies.ts";
import { keyed } from "../http/access.ts";
import { listBody, PAGING, pageRequest } from "../http/lists.ts";
import { notFound, Problem } from "../http/problem.ts";
import { noContent, sendJson } from "../http/responses.ts";
import { param, type Route } from "../http/route.ts";
import type { ApiServices } from "../runtime/services.ts";
import type { ShortLink } from "../stores/links.ts";

function linkView(
  { id, twa, uid, revision, createdAt, takenDownAt }: ShortLink,
  publicUrl: string,
): ApiBody<"Links">["items"][number] {
  const name = takenDownAt ? undefined : decodeArmy(id, twa).draft?.name;
  return {
    id,
    url: `${publicUrl}/a/${id}`,
    ruleset: { uid, revision },
    name: name && clip(name, 200),
    createdAt,
    takenDownAt,
  };
}

export const SHORT_LINK_ROUTES: readonly Route<ApiServices>[] = [
  {
    method: "POST",
    path: "/v1/armies",
    tag: "Armies",
    summary: "Make a short link to an army",
    description:
      "The link is pinned to the revision, and to any validator or size that is given. The same army always gets the same link, unless its game has secret options.",
    query: LINK_QUERY,
    fails: { ...POSTED_ARMY_FAILURES, 410: "The admin has taken this army down." },
    locates: true,
    accepts: ARMY_BODY,
    status: 201,
    returns: [{ schema: "ShortLink" }],
    async handle(c, { links, rulesets, publicUrl }) {
      const query = armyQuery(c);
      const bytes = await postedBytes(c);
      const { twa, checked } = await linkedForm(
        bytes,
        (reading) => hostedRuleset(rulesets, reading, query),
        query,
        publicUrl,
      );
      const { uid, revision } = checked.army.ruleset;
      const { size, validator, display } = query;
      const link = await links.add(
        // The opponent could otherwise work out the id, by trying each secret.
        hasSecrets(checked.army.ruleset) && !checked.army.selection.forOpponent ? randomBytes(32) : bytes,
        twa,
        {
          uid,
          revision,
          revisionPinned: query.revision !== undefined,
          size,
          validator,
          display,
        },
        ![undefined, revision].includes(checked.army.selection.ruleset?.revision),
      );
      if (!link) throw new Problem(410, "This server's admin has taken this army down, so it gets no link.");
      const { id } = link;
      const url = `${publicUrl}/a/${id}`;
      return sendJson(c, { id, url, ruleset: { uid, revision } } satisfies ApiBody<"ShortLink">, {
        status: 201,
        headers: { location: url },
      });
    },
  },
  keyed("admin", {
    method: "GET",
    path: "/v1/links",
    tag: "Armies",
    summary: "List the short links",
    description: "In no order. A page can be empty though `next` is set.",
    query: PAGING,
    returns: [{ schema: "Links" }],
    handle: async (c, { links, publicUrl }) =>
      sendJson(
        c,
        listBody(c, publicUrl, await links.list(pageRequest(c)), (link) => linkView(link, publicUrl)),
      ),
  }),
  keyed("admin", {
    method: "DELETE",
    path: "/v1/links/{id}",
    tag: "Armies",
    summary: "Take a short link down",
    description: "Its army is erased, and gets no link again. Caches can serve it for six more minutes.",
    status: 204,
    async handle(c, { links, telemetry }) {
      const link = await links.get(param(c, "id"));
      if (!link) throw notFound("such short link");
      await links.takeDown(link);
      telemetry.info("Link taken down", { linkId: link.id });
      return noContent();
    },
  }),
];
