import pLimit from "p-limit";
import { cleanPath } from "../archive/paths.ts";
import type { Findings } from "../findings/findings.ts";
import type { Darkroom, Negative } from "../media/darkroom.ts";
import { pictureFormat } from "../media/sniff.ts";
import { quote } from "../text/wording.ts";
import { valueSpot } from "../xml/element.ts";
import type { RulesetFiles } from "./files.ts";
import type { NamedPicture, Unit } from "./model.ts";
import type { Origins } from "./read-units.ts";

const THUMBNAIL_SIDE: number = 256;

interface Pictured {
  readonly units: readonly Unit[];
  readonly origins: Origins;
  /** As info.xml writes it. */
  readonly mediaFolder: string | undefined;
}

/** One thumbnail for each picture that units name. */
export async function makeThumbnails(
  { units, origins, mediaFolder }: Pictured,
  files: RulesetFiles,
  darkroom: Darkroom,
): Promise<NamedPicture[]> {
  const negatives = new Map<string, Negative | undefined>();
  for (const unit of units) {
    if (!unit.thumbnail || negatives.has(unit.thumbnail)) continue;
    const element = origins.get(unit)?.children.find((child) => child.name === "thumbnail" && child.text);
    if (!element) continue;
    const at = valueSpot(element);
    const file = files.open(
      pathOf(unit.thumbnail, mediaFolder, files),
      at,
      "ruleset.picture-missing",
      "picture",
    );
    negatives.set(unit.thumbnail, file && (await darkroom.inspect(file, at)));
  }
  const made = await pLimit(2).map(negatives, async ([name, negative]) => {
    const picture = negative && (await darkroom.thumbnail(negative, THUMBNAIL_SIDE));
    return picture ? [{ name, ...picture }] : [];
  });
  return made.flat();
}

/** A thumbnail is a file in the media folder; one that repeats the folder's name is understood too. */
function pathOf(thumbnail: string, mediaFolder: string | undefined, files: RulesetFiles): string {
  const inFolder = `${mediaFolder ?? "media"}/${thumbnail}`.replace(/[/\\]\//, "/");
  const exists = (path: string): boolean => files.tree.find(cleanPath(path) ?? "") !== undefined;
  return cleanPath(thumbnail) === undefined || (!exists(inFolder) && exists(thumbnail))
    ? thumbnail
    : inFolder;
}

export function checkUnusedPictures(files: RulesetFiles, findings: Findings): void {
  for (const [path, bytes] of files.tree.files) {
    if (!files.isUsed(path) && pictureFormat(bytes)) {
      findings.add("ruleset.picture-unused", `No unit uses the picture ${quote(path)}.`, { file: path });
    }
  }
}
