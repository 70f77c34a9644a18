import pLimit from "p-limit";
import { cleanPath } from "../../archive/clean-path.ts";
import { LIMITS } from "../../limits.ts";
import type { Darkroom, Negative, PictureUse } from "../../media/darkroom.ts";
import { clip } from "../../text/wording.ts";
import { valueSpot } from "../../xml/element.ts";
import type { RulesetFiles } from "./files.ts";
import type { NamedPicture } from "./model.ts";
import type { UnitsRead } from "./read.ts";

const THUMBNAIL_SIDE: number = 256;

export const UNIT_PICTURES: PictureUse = {
  damaged: "ruleset.picture-damaged",
  unsupported: "ruleset.picture-format",
  isConverted: true,
};

/** One thumbnail for each picture that units name, however many ways they spell it. */
export async function makeThumbnails(
  { units, origins }: UnitsRead,
  mediaFolder: string | undefined,
  files: RulesetFiles,
  darkroom: Darkroom,
): Promise<NamedPicture[]> {
  // No file lies in a longer folder, and its name is joined to every picture's.
  const folder = clip(mediaFolder ?? "media", LIMITS.pathLength);
  const paths = new Map<string, string | undefined>();
  const negatives = new Map<string, Negative | undefined>();
  for (const unit of units) {
    if (!unit.thumbnail || paths.has(unit.thumbnail)) continue;
    const element = origins.get(unit)?.children.find((child) => child.name === "thumbnail" && child.text);
    if (!element) continue;
    const at = valueSpot(element);
    const file = files.open(pathOf(unit.thumbnail, folder, files), at, "ruleset.picture-missing");
    paths.set(unit.thumbnail, file?.path);
    if (file && !negatives.has(file.path)) negatives.set(file.path, await darkroom.inspect(file, at));
  }
  const made = new Map(
    await pLimit(2).map(
      negatives,
      async ([path, negative]) =>
        [path, negative && (await darkroom.thumbnail(negative, THUMBNAIL_SIDE))] as const,
    ),
  );
  return [...paths].flatMap(([name, path]) => {
    const picture = path && made.get(path);
    return picture ? [{ name, ...picture }] : [];
  });
}

/** A thumbnail is a file in the media folder; one that repeats the folder's name is understood too. */
function pathOf(thumbnail: string, folder: string, files: RulesetFiles): string {
  const inFolder = `${folder}/${thumbnail}`.replace(/[/\\]\//, "/");
  const exists = (path: string): boolean => files.tree.find(cleanPath(path) ?? "") !== undefined;
  return cleanPath(thumbnail) === undefined || (!exists(inFolder) && exists(thumbnail))
    ? thumbnail
    : inFolder;
}
