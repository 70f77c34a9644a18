// Turns a file, pasted text or a link into the address of a builder that opens a copy of it.

import { encodeArmy, isPlaytest } from "#core/browser.ts";
import { revisionsOf } from "../armies/hosted.ts";
import { builderUrl } from "../armies/terms.ts";
import { Failure } from "../failure.ts";
import { unlessRefused } from "../memory.ts";
import { request } from "../request.ts";
import { jsonOf } from "./army.ts";
import { secretIn } from "./private-link.ts";
import { loadReader, readable } from "./reader.ts";
import { readStored } from "./saved.ts";

/** Among other words, and with or without its scheme. */
const LINK: RegExp = /(?<![^\s<(\]=])(https?:\/\/)?[\w.-]+(:\d+)?\/[^\s<>[\]]*[^\s<>[\].,)]/g;
const ARMY_ITSELF: RegExp = /(^|(```|~~~)[\w-]{0,20}\s*)(\{|<(?!https?:|[@#]))/;
const ARMY_PATH: RegExp = /^\/(build\/|a\/|v1\/armies\/)/;

/** A builder's own address stands for the saved army, and not for a copy. */
function copyAt({ pathname, hash }: URL): string {
  const army = readStored(new URLSearchParams(hash.slice(1)).get("army") ?? "")?.saved?.army;
  if (!army) return pathname + hash;
  const twa = encodeArmy(new TextEncoder().encode(jsonOf(army)));
  return builderUrl(army.ruleset.uid, {
    twa,
    validator: army.validator,
    tournament: army.tournament?.id ?? "",
  });
}

/** `ownUid` is for an army that names no ruleset. */
export async function urlForBytes(bytes: Uint8Array, ownUid: string | undefined): Promise<string> {
  const reader = await loadReader();
  const { uid = ownUid, revision = 0 } = readable(reader, reader.readArmy("army", bytes)).ruleset ?? {};
  if (!uid)
    throw new Failure(
      "The army does not say which ruleset it is for. Choose its game first, and open it there.",
    );
  if (uid !== ownUid && !isPlaytest(revision) && (await revisionsOf(uid)).length === 0)
    throw new Failure(
      `The ruleset “${uid}” is not hosted here. Ask its author or your organiser where it is.`,
    );
  return builderUrl(uid, { twa: reader.encodeArmy(bytes) });
}

export async function urlForText(pasted: string, ownUid: string | undefined): Promise<string> {
  const text = pasted.trim();
  if (!text) throw new Failure("Paste a .twa, an army in JSON, or a link to an army.");
  const links = Array.from(ARMY_ITSELF.test(text) ? [] : text.matchAll(LINK), ([address]) =>
    address.replace(/^(?!https?:)/, "http://"),
  ).flatMap((address) => unlessRefused(() => new URL(address)) ?? []);
  // The mark overrules an encoding that the text declares, which was true only before it was pasted.
  if (links.length === 0) return urlForBytes(new TextEncoder().encode(`\uFEFF${text}`), ownUid);
  const kept = links.find(({ host, hash }) => host === location.host && secretIn(hash) !== undefined);
  if (kept) return `/build${kept.hash}`;
  const link = links.find(({ host, pathname }) => host === location.host && ARMY_PATH.test(pathname));
  if (!link)
    throw new Failure(
      "That is not a link to an army on this site. Open it, download its .twa, and choose that file here.",
    );
  if (link.pathname.startsWith("/build/")) return copyAt(link);
  link.searchParams.set("format", "html");
  link.pathname = link.pathname.replace(/validate$/, "render");
  // Only its page knows all the terms that a link was made with. If its revision is gone, the refusal has the way on.
  const editing = await request(link.pathname + link.search).then(
    async (page) =>
      new DOMParser()
        .parseFromString(await page.text(), "text/html")
        .querySelector(".ways a[href*='/build/']:not([href$='view=play'])")
        ?.getAttribute("href"),
    (error) => {
      const way = error instanceof Failure && error.links.find(({ url }) => url.includes("/build/"));
      if (!way) throw error;
      return way.url;
    },
  );
  const copy = new URL(editing ?? "/build", link);
  return copy.pathname + copy.hash;
}
