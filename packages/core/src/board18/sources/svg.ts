// An SVG as a PNG. The renderer runs no script, and from bytes in memory it opens no file and no URL.

import type { TreeFile } from "../../archive/file-tree.ts";
import type { Findings } from "../../findings/findings.ts";
import type { Place } from "../../findings/place.ts";
import { LIMITS } from "../../limits.ts";
import { packagedFile } from "../../packaged-file.ts";
import { latin1 } from "../../text/bytes.ts";
import { reasonOf } from "../../text/wording.ts";

const FONTS: readonly string[] = ["Sans", "Sans-Bold", "Serif", "Serif-Bold"];
/** What it would draw from elsewhere, and so would lack. */
const LINKED: RegExp =
  /<(?:\w+:)?(?:image|use|feImage)\b[^<>]{0,4000}?href\s*=\s*["'](?!\s*(?:#|data:))([^"']{1,200})/;
const SECONDS: number = 20;

let fontsAdded: Promise<unknown> | undefined;

/** A Lambda has no fonts of its own. Setting a letter from a file leaves that font known to the whole process. */
async function addFonts(): Promise<void> {
  const { default: sharp } = await import("sharp");
  for (const font of FONTS) {
    const fontfile = packagedFile(`dejavu-fonts-ttf/ttf/DejaVu${font}.ttf`);
    await sharp({ text: { text: "a", fontfile } })
      .raw()
      .toBuffer();
  }
}

/** With its longer side `side` pixels long, or else at its own size. */
export async function rasterised(
  { path, bytes }: TreeFile,
  side: number | undefined,
  at: Place,
  findings: Findings,
): Promise<TreeFile | undefined> {
  if (bytes.length > LIMITS.svgBytes) return findings.refuse("picture.too-large", { cause: "svg", path }, at);
  const link = LINKED.exec(latin1(bytes))?.[1];
  if (link) return findings.refuse("box.linked-picture", { path, link }, at);
  const { default: sharp } = await import("sharp");
  fontsAdded ??= addFonts();
  await fontsAdded;
  try {
    const image = sharp(bytes, { limitInputPixels: LIMITS.picturePixels }).timeout({ seconds: SECONDS });
    const sized = side ? image.resize(side, side, { fit: "inside" }) : image;
    return { path, bytes: await sized.png().toBuffer() };
  } catch (error) {
    return findings.refuse("box.picture-damaged", { path, reason: reasonOf(error) }, at);
  }
}
