import { COUNT } from "#core/host/basics.ts";
import type { Kind } from "#core/host/reports.ts";
import { KIND_NAMES } from "#core/host/reports.ts";
import { SHELVES } from "../contract/shelves.ts";
import { pageRequest, searchIn } from "../http/lists.ts";
import { type PageMaker, pageRoute } from "../http/page-route.ts";
import { notFound } from "../http/problem.ts";
import { numberIn } from "../http/query-number.ts";
import type { Route } from "../http/route.ts";
import { findingsPage } from "../pages/findings-reference.ts";
import { homePage } from "../pages/home.ts";
import { editionPage } from "../pages/kinds.ts";
import { NO_INDEX } from "../pages/layout.ts";
import { reportPage } from "../pages/report.ts";
import { revisionPreview } from "../pages/revision.ts";
import { shelfPage } from "../pages/shelf.ts";
import type { ApiServices } from "../runtime/services.ts";
import { editionAt } from "../stores/editions.ts";
import { playtestIn, revisionAmong, revisionIn, revisionsIn } from "./revisions.ts";
import { reportOf, uploadIn, uploadView } from "./uploads.ts";

const SHOWN_AT_HOME: number = 12;

function shelfRoutes(kind: Kind): Route<ApiServices>[] {
  const { name, version } = SHELVES[kind].words;
  const revisionPage: PageMaker = async (c, services) => {
    const playtest = await playtestIn(c, services);
    const revisions = playtest ? [] : await revisionsIn(c, kind, services);
    const revision = playtest ?? revisionAmong(c, kind, revisions);
    return editionPage(await editionAt(services, revision), {
      revision,
      revisions,
      page: numberIn(c, "page", COUNT) || 1,
      head: [revisionPreview(revision, services.publicUrl), playtest && NO_INDEX],
    });
  };
  const all = `/${SHELVES[kind].collection}`;
  return [
    pageRoute(all, `The hosted ${SHELVES[kind].collection}`, 3, async (c, { catalogue }) => {
      const search = searchIn(c);
      return shelfPage(kind, await catalogue.list(kind, { ...pageRequest(c), search }), search);
    }),
    pageRoute(`${all}/{${name}}`, `The newest ${version} of a ${kind}`, 3, revisionPage),
    pageRoute(`${all}/{${name}}/{${version}}`, `One ${version} of a ${kind}`, 3, revisionPage),
    pageRoute(
      `${all}/{${name}}/{${version}}/report`,
      `The report on one ${version} of a ${kind}`,
      3,
      async (c, services) => {
        const upload = await services.uploads.get((await revisionIn(c, kind, services)).uploadId);
        if (!upload) throw notFound(`report on this ${version}`);
        return reportPage(upload, await reportOf(upload, services, true), { isPublic: true });
      },
    ),
  ];
}

export const PAGE_ROUTES: readonly Route<ApiServices>[] = [
  pageRoute("/", "The home page", undefined, async (_c, { catalogue }) => {
    return homePage(
      await Promise.all(
        KIND_NAMES.map(async (kind) => [kind, await catalogue.list(kind, { limit: SHOWN_AT_HOME })] as const),
      ),
    );
  }),
  pageRoute("/uploads/{id}", "An upload's report", undefined, async (c, services) => {
    const upload = await uploadIn(c, services);
    const { unpublishedAt } = await uploadView(upload, services);
    return reportPage(upload, await reportOf(upload, services, true), { unpublishedAt });
  }),
  ...KIND_NAMES.flatMap(shelfRoutes),
  pageRoute("/docs/findings", "What each finding means", 300, findingsPage),
];
