import pLimit, { type LimitFunction } from "p-limit";
import type { Sharp } from "sharp";
import type { TreeFile } from "../archive/file-tree.ts";
import type { Findings } from "../findings/findings.ts";
import type { Place } from "../findings/place.ts";
import { sha256 } from "../hash.ts";
import { LIMITS } from "../limits.ts";
import { reasonOf } from "../text/wording.ts";
import { bmpSize, decodeBmp, isOs2Bmp } from "./bmp.ts";
import type { Grey } from "./grey.ts";
import type { Media, Picture } from "./picture.ts";
import type { Pixels, Rectangle } from "./pixels.ts";
import { type PictureFormat, pictureFormat, unreadFormat } from "./sniff.ts";

const FITTED = { fit: "inside", withoutEnlargement: true } as const;

/** A picture whose header is sound and within the limits. Its size is as shown, after EXIF rotation. */
export interface Negative {
  readonly file: TreeFile;
  readonly at: Place;
  readonly format: PictureFormat;
  readonly width: number;
  readonly height: number;
  readonly hasAlpha: boolean;
}

/** What the pictures of one kind of file are for. */
export interface PictureUse {
  /** The code for a picture that cannot be decoded. */
  readonly damaged: `${"ruleset" | "box"}.picture-damaged`;
  /** The code for one in a format that will not do. */
  readonly unsupported: `${"ruleset" | "box"}.picture-format`;
  /** Whether browsers get only thumbnails, and so need not know a picture's own format. */
  readonly isConverted?: boolean;
}

/** Decoding one can take eight bytes a pixel, so large pictures go one at a time. */
export function isLarge({ width, height }: Negative): boolean {
  return width * height > 8_000_000;
}

export async function openWithSharp(input: Uint8Array | Pixels): Promise<Sharp> {
  const { default: sharp } = await import("sharp");
  if (input instanceof Uint8Array)
    return sharp(input, { failOn: "error", autoOrient: true, limitInputPixels: false });
  return sharp(input.data, { raw: { width: input.width, height: input.height, channels: 4 } });
}

/**
 * Decodes the pictures of one upload and makes their thumbnails, within the limits on pixels.
 * Only bytes that open with the signature of a wanted format reach sharp, which keeps its other loaders out.
 */
export class Darkroom {
  readonly media: Media = new Map();
  readonly #findings: Findings;
  readonly #use: PictureUse;
  readonly #inTurn: LimitFunction = pLimit(1);
  #pixelsLeft: number = LIMITS.pixelsInAll;

  constructor(findings: Findings, use: PictureUse) {
    this.#findings = findings;
    this.#use = use;
  }

  /** Reads the header only. */
  async inspect(file: TreeFile, at: Place): Promise<Negative | undefined> {
    const format = pictureFormat(file.bytes);
    const unread = this.#refusedFormat(format, file.bytes);
    if (unread) return this.#findings.refuse(this.#use.unsupported, { path: file.path, format: unread }, at);
    const negative = await this.#attempt(file, at, async (): Promise<Negative> => {
      if (!format) throw new Error("it is in no format that Muster knows");
      if (format === "bmp") return { file, at, format, ...bmpSize(file.bytes), hasAlpha: true };
      const { autoOrient, hasAlpha } = await (await openWithSharp(file.bytes)).metadata();
      return { file, at, format, ...autoOrient, hasAlpha };
    });
    if (!negative) return undefined;
    if (this.#use.isConverted && (format === "avif" || format === "tiff"))
      this.#findings.add("picture.converted", { path: file.path, format: format.toUpperCase() }, at);
    const { width, height } = negative;
    if (width * height > LIMITS.picturePixels)
      return this.#findings.refuse("picture.too-large", { cause: "one", path: file.path, width, height }, at);
    return this.spend(width * height, at) ? negative : undefined;
  }

  /** Counts work against the limit on all pixels together. False once that is used up. */
  spend(pixels: number, at: Place): boolean {
    if (this.#pixelsLeft >= 0 && pixels > this.#pixelsLeft) {
      this.#findings.add("picture.too-large", { cause: "all" }, at);
      this.#findings.stopHere();
    }
    this.#pixelsLeft -= pixels;
    return this.#pixelsLeft >= 0;
  }

  pixels(negative: Negative): Promise<Pixels | undefined> {
    const { file, format } = negative;
    return this.#decode(negative, async () => {
      if (format === "bmp") return decodeBmp(file.bytes);
      const image = (await openWithSharp(file.bytes)).toColourspace("srgb").ensureAlpha().raw();
      const { data, info } = await image.toBuffer({ resolveWithObject: true });
      return { data, width: info.width, height: info.height };
    });
  }

  /** As it looks on white. Its green alone takes half as long, and shows most of what its brightness does. */
  grey(negative: Negative, of: "brightness" | "green" = "brightness"): Promise<Grey | undefined> {
    const { file, format } = negative;
    return this.#decode(negative, async () => {
      const image = await openWithSharp(format === "bmp" ? decodeBmp(file.bytes) : file.bytes);
      const flat = image.flatten({ background: "white" });
      const grey =
        of === "green" ? flat.toColourspace("srgb").extractChannel("green") : flat.toColourspace("b-w");
      const { data, info } = await grey.raw().toBuffer({ resolveWithObject: true });
      return { data, width: info.width, height: info.height, right: 1, down: info.width };
    });
  }

  /** PNG where there may be transparency, else JPEG: the two formats that a PDF can hold. */
  thumbnail(negative: Negative, side: number): Promise<Picture | undefined> {
    const { file, format, hasAlpha } = negative;
    return this.#decode(negative, async () => {
      const image = await openWithSharp(format === "bmp" ? decodeBmp(file.bytes) : file.bytes);
      return this.#print(file.path, image.resize(side, side, FITTED), hasAlpha);
    });
  }

  /** The area is read where it lies, without a copy. */
  async thumbnailOfArea(source: string, sheet: Pixels, area: Rectangle, side: number): Promise<Picture> {
    const { x: left, y: top, width, height } = area;
    const image = (await openWithSharp(sheet)).extract({ left, top, width, height });
    const fitted = Math.max(width, height) > side ? image.resize(side, side, FITTED) : image;
    return this.#print(source, fitted, true);
  }

  /** Keeps a picture as it is, at full size. */
  keep({ file, format, width, height }: Negative): Picture {
    return { source: file.path, width, height, path: this.#store(file.bytes, format) };
  }

  #refusedFormat(format: PictureFormat | undefined, bytes: Uint8Array): string | undefined {
    if (format === "tiff" && !this.#use.isConverted) return "TIFF";
    if (format === "bmp" && isOs2Bmp(bytes)) return "OS/2's BMP";
    return format ? undefined : unreadFormat(bytes);
  }

  #decode<T>(negative: Negative, work: () => Promise<T>): Promise<T | undefined> {
    return this.#attempt(negative.file, negative.at, isLarge(negative) ? () => this.#inTurn(work) : work);
  }

  async #print(source: string, image: Sharp, hasAlpha: boolean): Promise<Picture> {
    const encoded = hasAlpha ? image.png({ compressionLevel: 3 }) : image.jpeg({ quality: 85 });
    const { data, info } = await encoded.toBuffer({ resolveWithObject: true });
    const path = this.#store(data, hasAlpha ? "png" : "jpg");
    return { source, width: info.width, height: info.height, path };
  }

  #store(bytes: Uint8Array, format: PictureFormat): string {
    const path = `media/${sha256(bytes).slice(0, 32)}.${format}`;
    this.media.set(path, bytes);
    return path;
  }

  async #attempt<T>(file: TreeFile, at: Place, work: () => Promise<T>): Promise<T | undefined> {
    // Loaded outside the try: a broken install is our fault, and must not be blamed on the picture.
    await import("sharp");
    try {
      return await work();
    } catch (error) {
      return this.#findings.refuse(this.#use.damaged, { path: file.path, reason: reasonOf(error) }, at);
    }
  }
}
