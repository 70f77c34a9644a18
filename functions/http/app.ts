import { type Context, Hono } from "hono";
import { cors } from "hono/cors";
import { TrieRouter } from "hono/router/trie-router";
import { VERSION } from "#core/host/basics.ts";
import { ratesOf } from "../contract/rates.ts";
import { problemPage } from "../pages/problem.ts";
import type { Surroundings } from "../runtime/services.ts";
import { notFound, ourFault, Problem } from "./problem.ts";
import { pageResponse } from "./responses.ts";
import type { Route } from "./route.ts";

/** An app that answers the given routes, and turns whatever they throw into a problem. */
export function createApp<Own extends Surroundings>(routes: readonly Route<Own>[], services: Own): Hono {
  const app = new Hono({ router: new TrieRouter(), strict: false });
  // Keys travel in a header and never in a cookie, so any origin may call any route.
  app.options(
    "*",
    cors({
      allowHeaders: ["authorization", "content-type", "if-none-match", "idempotency-key"],
      maxAge: 86_400,
    }),
  );
  // Hono's middleware would build each response a second time to add these.
  app.use(async (c, next) => {
    await next();
    c.res.headers.set("access-control-allow-origin", "*");
    c.res.headers.set("access-control-expose-headers", "etag, location");
    // By this a page tells Muster's answers from those of a network's sign-in page.
    c.res.headers.set("muster-version", VERSION);
  });
  // The app takes other spellings of a path, such as with a closing slash, but a rate counts only one.
  app.use(async (c, next) => {
    const { method, path } = c.req;
    if (!ratesOf(method, path).some(([, rate]) => rate.path)) return next();
    const { pathname, search } = new URL(c.req.url);
    return pathname === path ? next() : c.redirect(services.publicUrl + path + search, 308);
  });
  for (const { method, path, handle } of routes)
    app.on(method, path.replace(/\{(\w+)\}/g, ":$1"), (c) => handle(c, services));

  const answer = (problem: Problem, c: Context): Response =>
    c.req.header("accept")?.startsWith("text/html")
      ? pageResponse(c, services, problemPage(problem.body), { status: problem.status })
      : problem.toResponse();
  app.notFound((c) => answer(notFound("such route"), c));
  app.onError((error, c) => {
    if (error instanceof Problem) return answer(error, c);
    services.telemetry.error("A request failed", error, { method: c.req.method, route: c.req.routePath });
    return answer(ourFault(error), c);
  });
  return app;
}
