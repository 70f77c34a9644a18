import type { Finding } from "#core/host/reports.ts";

export function trayId(tray: number | string): string {
  return `tray-${tray}`;
}

export function pieceId(tray: number | string, piece: number | string): string {
  return `${trayId(tray)}-piece-${piece}`;
}

/** The id, without "#", of the piece, tray, map or market that a finding's path points into. */
export function anchorOf({ code, path = "" }: Pick<Finding, "code" | "path">): string | undefined {
  const [, surface, tray, piece] =
    /^\/(?:(board|market)|tray\/(\d+)(?:\/(?:tile|token)\/(\d+))?)(?:\/|$)/.exec(path) ?? [];
  if (tray === undefined) return surface;
  // A tray that is no object, or of no known type, is left out of the manifest and so off the page.
  const isLeftOut = path === `/tray/${tray}` || (path === `/tray/${tray}/type` && code !== "box.tray-order");
  if (isLeftOut) return undefined;
  return piece === undefined ? trayId(tray) : pieceId(tray, piece);
}
