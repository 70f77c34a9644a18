import type { Report } from "#core/browser.ts";
import { failureText } from "../failure.ts";
import { requestJson } from "../request.ts";

interface Concluded {
  readonly status: string;
  readonly report?: Report;
}

const POLL_MS: number = 700;

/** Waits for an upload's final status. Meanwhile `note` says why the server cannot be asked, whenever it cannot. */
export async function conclusionOf(id: string, note: Element): Promise<Concluded> {
  for (let polls = 0; ; polls++) {
    try {
      const upload = await requestJson<Concluded>(`/v1/uploads/${id}`);
      note.textContent = "";
      if (upload.status !== "pending") return upload;
    } catch (error) {
      note.textContent = failureText(error);
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS * Math.min(10, 1 + polls / 10)));
  }
}
