const LITTER: RegExp =
  /(^|\/)(__MACOSX|\.git|\.svn|\.hg|\.DS_Store|\._[^/]*|(eh)?thumbs\.db|desktop\.ini|pax_global_header)(\/|$)/i;
const NOT_CONTENT: RegExp = /^(\.[^/]*|node_modules|[^/]+\.(twr|sarif)|board18-[^/]+\.zip)(\/|$)/i;

/** Files that Finder, Explorer and version control leave behind. */
export function isLitter(path: string): boolean {
  return LITTER.test(path);
}

/** What a working folder holds beside the ruleset or the box: tools' files, and what was packed before. */
export function isBesideContent(pathInFolder: string): boolean {
  return isLitter(pathInFolder) || NOT_CONTENT.test(pathInFolder);
}

/** The folder of a path with its closing slash, or "" at the root. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function byPath(a: readonly [string, unknown], b: readonly [string, unknown]): number {
  return a[0] < b[0] ? -1 : 1;
}
