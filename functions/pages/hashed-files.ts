// The files that pages load, under names that change with their content.

import { readdir, readFile } from "node:fs/promises";
import { extname } from "node:path";
import { sha256 } from "#core/host/basics.ts";

export const SCRIPT_TYPE: string = "text/javascript; charset=utf-8";

/** Those that the builder's pages may load, beside the parts of build.js. */
const APP_FILES: readonly string[] = [
  "build.js",
  "old-browser.js",
  "offline-page.js",
  "army-reader.js",
  "lua-worker.js",
  "lua.wasm",
  "icon-180.png",
  "icon-192.png",
  "icon-512.png",
];
const OTHER_FILES: readonly string[] = ["home.js", "owner.js", "army.js", "tournament.js"];
export const PAGE_FILES: readonly string[] = [...APP_FILES, ...OTHER_FILES];

export const MEDIA_TYPES: Readonly<Record<string, string>> = {
  ".js": SCRIPT_TYPE,
  ".wasm": "application/wasm",
  ".png": "image/png",
};

/** The build gives each a hashed name, by which build.js imports it. */
const PART: RegExp = /^part-.+\.js$/;
/** Those that it shares with the parts that it loads later, and so needs at once. */
const SHARED_PART: RegExp = /^part-chunk-/;

export interface HashedFile {
  readonly name: string;
  /** With the hash in it. */
  readonly path: string;
  readonly isOfApp: boolean;
  readonly mediaType: string;
  readonly bytes: Uint8Array;
}

/** The bytes are held, so that a name stays true of them even if the folder is built again. */
const READ: Map<string, readonly HashedFile[]> = new Map();

async function readAll(folder: URL): Promise<HashedFile[]> {
  const parts = (await readdir(folder)).filter((name) => PART.test(name)).sort();
  const read = async (name: string): Promise<HashedFile> => {
    const bytes = await readFile(new URL(name, folder));
    return {
      name,
      path: `/assets/${PART.test(name) ? name : name.replace(".", `-${sha256(bytes).slice(0, 12)}.`)}`,
      isOfApp: !OTHER_FILES.includes(name),
      mediaType: MEDIA_TYPES[extname(name)] ?? SCRIPT_TYPE,
      bytes,
    };
  };
  return Promise.all([...PAGE_FILES, ...parts].map(read));
}

export async function hashedFiles(folder: URL): Promise<readonly HashedFile[]> {
  const files = READ.get(folder.href) ?? (await readAll(folder));
  READ.set(folder.href, files);
  return files;
}

export function sharedParts(files: readonly HashedFile[]): HashedFile[] {
  return files.filter(({ name }) => SHARED_PART.test(name));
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
