import { DUSK, GOLD, INK, REED, RUST, SALT, TIDE } from "./palette.ts";
import type { Picture } from "./picture.ts";

const SIZE = 256;

function solid(colour: string, path: string): string {
  return `<path d="${path}" fill="${colour}"/>`;
}

function line(colour: string, width: number, path: string): string {
  return `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}"
    stroke-linecap="round" stroke-linejoin="round"/>`;
}

function disc(colour: string, x: number, y: number, radius: number): string {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}"/>`;
}

function turned(degrees: number, ...shapes: string[]): string {
  return `<g transform="rotate(${degrees})">${shapes.join("")}</g>`;
}

/** The shapes and their reflection in the upright axis. */
function mirrored(...shapes: string[]): string {
  const half = shapes.join("");
  return `${half}<g transform="scale(-1 1)">${half}</g>`;
}

function waves(y: number): string {
  return line(GOLD, 6, `M-60 ${y} q10 -10 20 0 t20 0 t20 0 t20 0 t20 0 t20 0`);
}

/** Charges are drawn about the origin, and have a radius of about 95 to fill. */
function emblem(unitUid: string, ground: string, charge: readonly string[]): Picture {
  return {
    file: `${unitUid}.png`,
    width: SIZE,
    height: SIZE,
    shapes: [
      `<rect width="${SIZE}" height="${SIZE}" fill="${ground}"/>`,
      `<g transform="translate(${SIZE / 2} ${SIZE / 2})">
        <circle r="114" fill="${INK}" fill-opacity="0.35" stroke="${GOLD}" stroke-width="4"/>
        ${[0, 90, 180, 270].map((angle) => turned(angle, solid(GOLD, "M108 99 l9 9 -9 9 -9 -9z"))).join("")}
        ${charge.join("")}
      </g>`,
    ],
  };
}

const TRIDENT = [
  line(SALT, 11, "M0 -62 V90"),
  solid(SALT, "M0 -98 L15 -58 L0 -64 L-15 -58z"),
  mirrored(line(SALT, 10, "M0 -4 Q42 -4 42 -36 V-52"), solid(SALT, "M44 -84 L57 -46 L42 -51 L29 -46z")),
  solid(GOLD, "M-34 54 L-43 16 L-19 33 L0 12 L19 33 L43 16 L34 54z"),
  line(GOLD, 7, "M-31 63 H31"),
];

const LANTERN = [
  line(SALT, 6, "M0 -64 a13 13 0 1 1 0.1 0"),
  solid(GOLD, "M-37 -32 H37 L28 56 H-28z"),
  solid(SALT, "M-12 -66 H12 L48 -30 H-48z M-32 54 H32 L42 76 H-42z"),
  solid(RUST, "M2 -18 C4 0 18 10 18 26 A18 18 0 0 1 -18 26 C-18 14 -11 12 -9 4 L-4 10 Q-6 -6 2 -18z"),
  mirrored(line(SALT, 7, "M37 -32 L28 56"), line(GOLD, 6, "M58 -16 L82 -28 M58 10 H88 M54 36 L76 49")),
];

const SPEARS_AND_RUSH = [
  line(GOLD, 5, "M0 -92 V90"),
  line(GOLD, 18, "M0 -72 V-36"),
  mirrored(
    turned(
      36,
      line(SALT, 8, "M0 -48 V92 M-10 -42 H10"),
      solid(SALT, "M0 -102 Q28 -62 0 -42 Q-28 -62 0 -102z"),
    ),
  ),
  disc(GOLD, 0, 10, 32),
  disc(REED, 0, 10, 24),
  disc(SALT, 0, 10, 10),
];

const DRAWN_BOW = [
  turned(
    45,
    line(SALT, 3, "M-80 -6 L0 52 L80 -6"),
    mirrored(line(GOLD, 11, "M0 -42 C36 -48 54 -30 68 -12 Q78 0 90 -12")),
    line(SALT, 7, "M0 -70 V80"),
    solid(SALT, "M0 -100 L18 -62 L0 -69 L-18 -62z"),
    mirrored(solid(SALT, "M0 54 L15 68 V94 L0 80z")),
  ),
];

const EEL = [
  solid(GOLD, "M-14 -24 C40 -26 76 14 60 54 C48 82 4 90 -30 68 L0 62 L40 34z"),
  line(SALT, 25, "M22 -60 C-10 -72 -48 -62 -42 -30 C-36 0 40 -4 40 34 C40 56 18 65 -4 62"),
  solid(SALT, "M-2 49.6 Q-40 46 -72 22 Q-54 70 -5 74.5z"),
  solid(SALT, "M18 -75 Q54 -72 70 -48 L44 -50 L62 -36 Q34 -32 12 -50z"),
  solid(GOLD, "M8 -56 Q8 -36 -10 -30 Q-14 -48 8 -56z"),
  disc(INK, 36, -61, 4),
  disc(GOLD, 72, -16, 6),
  disc(GOLD, 84, 2, 4),
];

const HERON = [
  line(GOLD, 5, "M-8 26 V78 M-20 26 L-38 52 L-8 56"),
  solid(SALT, "M26 -8 C10 -34 -40 -22 -74 38 C-40 30 22 44 26 -8z"),
  line(SALT, 13, "M14 8 C44 -14 14 -36 8 -52 C2 -70 14 -78 26 -73"),
  solid(GOLD, "M32 -77 L76 -58 L28 -65z"),
  disc(SALT, 24, -73, 11),
  line(SALT, 3, "M18 -81 Q-6 -90 -24 -74"),
  line(TIDE, 3, "M2 -4 Q-4 18 -42 22"),
  disc(INK, 26, -75, 3),
  waves(78),
];

const CRAB = [
  mirrored(
    line(GOLD, 8, "M40 18 L72 10 L90 28 M40 30 L68 36 L76 58 M30 42 L50 56 L48 78"),
    line(SALT, 11, "M34 4 L64 -16 L58 -36"),
    solid(SALT, "M62 -26 C84 -46 68 -80 38 -84 L51 -54 L24 -66 C22 -42 40 -24 62 -26z"),
    line(SALT, 5, "M13 -6 L15 -22"),
    disc(GOLD, 15, -26, 7),
  ),
  solid(SALT, "M-54 14 Q-40 -12 0 -12 Q40 -12 54 14 Q42 56 0 58 Q-42 56 -54 14z"),
  line(TIDE, 4, "M-24 14 L0 26 L24 14 M-15 31 L0 39 L15 31"),
];

const PUNT = [
  solid(GOLD, "M-62 -4 L-66 -24 L44 -50 L47 -37z"),
  line(GOLD, 6, "M44 -54 L49 -34"),
  disc(GOLD, -64, -14, 12),
  line(SALT, 8, "M-32 24 L-18 -8 L-4 24"),
  disc(SALT, -18, -16, 8),
  disc(SALT, 66, -50, 10),
  disc(SALT, 78, -40, 8),
  disc(SALT, 64, -66, 6),
  solid(SALT, "M-90 14 Q0 28 92 10 L66 48 H-70z"),
  line(RUST, 3, "M-70 32 Q0 39 68 30"),
  waves(66),
];

const BELL = [
  line(GOLD, 7, "M0 -64 a12 12 0 1 1 0.1 0"),
  disc(GOLD, 0, 44, 13),
  solid(SALT, "M0 -66 C52 -66 28 0 62 28 V40 H-62 V28 C-28 0 -52 -66 0 -66z"),
  line(RUST, 4, "M-34 -34 H34 M-50 20 H50"),
  solid(RUST, "M0 -21 l10 14 -10 14 -10 -14z"),
  mirrored(line(GOLD, 5, "M56 -46 Q68 -30 66 -10 M72 -54 Q86 -32 83 -6")),
  waves(74),
];

/** The ground colour tells the category: leaders, levy, beasts, engines. */
export const EMBLEMS: readonly Picture[] = [
  emblem("tide-warden", DUSK, TRIDENT),
  emblem("lantern-witch", DUSK, LANTERN),
  emblem("reed-spears", REED, SPEARS_AND_RUSH),
  emblem("fowlers", REED, DRAWN_BOW),
  emblem("eel-catchers", REED, EEL),
  emblem("heron-riders", TIDE, HERON),
  emblem("bulwark-crab", TIDE, CRAB),
  emblem("punt-gun", RUST, PUNT),
  emblem("drowned-bell", RUST, BELL),
];
