export type PictureFormat = "png" | "jpg" | "gif" | "webp" | "bmp";

export function pictureFormat(bytes: Uint8Array): PictureFormat | undefined {
  const opening = Buffer.from(bytes.subarray(0, 12)).toString("latin1");
  if (opening.startsWith("\x89PNG\r\n\x1a\n")) return "png";
  if (opening.startsWith("\xff\xd8\xff")) return "jpg";
  if (/^GIF8[79]a/.test(opening)) return "gif";
  if (opening.startsWith("RIFF") && opening.endsWith("WEBP")) return "webp";
  return opening.startsWith("BM") && bytes.length >= 26 ? "bmp" : undefined;
}
