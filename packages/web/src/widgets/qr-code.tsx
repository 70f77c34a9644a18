import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { renderSVG } from "uqr";

/** `label` is what a screen reader says. The text reaches the page only as squares. */
export function QrCode({ text, label }: Readonly<{ text: string; label: string }>): VNode {
  const code = useMemo(() => ({ __html: renderSVG(text, { border: 3 }) }), [text]);
  return <div class="qr" role="img" aria-label={label} dangerouslySetInnerHTML={code} />;
}
