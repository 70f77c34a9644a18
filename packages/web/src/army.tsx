// The script of an army's page. It works from the page's own links to the other formats.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { ShortLinkAction } from "./armies/short-link.tsx";
import { copyText, PASTED } from "./clipboard.ts";
import { bytesOf } from "./files/given.ts";
import { mount } from "./mount.ts";
import { request } from "./request.ts";
import { Button } from "./widgets/controls.tsx";
import { useTask } from "./widgets/tasks.tsx";

const links: Map<string | null, HTMLAnchorElement> = new Map(
  Array.from(document.querySelectorAll<HTMLAnchorElement>("#share nav a"), (link) => [
    new URL(link.href).searchParams.get("format"),
    link,
  ]),
);

function Sharing({ linkMaker }: { readonly linkMaker: string | undefined }): VNode {
  const [task, copy, twa] = [useTask(), useSignal<{ text: string; said: string }>(), links.get("twa")];
  const copyFrom = async (url: string): Promise<void> => {
    copy.value = undefined;
    const coming = request(url).then((body) => body.text());
    const [text, said] = await Promise.all([coming, copyText(coming)]);
    copy.value = { text, said };
  };
  return (
    <>
      {twa && linkMaker && (
        <ShortLinkAction
          army={async () => bytesOf(await request(twa.href))}
          query={Object.fromEntries(new URL(linkMaker).searchParams)}
        />
      )}
      <Button look="button" act={() => print()}>
        Print
      </Button>
      {PASTED.flatMap((format) => links.get(format) ?? []).map(({ href, textContent }) => (
        <Button key={href} look="button" act={() => task.run(() => copyFrom(href))}>
          Copy as {textContent}
        </Button>
      ))}
      <span role="status">
        {task.alert}
        {copy.value && <p>{copy.value.said}</p>}
        {copy.value && <textarea readOnly rows={6} aria-label="The army as text" value={copy.value.text} />}
      </span>
    </>
  );
}

mount("sharing", ({ linkMaker }) => <Sharing linkMaker={linkMaker} />);
