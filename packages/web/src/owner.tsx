// The script of what only a revision's or an upload's owner may do on its page.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { capitalised } from "#core/browser.ts";
import { authorised } from "./api.ts";
import { PUBLISHER_KEY } from "./memory.ts";
import { mount } from "./mount.ts";
import { request } from "./request.ts";
import { Tick } from "./widgets/controls.tsx";
import { KeyForm } from "./widgets/tasks.tsx";

const LABEL: string = "The publisher's key";

function Unpublishing({ path, what, shelf }: DOMStringMap): VNode {
  const [purge, isDone] = [useSignal(false), useSignal(false)];
  const unpublish = async (key: string): Promise<void> => {
    await request(`${path}?purge=${purge.value}`, { method: "DELETE", headers: authorised(key) });
    PUBLISHER_KEY.keep(key);
    isDone.value = true;
  };
  return isDone.value ? (
    <p class="good">
      {capitalised(what ?? "")} is unpublished. Its pages may be shown for a few minutes more.{" "}
      <a href={shelf}>See what is published</a>
    </p>
  ) : (
    <>
      <p class="ticks">
        <Tick state={purge}>Also delete its download and its pictures from the server</Tick>
      </p>
      <KeyForm label={LABEL} submit={`Unpublish ${what}`} known={PUBLISHER_KEY.recall()} use={unpublish} />
    </>
  );
}

function Pictures(): VNode | false {
  const [areShown, known] = [useSignal(false), PUBLISHER_KEY.recall()];
  const show = async (key: string): Promise<void> => {
    const images = [...document.querySelectorAll<SVGImageElement>("image[data-private]")];
    for (const path of new Set(images.map(({ dataset }) => dataset.private ?? ""))) {
      const copy = URL.createObjectURL(await request(path, { headers: authorised(key) }));
      for (const image of images) if (image.dataset.private === path) image.setAttribute("href", copy);
    }
    PUBLISHER_KEY.keep(key);
    areShown.value = true;
  };
  useEffect(() => void (known && show(known).catch(console.warn)), []);
  return !areShown.value && <KeyForm label={LABEL} submit="Show the pictures" known={known} use={show} />;
}

mount("unpublishing", (data) => <Unpublishing {...data} />);
mount("pictures-form", () => <Pictures />);
const fold: HTMLElement | null = document.getElementById("unpublish");
fold?.addEventListener("toggle", () => fold.scrollIntoView({ block: "nearest" }));
