import { type BoxManifest, SURFACE_ROLES } from "#core/browser.ts";
import { call, download } from "../api.ts";
import { type SurfaceDraft, surfaceDraft } from "./surface.ts";

/** A box whose grids are being changed in this page. */
export interface BoxDraft {
  readonly manifest: BoxManifest;
  readonly surfaces: readonly SurfaceDraft[];
  readonly isPublished: boolean;
  readonly isStrict: boolean;
  /** How many of its report's errors no grid can mend. */
  readonly otherErrors: number;
  /** The box as the server packed it. */
  readonly zip: (key: string) => Promise<Blob>;
}

export async function openBox({ upload: id, bname = "", version = "" }: DOMStringMap): Promise<BoxDraft> {
  const upload = id === undefined ? undefined : await call("GET /v1/uploads/{id}", { id });
  const manifest = upload
    ? (upload.report?.manifest as BoxManifest)
    : await call("GET /v1/boxes/{bname}/{version}", { bname, version });
  const findings = upload?.report?.findings ?? [];
  return {
    manifest,
    surfaces: SURFACE_ROLES.flatMap((role) => surfaceDraft(role, manifest, findings) ?? []),
    isPublished: !upload,
    isStrict: upload?.strict === true,
    otherErrors: findings.filter(
      ({ severity, code }) => severity === "error" && code.startsWith("box.") && code !== "box.grid-askew",
    ).length,
    zip: (bearer) =>
      upload
        ? download("GET /v1/uploads/{id}/download", { id: upload.id, bearer })
        : download("GET /v1/boxes/{bname}/{version}/download", { bname, version }),
  };
}
