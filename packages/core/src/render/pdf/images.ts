import pLimit from "p-limit";
import { dataUrl } from "../../media/data-url.ts";
import type { Picture } from "../../media/picture.ts";
import { byteLimitOf, type Setting } from "../setting.ts";

const PICTURES_AT_ONCE: number = 16;

export function eachOnce(pictures: Iterable<Picture>): Picture[] {
  return [...new Map(Array.from(pictures, (picture) => [picture.path, picture])).values()];
}

/** Data URLs by path. Nothing as soon as the pictures alone prove too large. In a PDF they can shrink, but not to half. */
export async function imagesOf(
  pictures: readonly Picture[],
  setting: Setting,
): Promise<Record<string, string> | undefined> {
  const images: Record<string, string> = {};
  let room = 2 * byteLimitOf(setting);
  await pLimit(PICTURES_AT_ONCE).map(eachOnce(pictures), async (picture) => {
    if (room < 0) return;
    const bytes = await setting.pictureBytes(picture);
    room -= bytes.length;
    images[picture.path] = dataUrl(picture.path, bytes);
  });
  return room < 0 ? undefined : images;
}
