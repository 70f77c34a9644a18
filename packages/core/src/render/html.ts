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

const SPECIAL: RegExp = /[&<>"']/;
const EVERY_SPECIAL: RegExp = new RegExp(SPECIAL, "g");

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
  // Most text has nothing to escape, and testing is much cheaper than replacing.
  if (typeof value === "string") return SPECIAL.test(value) ? value.replace(EVERY_SPECIAL, entityOf) : value;
  if (typeof value === "number") return String(value);
  if (!value) return "";
  if (value instanceof Html) return value.markup;
  let markup = "";
  for (const part of value) markup += markupOf(part);
  return markup;
}

function entityOf(character: string): string {
  return ENTITIES[character] ?? "";
}
