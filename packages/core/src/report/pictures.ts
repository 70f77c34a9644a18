import type { Picture } from "../media/picture.ts";
import { isBoxManifest, type Manifest } from "./report.ts";

/** The manifest with the URL of each picture filled in. Stored manifests have none, since a host can move. */
export function withPictureUrls(manifest: Manifest, baseUrl: string): Manifest {
  const hosted = <P extends Picture>(picture: P): P => ({ ...picture, url: `${baseUrl}/${picture.path}` });
  return isBoxManifest(manifest)
    ? { ...manifest, sheets: manifest.sheets.map(hosted), thumbnails: manifest.thumbnails.map(hosted) }
    : { ...manifest, thumbnails: manifest.thumbnails.map(hosted) };
}
