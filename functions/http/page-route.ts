import type { Context } from "hono";
import { grouped, LIMITS } from "#core/host/basics.ts";
import { HTML_TYPE } from "../contract/names.ts";
import type { ApiServices } from "../runtime/services.ts";
import { Problem } from "./problem.ts";
import { fitsLambda, type PagePowers, pageResponse } from "./responses.ts";
import type { Route } from "./route.ts";

type Made = string | { readonly page: string; readonly status: number };
export type PageMaker = (c: Context, services: ApiServices) => Made | Promise<Made>;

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
      const { page, status } = typeof made === "string" ? { page: made, status: 200 } : made;
      if (!fitsLambda(page))
        throw new Problem(
          413,
          `This page is larger than the limit of ${grouped(LIMITS.responseBytes)} bytes. The API gives the same facts as JSON.`,
        );
      return pageResponse(c, services, page, { status, cacheSeconds }, powers);
    },
  };
}
