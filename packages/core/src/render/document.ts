import { type Fragment, type Html, html, trusted } from "./html.ts";
import style from "./style.css";

export interface DocumentParts {
  readonly title: string;
  readonly head?: Fragment;
  readonly body: Fragment;
}

const ICON: string = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><path d="M16 1l13 7.5v15L16 31 3 23.5v-15z" fill="#17566b"/><path d="M9.5 16.5l4.5 4.5 8.5-9.5" fill="none" stroke="#fff" stroke-width="3.5"/></svg>',
)}`;

/** One of the project's own style sheets, without its layout and its comments. */
export function styleElement(css: string): Html {
  return html`<style>${trusted(css.replace(/\/\*[\s\S]*?\*\//g, "").replace(/\n\s*/g, " "))}</style>`;
}

const STYLE: Html = styleElement(style);

/** A whole page. It carries its style, so it also stands alone as a file. */
export function htmlDocument({ title, head, body }: DocumentParts): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="${ICON}">
${STYLE}
${head}
</head>
<body>
${body}
</body>
</html>
`.markup;
}

export interface Preview {
  readonly title: string;
  readonly description: string;
  readonly url?: string;
  readonly image?: string;
  /** Whether the image is to be read, and so shown large. */
  readonly isLarge?: boolean;
}

/** What chat services show of a link to the page. */
export function openGraph({ isLarge, ...preview }: Preview): Html[] {
  const tags = Object.entries({ type: "website", site_name: "Muster", ...preview }).flatMap(([key, value]) =>
    value ? [html`<meta property="og:${key}" content="${value}">`] : [],
  );
  return isLarge ? [...tags, html`<meta name="twitter:card" content="summary_large_image">`] : tags;
}
