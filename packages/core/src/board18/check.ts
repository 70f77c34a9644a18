import { applyEdits, type Edit } from "jsonc-parser";
import type { FileTree, TreeFile } from "../archive/file-tree.ts";
import type { Archive } from "../archive/open.ts";
import { baseName, byPath, folderOf } from "../archive/paths.ts";
import type { Findings } from "../findings/findings.ts";
import { readText } from "../findings/read-text.ts";
import { readJson } from "../json/read.ts";
import { LIMITS } from "../limits.ts";
import { Darkroom } from "../media/darkroom.ts";
import type { Project } from "../report/project-file.ts";
import { reportOutside } from "../report/published.ts";
import type { Subject } from "../report/subject.ts";
import type { Unpacked } from "../report/unpacked.ts";
import { markedEncoding } from "../text/decode.ts";
import type { Source } from "../text/source.ts";
import { checkGeometry } from "./check-geometry.ts";
import { boxDigests } from "./digests.ts";
import { movedTo } from "./ids.ts";
import { readLayout } from "./layout.ts";
import { boxManifest } from "./manifest.ts";
import type { Pictured } from "./model.ts";
import { BOX_PICTURES, findPictures } from "./pictures.ts";
import { readBoxProject } from "./project.ts";
import { readControl } from "./read-control.ts";
import { examineSheets } from "./sheets.ts";

/** A control file that is somewhat too large is still read, so that its other faults show in the same pass. */
const MOST_BYTES_READ: number = 4 * LIMITS.controlFileBytes;

export interface BoxContents extends Subject<"box">, Unpacked {
  readonly ruleset?: undefined;
  /** The version from which its sources were unpacked. */
  readonly revises?: string;
}

/** What is already known of a box that Muster made from sources. */
interface MadeBox {
  /** The text of its control file, whose places are those of the sources. */
  readonly control: Source;
  readonly project: Project;
}

export async function checkBox(
  archive: Archive,
  controlPath: string,
  findings: Findings,
  made?: MadeBox,
): Promise<BoxContents | undefined> {
  const bytes = archive.tree.files.get(controlPath) ?? new Uint8Array();
  const source = made?.control ?? decodeControl(baseName(controlPath), bytes, findings);
  const root = source && readJson(source, findings);
  const box = root && readControl(root, findings);
  if (!box) {
    checkSize(baseName(controlPath), source ? Buffer.byteLength(source.text) : bytes.length, findings);
    return undefined;
  }

  const layout = readLayout(archive, controlPath, box, findings);
  const { tree, included, strict } = made
    ? { ...made.project, tree: layout.tree }
    : readBoxProject(layout.tree, findings);
  const pictures = findPictures(box, { ...layout, tree }, included, findings);
  reportOutside(archive.tree, folderOf(controlPath), "box.unused-file", findings);
  const used = new Set([...included, ...[...pictures.values()].map(({ path }) => path)]);
  const published = tree.with([...tree.files].filter(([path]) => used.has(path)));
  const darkroom = new Darkroom(findings, BOX_PICTURES);
  // Only a control file that is too large in any case can list more pieces than this.
  const isCrowded =
    box.trays.reduce((sum, { pieces }) => sum + pieces.length, 0) > LIMITS.controlFileBytes / 2;
  const artwork = await examineSheets(isCrowded ? { ...box, trays: [] } : box, pictures, darkroom, findings);
  checkGeometry(box, artwork, findings);

  const filesUnder = (id: string, some: FileTree): Unpacked["files"] => {
    const mended = mendedControl(source, pictures, (path) => movedTo(id, layout, path));
    const control = !markedEncoding(bytes) && mended === source.text ? bytes : Buffer.from(mended);
    // What is moved comes last, to replace any spare file that has its new name.
    const given = [...some.files].sort(
      ([a], [b]) => Number(a.startsWith(`${layout.id}/`)) - Number(b.startsWith(`${layout.id}/`)),
    );
    const files = new Map([
      ...given.map(([path, content]) => [movedTo(id, layout, path), content] as const),
      [`${id}.json`, control],
    ]);
    return [...files].map(([path, content]) => [`board18-${id}/${path}`, content] as const).sort(byPath);
  };
  const { id, ownId } = layout;
  const files = filesUnder(ownId, published);
  const size = new Map(files).get(`board18-${ownId}/${ownId}.json`)?.length ?? 0;
  checkSize(baseName(controlPath), size, findings);
  return {
    kind: "box",
    manifest: {
      ...boxManifest(ownId, box, pictures, artwork, (path) => movedTo(ownId, layout, path)),
      ...(made && { fromSources: true }),
    },
    isStrict: strict,
    media: darkroom.media,
    files,
    allFiles: filesUnder(id, layout.tree),
    digests: () => boxDigests(box, { ...layout, tree: published }, source, bytes),
    fileName: `board18-${ownId}.zip`,
  };
}

/** It is the packed file that BOARD18 must hold. */
function checkSize(name: string, size: number, findings: Findings): void {
  if (size <= LIMITS.controlFileBytes) return;
  findings.add("box.control-too-large", { bytes: size }, { file: name });
}

function decodeControl(name: string, bytes: Uint8Array, findings: Findings): Source | undefined {
  const source = bytes.length <= MOST_BYTES_READ ? readText(name, bytes, findings) : undefined;
  const mark = source && markedEncoding(bytes);
  if (mark) findings.add("box.encoding", { encoding: mark }, source.spot(0));
  return source;
}

/** The control file with each imgLoc spelled exactly as its picture is named. */
function mendedControl(
  source: Source,
  pictures: ReadonlyMap<Pictured, TreeFile>,
  moved: (path: string) => string,
): string {
  const edits = [...pictures]
    .filter(([{ imgLoc }, { path }]) => imgLoc !== `images/${moved(path)}`)
    .map(([part, { path }]): Edit => {
      const { offset, length } = part.at("imgLoc");
      return { offset, length, content: JSON.stringify(`images/${moved(path)}`) };
    });
  return applyEdits(source.text, edits);
}
