import { Failure } from "../failure.ts";
import { request } from "../request.ts";

/** The page names the files of its own release, so what it loads later is never another's. */
export function pathOfFile(name: string): string {
  return document.querySelector<HTMLElement>(`meta[name="${name}"]`)?.dataset.path ?? "";
}

export function loadFile(name: string): Promise<Blob> {
  return request(pathOfFile(name)).catch((error) => {
    if (!(error instanceof Failure && error.status === 404)) throw error;
    throw new Failure("Muster has been updated since this page was opened. Reload it to go on.");
  });
}
