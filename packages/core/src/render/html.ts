/** Markup that is safe to put in a page as it is. Only `html` and `trusted` make it. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type Fragment = Html | string | number | false | null | undefined | readonly Fragment[];

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** A template that escapes every value put in it, unless that is already `Html`. */
export function html(strings: TemplateStringsArray, ...values: Fragment[]): Html {
  let markup = strings[0] ?? "";
  for (let index = 0; index < values.length; index++) markup += markupOf(values[index]) + strings[index + 1];
  return new Html(markup);
}

/** For the project's own markup, and for what the sanitiser has passed. */
export function trusted(markup: string): Html {
  return new Html(markup);
}

function markupOf(value: Fragment): string {
  if (typeof value === "string") return value.replace(/[&<>"']/g, (character) => ENTITIES[character] ?? "");
  if (typeof value === "number") return String(value);
  if (value instanceof Html) return value.markup;
  return value ? value.map(markupOf).join("") : "";
}
