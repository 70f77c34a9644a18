// The files that pages load, under names that change with their content.

import { readFile } from "node:fs/promises";
import { sha256 } from "#core/host/basics.ts";

export const SCRIPT_TYPE: string = "text/javascript; charset=utf-8";

/** Those that the builder's pages may load. Each script is whole, so none can meet a part of another release. */
export const APP_FILES: Readonly<Record<string, string>> = {
  "build.js": SCRIPT_TYPE,
  "old-browser.js": SCRIPT_TYPE,
  "army-reader.js": SCRIPT_TYPE,
  "lua-worker.js": SCRIPT_TYPE,
  "lua.wasm": "application/wasm",
  "icon-180.png": "image/png",
  "icon-192.png": "image/png",
  "icon-512.png": "image/png",
};

export const PAGE_FILES: Readonly<Record<string, string>> = {
  ...APP_FILES,
  "home.js": SCRIPT_TYPE,
  "owner.js": SCRIPT_TYPE,
  "army.js": SCRIPT_TYPE,
  "tournament.js": SCRIPT_TYPE,
};

export interface HashedFile {
  readonly name: string;
  /** With the hash in it. */
  readonly path: string;
  readonly mediaType: string;
  readonly bytes: Uint8Array;
}

/** The bytes are held, so that a name stays true of them even if the folder is built again. */
const READ: Map<string, readonly HashedFile[]> = new Map();

export async function hashedFiles(folder: URL): Promise<readonly HashedFile[]> {
  const read = async ([name, mediaType]: [string, string]): Promise<HashedFile> => {
    const bytes = await readFile(new URL(name, folder));
    return {
      name,
      path: `/assets/${name.replace(".", `-${sha256(bytes).slice(0, 12)}.`)}`,
      mediaType,
      bytes,
    };
  };
  const files = READ.get(folder.href) ?? (await Promise.all(Object.entries(PAGE_FILES).map(read)));
  READ.set(folder.href, files);
  return files;
}

/** Pages are written with plain names. Only an attribute of ours can match, since a user's quotes are escaped. */
export function withHashedNames(page: string, files: readonly HashedFile[]): string {
  const end = page.indexOf("</head>");
  const head = page
    .slice(0, end)
    .replace(
      /(?<=\b(?:src|href|data-path)=")\/assets\/([\w.-]+)/g,
      (plain, wanted) => files.find(({ name }) => name === wanted)?.path ?? plain,
    );
  return head + page.slice(end);
}
