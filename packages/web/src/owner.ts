// The script of what only a revision's or an upload's owner may do on its page.

import { failureAlert } from "./action.ts";
import { as } from "./armies/tournaments.ts";
import { byId, element, reveal } from "./dom.ts";
import { PUBLISHER_KEY } from "./memory.ts";
import { request } from "./request.ts";

/** Brings a page's form for a key to life. What `work` gives takes its place. */
function onKey(name: string, work: (key: string) => Promise<Node[]>): HTMLFormElement {
  const [form, field] = [byId<HTMLFormElement>(`${name}-form`), byId<HTMLInputElement>(`${name}-key`)];
  const outcome = byId(`${name}-outcome`);
  [form.hidden, field.value] = [false, PUBLISHER_KEY.recall() ?? ""];
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    [form.ariaBusy, outcome.textContent] = ["true", "Waiting for the server…"];
    try {
      outcome.replaceChildren(...(await work(field.value.trim())));
      PUBLISHER_KEY.keep(field.value.trim());
      form.hidden = true;
    } catch (error) {
      reveal(outcome, failureAlert(error));
    }
    form.ariaBusy = null;
  });
  return form;
}

async function showPictures(key: string): Promise<Node[]> {
  const images = [...document.querySelectorAll<SVGImageElement>("image[data-private]")];
  for (const path of new Set(images.map(({ dataset }) => dataset.private ?? ""))) {
    const copy = URL.createObjectURL(await request(path, as(key)));
    for (const image of images) if (image.dataset.private === path) image.setAttribute("href", copy);
  }
  return [];
}

const { path, what, shelf = "/" } = document.getElementById("unpublish")?.dataset ?? {};
if (path)
  onKey("unpublish", async (key) => {
    await request(`${path}?purge=${byId<HTMLInputElement>("purge").checked}`, as(key, { method: "DELETE" }));
    const said = `${what} is unpublished. Its pages may be shown for a few minutes more. `;
    return [element("p", { class: "good" }, said, element("a", { href: shelf }, "See what is published"))];
  });

if (document.getElementById("pictures-form")) {
  const form = onKey("pictures", showPictures);
  if (PUBLISHER_KEY.recall()) form.requestSubmit();
}
