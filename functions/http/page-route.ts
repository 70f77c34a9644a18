import type { Context } from "hono";
import { grouped, LIMITS } from "#core/host/basics.ts";
import { HTML_TYPE } from "../contract/names.ts";
import { hashedFiles, withHashedNames } from "../pages/hashed-files.ts";
import type { ApiServices } from "../runtime/services.ts";
import { Problem } from "./problem.ts";
import { fitsLambda, type PagePowers, pageResponse, type Sending } from "./responses.ts";
import type { Route } from "./route.ts";

type MadePage = string | ({ readonly page: string } & Pick<Sending, "status" | "cacheSeconds">);
export type PageMaker = (c: Context, services: ApiServices) => MadePage | Promise<MadePage>;

export function pageRoute(
  path: string,
  summary: string,
  cacheSeconds: number | undefined,
  make: PageMaker,
  powers?: PagePowers,
): Route<ApiServices> {
  return {
    method: "GET",
    path,
    tag: "Pages",
    summary,
    returns: [{ mediaType: HTML_TYPE }],
    async handle(c, services) {
      const made = await make(c, services);
      const { page: plain, ...sending } = typeof made === "string" ? { page: made } : made;
      const page = withHashedNames(plain, await hashedFiles(services.webFolder));
      if (!fitsLambda(page))
        throw new Problem(
          413,
          `This page is larger than the limit of ${grouped(LIMITS.responseBytes)} bytes. The API gives the same facts as JSON.`,
        );
      return pageResponse(c, services, page, { cacheSeconds, ...sending }, powers);
    },
  };
}
