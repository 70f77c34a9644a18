export const PASTED = ["text", "discord", "markdown", "bbcode"] as const;

/**
 * Says how it went. Safari lets a page copy only during the tap, so text that is still on its way is given as a promise.
 * A browser may refuse, as any does on a site without https, so the page must show the text too.
 */
export async function copyText(text: string | Promise<string>): Promise<string> {
  try {
    if (typeof text === "string") await navigator.clipboard.writeText(text);
    else {
      const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    }
    return "Copied.";
  } catch {
    return "This browser would not copy it. Select the text below, and copy it yourself.";
  }
}
