const TEXT: string = "text/plain; charset=utf-8";

/** The formats that an army can be rendered in. */
export const FORMATS = {
  html: { label: "Page", extension: "html", mediaType: "text/html; charset=utf-8" },
  pdf: { label: "PDF", extension: "pdf", mediaType: "application/pdf" },
  cards: { label: "Cards", extension: "cards.pdf", mediaType: "application/pdf" },
  png: { label: "Picture", extension: "png", mediaType: "image/png" },
  text: { label: "Text", extension: "txt", mediaType: TEXT },
  markdown: { label: "Markdown", extension: "md", mediaType: "text/markdown; charset=utf-8" },
  bbcode: { label: "BBCode", extension: "txt", mediaType: TEXT },
  discord: { label: "Discord", extension: "txt", mediaType: TEXT },
  json: { label: "JSON", extension: "json", mediaType: "application/json" },
  twa: { label: ".twa", extension: "twa", mediaType: "application/xml; charset=utf-8" },
} as const;

export type FormatName = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];
