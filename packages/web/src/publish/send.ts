import type { Signal } from "@preact/signals";
import { LIMITS } from "#core/browser.ts";
import type { UploadForm } from "#functions/contract/bodies.ts";
import { call } from "../api.ts";
import { Failure } from "../failure.ts";
import { assertWithin } from "../files/given.ts";
import { NOT_MUSTER, SILENCE_MS, TOO_SLOW, UNREACHABLE } from "../request.ts";
import type { Parcel } from "./parcels.ts";

/** What a header cannot carry. */
const ODD_CHARACTER: RegExp = /[^ -~\xa0-\xff]/u;

/** Uploads a parcel, and gives the upload's id. */
export async function send(
  { name, pack }: Parcel,
  key: string,
  terms: { readonly strict: boolean; readonly dryRun: boolean; readonly playtest: boolean },
  progress: Signal<number | undefined>,
): Promise<string> {
  if (!key) throw new Failure("Enter your publisher key, then try again.");
  if (ODD_CHARACTER.test(key))
    throw new Failure(
      "The key has a character that no key has, such as a curly quote or an invisible space. Copy it again by itself.",
    );
  const file = await pack();
  assertWithin("The file", file.size, LIMITS.uploadBytes);
  // A file that has changed since it was chosen would otherwise fail as if the network had.
  await file.slice(0, 1).arrayBuffer();
  const form = await call("POST /v1/uploads", { bearer: key, body: { filename: name, ...terms } });
  await sendForm(form, file, progress);
  return form.id;
}

/** fetch cannot tell how much of a body has gone. */
function sendForm(
  { url, fields }: UploadForm,
  file: Blob,
  progress: Signal<number | undefined>,
): Promise<void> {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  body.append("file", file);
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    const giveUp = (): void => {
      reject(new Failure(TOO_SLOW));
      sending.abort();
    };
    let timer = setTimeout(giveUp, SILENCE_MS);
    sending.upload.onprogress = ({ loaded, total }) => {
      progress.value = loaded / total;
      clearTimeout(timer);
      timer = setTimeout(giveUp, SILENCE_MS);
    };
    sending.onloadend = () => {
      clearTimeout(timer);
      const { status } = sending;
      if (status === 204) resolve();
      else if (status >= 400) reject(new Failure("The file could not be sent. Try again."));
      else reject(new Failure(status ? NOT_MUSTER : UNREACHABLE));
    };
    sending.open("POST", url);
    sending.send(body);
  });
}
