import { type PageMaker, pageRoute } from "../http/page-route.ts";
import { param, type Route } from "../http/route.ts";
import { armiesPage, builderPage, gamelessPage } from "../pages/builder.ts";
import { hashedFiles } from "../pages/hashed-files.ts";
import type { ApiServices } from "../runtime/services.ts";
import { playtestIn, revisionAmong } from "./revisions.ts";

const armies: PageMaker = async (_c, { webFolder }) => armiesPage(await hashedFiles(webFolder));

/** With no revision, the script can still open a tournament's, or show a saved army. */
const builder: PageMaker = async (c, services) => {
  const files = await hashedFiles(services.webFolder);
  const playtest = await playtestIn(c, services);
  if (playtest) return builderPage(files, playtest, true);
  const uid = param(c, "uid");
  const revisions = await services.catalogue.revisions("ruleset", uid);
  return revisions.length === 0
    ? { page: gamelessPage(files, uid), status: 404 }
    : builderPage(files, revisionAmong(c, "ruleset", revisions), /^\d+$/.test(c.req.param("revision") ?? ""));
};

export const BUILDER_ROUTES: readonly Route<ApiServices>[] = [
  pageRoute("/build", "The armies that a browser has saved, and the start of a new one", 3, armies, {
    runsLua: true,
  }),
  pageRoute("/build/{uid}", "The army builder, for a ruleset's newest revision", 3, builder, {
    runsLua: true,
  }),
  pageRoute("/build/{uid}/{revision}", "The army builder, for one revision", 3, builder, { runsLua: true }),
];
