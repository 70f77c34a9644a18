import { LIMITS, quote } from "#core/host/basics.ts";
import type { Kind } from "#core/host/reports.ts";
import { KIND_NAMES } from "#core/host/reports.ts";
import { flagIn } from "../armies/query.ts";
import { SCHEMAS } from "../contract/schemas.ts";
import { type Address, SHELVES } from "../contract/shelves.ts";
import { keyed, requireOwnerOrAdmin } from "../http/access.ts";
import { readJsonBody } from "../http/json-body.ts";
import { notFound, Problem } from "../http/problem.ts";
import { noContent, sendJson } from "../http/responses.ts";
import { param, type Route } from "../http/route.ts";
import { purge } from "../pipeline/purge.ts";
import type { ApiServices } from "../runtime/services.ts";
import { announceUnpublished } from "../webhooks/revisions.ts";
import { revisionIn } from "./revisions.ts";

function fits({ name, version }: Address): boolean {
  return Math.max(name.length, version.length) <= LIMITS.uidLength;
}

function ownershipRoutes(kind: Kind): Route<ApiServices>[] {
  const { name, version } = SHELVES[kind].words;
  const named = `/v1/${SHELVES[kind].collection}/{${name}}`;
  return [
    keyed("publisher", {
      method: "DELETE",
      path: `${named}/{${version}}`,
      tag: SHELVES[kind].tag,
      summary: `Unpublish a ${version}`,
      fails: { 400: `The ${version} is given as \`latest\`.`, 403: "It is another publisher's." },
      description: `For its owner or the admin. The ${version} stays spent.`,
      query: {
        purge:
          "true also deletes its download, and the pictures that nothing published shows. It can follow later.",
      },
      status: 204,
      async handle(c, services, caller) {
        const { catalogue } = services;
        const purges = flagIn(c, "purge");
        const address = { kind, name: param(c, name), version: param(c, version) };
        const found =
          (fits(address) && (await catalogue.revision(address))) || (await revisionIn(c, kind, services));
        const owner = await catalogue.owner(found);
        requireOwnerOrAdmin(caller, owner);
        // A repeat of the request would take the next one too.
        if (found.version !== address.version)
          throw new Problem(400, `Name the ${version} itself, not "latest".`);
        // A repeat does each step again, so that it makes good a request that failed half-way.
        const revision = await catalogue.unpublish(found, purges);
        await announceUnpublished(services, revision, owner ?? revision.publisher);
        if (purges) await purge(services, revision);
        else if (found.unpublishedAt) throw new Problem(404, `The ${version} is already unpublished.`);
        services.telemetry.info(purges ? "Unpublished and purged" : "Unpublished", {
          ...address,
          by: caller,
        });
        return noContent();
      },
    }),
    keyed("admin", {
      method: "PUT",
      path: SHELVES[kind].ownedBy === "name" ? `${named}/owner` : `${named}/{${version}}/owner`,
      tag: SHELVES[kind].tag,
      summary: "Transfer ownership",
      fails: { 422: "There is no such publisher." },
      accepts: [{ schema: "Owner" }],
      returns: [{ schema: "Owner" }],
      async handle(c, { catalogue, publishers, telemetry }) {
        const { publisher } = await readJsonBody(c, SCHEMAS.Owner);
        if (!(await publishers.exists(publisher)))
          throw new Problem(422, `There is no publisher ${quote(publisher)}.`);
        const address = { kind, name: param(c, name), version: param(c, version) };
        if (!fits(address) || !(await catalogue.transfer(address, publisher))) throw notFound(`such ${kind}`);
        telemetry.info("Ownership transferred", { ...address, publisher });
        return sendJson(c, { publisher });
      },
    }),
  ];
}

export const OWNERSHIP_ROUTES: readonly Route<ApiServices>[] = KIND_NAMES.flatMap(ownershipRoutes);
