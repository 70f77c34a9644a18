import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { copyText } from "../clipboard.ts";
import { Button, Input } from "./controls.tsx";

export function CopiedLink({
  label,
  url,
  copy = "Copy the link",
}: Readonly<{ label: string; url: string; copy?: string }>): VNode {
  const [said, setSaid] = useState("");
  return (
    <>
      <div class="fields">
        <Input
          label={label}
          isWide
          readOnly
          value={url}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      </div>
      <p class="actions">
        <Button act={() => copyText(url).then(setSaid)}>{copy}</Button> <span role="status">{said}</span>
      </p>
    </>
  );
}
