import type { Source, Spot } from "../../text/source.ts";

export const FENCE_OPENING: RegExp = /(```|~~~)[\w-]{0,20}\s*(?=[<{])/;

/** XML or JSON that was copied from a chat with its code fence, and perhaps with words around it. */
export interface Fenced {
  /** The file with all else blanked, so that lines and columns hold. */
  readonly text: string;
  readonly fence: Spot;
  /** Whether another such block follows. */
  readonly isOneOfSeveral: boolean;
}

export function findFenced(source: Source): Fenced | undefined {
  const { text } = source;
  const opening = FENCE_OPENING.exec(text);
  if (!opening) return undefined;
  const [lead, fence = ""] = opening;
  const start = opening.index + lead.length;
  // A fence in a name does not end the block: the true one starts a line, or follows a closing bracket.
  const closing = new RegExp(`(?<=[\\n}]|</[\\w:]{1,40}>)[ \\t]*${fence}+`).exec(text.slice(start));
  const end = closing ? start + closing.index : text.length;
  return {
    text: text.slice(0, start).replace(/[^\n]/g, " ") + text.slice(start, end),
    fence: source.spot(opening.index, lead.trimEnd().length),
    isOneOfSeveral: FENCE_OPENING.test(text.slice(end + (closing?.[0].length ?? 0))),
  };
}
