import type { Signal } from "@preact/signals";
import type { ApiBody } from "#functions/contract/bodies.ts";
import { call } from "../api.ts";
import { failureText } from "../failure.ts";

const POLL_MS: number = 700;

/** Waits for an upload's final status. Meanwhile `trouble` says why the server cannot be asked, whenever it cannot. */
export async function conclusionOf(id: string, trouble: Signal<string>): Promise<ApiBody<"Upload">> {
  for (let polls = 0; ; polls++) {
    try {
      const upload = await call("GET /v1/uploads/{id}", { id });
      trouble.value = "";
      if (upload.status !== "pending") return upload;
    } catch (error) {
      trouble.value = failureText(error);
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS * Math.min(10, 1 + polls / 10)));
  }
}
