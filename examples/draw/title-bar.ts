import { GOLD, INK, SALT } from "./palette.ts";
import { label } from "./picture.ts";

export function titleBar(title: string, width: number): string[] {
  return [
    `<rect width="${width}" height="62" fill="${INK}"/>`,
    `<rect y="62" width="${width}" height="3" fill="${GOLD}"/>`,
    label(title, { x: width / 2, y: 32 }, { size: 26, colour: SALT, serif: true }),
  ];
}
