export const PASTED = ["text", "discord", "markdown", "bbcode"] as const;

/** Says how it went. A browser may refuse, as any does on a site without https, so the page must show the text too. */
export async function copyText(text: string): Promise<string> {
  try {
    await navigator.clipboard.writeText(text);
    return "Copied.";
  } catch {
    return "This browser would not copy it. Select the text below, and copy it yourself.";
  }
}
