// Events that a follower may hear. They hold no upload's id, since that opens a report with players' links in it.

import type { ApiBody } from "../contract/bodies.ts";
import { addressIn, isPlaytestAt, pathOf, SHELVES } from "../contract/shelves.ts";
import type { Services } from "../runtime/services.ts";
import type { Revision } from "../stores/catalogue.ts";
import { type Announcer, announce } from "./announce.ts";

function dataOf(revision: Revision, publicUrl: string): ApiBody<"RevisionEvent">["data"] {
  const { kind, publisher, manifest } = revision;
  return {
    kind,
    name: manifest.name,
    ...SHELVES[kind].identity(revision),
    publisher,
    url: publicUrl + pathOf(revision),
  };
}

/** Nothing is said of an upload that was rejected, or was a duplicate or a playtest. */
export async function announceRevised(
  services: Services & Announcer,
  { timestamp, data }: ApiBody<"UploadEvent">,
): Promise<void> {
  const address = data.status === "published" ? addressIn(data) : undefined;
  const revision = address && (await services.catalogue.revision(address));
  if (revision?.uploadId !== data.uploadId || isPlaytestAt(revision)) return;
  const { changes, armies } = data;
  await announce(
    services,
    revision.publisher,
    {
      type: `${revision.kind}.revised`,
      timestamp,
      data: { ...dataOf(revision, services.publicUrl), changes, armies },
    },
    await services.endpoints.following(revision),
  );
}

/** Nothing is said of a playtest, whose link the event would hold. */
export async function announceUnpublished(
  services: Services & Announcer,
  revision: Revision & { readonly unpublishedAt: string },
  owner: string,
): Promise<void> {
  if (isPlaytestAt(revision)) return;
  await announce(
    services,
    owner,
    {
      type: `${revision.kind}.unpublished`,
      timestamp: revision.unpublishedAt,
      data: dataOf(revision, services.publicUrl),
    },
    await services.endpoints.following(revision),
  );
}
