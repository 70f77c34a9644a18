/** A picture that Muster made or kept. */
export interface Picture {
  /** The file in the archive that it came from. */
  readonly source: string;
  readonly width: number;
  readonly height: number;
  /** Its key among the media, `media/<hash>.<extension>`; also its path under `--out`. */
  readonly path: string;
  /** Where it is served, when hosted. */
  readonly url?: string;
}

/** The bytes of pictures, by their `path`. */
export type Media = Map<string, Uint8Array>;

const MEDIA_TYPES: Record<string, string> = {
  png: "image/png",
  jpg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
  bmp: "image/bmp",
};

export function mediaTypeOf(path: string): string {
  return MEDIA_TYPES[path.slice(path.lastIndexOf(".") + 1)] ?? "application/octet-stream";
}

export function dataUrl(path: string, bytes: Uint8Array): string {
  return `data:${mediaTypeOf(path)};base64,${Buffer.from(bytes).toString("base64")}`;
}
