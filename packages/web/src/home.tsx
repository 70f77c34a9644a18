// The script of the home and report pages.

import { signal } from "@preact/signals";
import { CheckOutcome, CheckZone } from "./armies/check-zone.tsx";
import { Checker } from "./armies/checker.ts";
import { mount } from "./mount.ts";
import { conclusionOf } from "./publish/conclusion.ts";
import { UploadZone } from "./publish/upload-zone.tsx";
import { Uploader } from "./publish/uploader.ts";

const checker: Checker | undefined = document.getElementById("army-check") ? new Checker() : undefined;

mount("uploading", ({ strict, dryRun, playtest }) => {
  const uploader = new Uploader(strict !== undefined, dryRun !== undefined, playtest !== undefined);
  if (checker) {
    mount("army-check", () => <CheckZone checker={checker} />);
    mount("army-outcome", () => (
      <CheckOutcome checker={checker} publish={(files) => uploader.publish(files)} />
    ));
  }
  return <UploadZone uploader={uploader} check={checker && ((files) => checker.check(files))} />;
});

mount("pending", ({ id = "" }) => {
  const trouble = signal("");
  conclusionOf(id, trouble).then(() => location.reload());
  return <>{trouble}</>;
});
