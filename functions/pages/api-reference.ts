import { type Fragment, type Html, html } from "#core/host/markup.ts";
import { EXAMPLE_BODIES } from "../contract/examples.ts";
import { COMMON_FAILURES } from "../contract/failures.ts";
import type { JsonSchema, MediaTypes, OpenApiDocument, Operation } from "../contract/openapi.ts";
import { masthead, section, sitePage } from "./layout.ts";

export function apiReferencePage({ info, paths, webhooks, components }: OpenApiDocument): string {
  const operations = Object.entries({ ...paths, ...webhooks }).flatMap(([path, methods]) =>
    Object.entries<Operation>(methods).map(([method, operation]) => ({
      title: `${method.toUpperCase()} ${path}`,
      operation,
    })),
  );
  const tags = [...new Set(operations.flatMap(({ operation }) => operation.tags))];
  const anchor = (tag: string): string => tag.toLowerCase().replaceAll(" ", "-");
  const topic = (tag: string, entries: Fragment): Html =>
    html`<div id="${anchor(tag)}">${section(tag, undefined, entries)}</div>`;
  return sitePage("API reference", [
    masthead(`Version ${info.version}`, "API reference", html`<a href="/openapi.json">openapi.json</a>`),
    html`<p class="lead">${info.description}</p>`,
    html`<nav class="chips" aria-label="Topics">${["Basics", ...tags, "Schemas"].map((tag) => html`<a href="#${anchor(tag)}">${tag}</a>`)}</nav>`,
    topic("Basics", basics(components)),
    tags.map((tag) =>
      topic(
        tag,
        operations
          .filter(({ operation }) => operation.tags.includes(tag))
          .map(({ title, operation }) => operationEntry(title, operation)),
      ),
    ),
    topic(
      "Schemas",
      Object.entries(components.schemas).map(([name, schema]) => schemaEntry(name, schema)),
    ),
  ]);
}

const REQUEST_HEADERS: Readonly<Record<string, string>> = {
  Authorization: "`Bearer KEY`, on each route that needs a key.",
  "Content-Type":
    "`application/json` for JSON, `application/octet-stream` for an army, `application/zip` for a batch.",
  Accept: "If it begins with `text/html`, a failure is a page.",
  "If-None-Match": "An `ETag` that you were given.",
};
const ABOUT_EXAMPLES: string =
  "They work on a server that hosts the package's examples, as `muster serve --examples` does. `$MUSTER_KEY` is your key, and each `$…_ID` an id that an earlier answer gave. `$TWA` is an army as base64url of raw deflate:";
const TWA_COMMAND: string = `TWA=$(node -p 'zlib.deflateRawSync(fs.readFileSync("army.twa")).toString("base64url")')`;

function basics({ securitySchemes, headers }: OpenApiDocument["components"]): Fragment {
  const entry = (title: string, content: Fragment): Html =>
    html`<article class="card entry"><h3>${title}</h3>${content}</article>`;
  const glossary = (meanings: readonly (readonly [string, string])[]): Fragment =>
    table(meanings.map(([name, text]) => [html`<code>${name}</code>`, prose(text)]));
  return [
    entry("Keys", html`<p>${prose(securitySchemes.key.description)}</p>`),
    entry("Request headers", glossary(Object.entries(REQUEST_HEADERS))),
    entry(
      "Response headers",
      glossary(Object.entries(headers).map(([name, { description }]) => [name, description])),
    ),
    entry("Failures", [
      html`<p>A failure is a <a href="#Problem">Problem</a>, as <code>application/problem+json</code>. Each route lists its own statuses, and any can give those below.</p>`,
      listing(JSON.stringify(EXAMPLE_BODIES.Problem, null, 2)),
      glossary(Object.entries(COMMON_FAILURES)),
    ]),
    entry("The examples", html`<p>${prose(ABOUT_EXAMPLES)}</p>${listing(TWA_COMMAND)}`),
  ];
}

function listing(text: string): Html {
  return html`<pre class="excerpt">${text}</pre>`;
}

function exampleOf(title: string, content: MediaTypes | undefined): Fragment {
  const example = Object.values(content ?? {})[0]?.example;
  return (
    example !== undefined &&
    html`<details><summary>${title}</summary>${listing(JSON.stringify(example, null, 2))}</details>`
  );
}

/** Descriptions mark code with backticks. */
function prose(text: string | undefined): Fragment {
  return text?.split("`").map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));
}

function table(rows: readonly (readonly [Fragment, Fragment])[]): Fragment {
  return (
    rows.length > 0 &&
    html`<table class="grid"><tbody>${rows.map(([name, text]) => html`<tr><th scope="row">${name}</th><td>${text}</td></tr>`)}</tbody></table>`
  );
}

function operationEntry(
  title: string,
  { summary, description, security, parameters, requestBody, responses, "x-codeSamples": samples }: Operation,
): Html {
  const rows: (readonly [Fragment, Fragment])[] = [
    ...parameters
      .filter((parameter) => parameter.in !== "path")
      .map(
        ({ name, description, in: place }) =>
          [html`<code>${place === "query" && "?"}${name}</code>`, prose(description)] as const,
      ),
    ...(security ? [[html`<code>Authorization</code>`, html`<code>Bearer KEY</code>`] as const] : []),
    ...(requestBody ? [["Body", contentText(requestBody.content)] as const] : []),
    ...Object.entries(responses)
      .filter(([status]) => status !== "default")
      .map(
        ([status, response]) =>
          [
            status,
            response.content && status < "400" ? contentText(response.content) : prose(response.description),
          ] as const,
      ),
  ];
  const examples = samples
    ? [
        samples.map(({ source }) => listing(source)),
        exampleOf("An example of the answer", Object.values(responses)[0]?.content),
      ]
    : exampleOf("An example of the event", requestBody?.content);
  // A narrow screen may break a path before a slash, and not inside a word.
  const heading = title.split(/(?=\/)/).map((part) => html`${part}<wbr>`);
  return html`<article class="card entry" aria-label="${title}"><h3>${heading}${security && html`<span class="tag warning">needs a key</span>`}</h3><p>${summary}. <span class="soft">${prose(description)}</span></p>${table(rows)}${examples}</article>`;
}

function contentText(content: MediaTypes): Fragment {
  return Object.entries(content).map(([mediaType, { schema }], index) => [
    index > 0 && ", ",
    schema.$ref ? typeText(schema) : mediaType.split(";")[0],
  ]);
}

function schemaEntry(name: string, schema: JsonSchema): Html {
  return html`<article class="card entry" id="${name}"><h3>${name}</h3>${table(fieldRows(schema, ""))}</article>`;
}

function itemsOf({ items }: JsonSchema): JsonSchema | undefined {
  return typeof items === "object" && !Array.isArray(items) ? items : undefined;
}

/** Every field, with those of nested objects under dotted names. */
function fieldRows({ properties = {}, required = [] }: JsonSchema, prefix: string): [Fragment, Fragment][] {
  return Object.entries(properties).flatMap(([name, field]): [Fragment, Fragment][] => {
    if (typeof field !== "object") return [];
    const items = itemsOf(field);
    const text = [
      typeText(field),
      !required.includes(name) && ", optional",
      field.description && html` <span class="soft">${prose(field.description)}</span>`,
    ];
    return [
      [html`<code>${prefix}${name}</code>`, text],
      ...fieldRows(items ?? field, `${prefix}${name}${items ? "[]" : ""}.`),
    ];
  });
}

function typeText(schema: JsonSchema): Fragment {
  const name = schema.$ref?.split("/").at(-1);
  if (name) return html`<a href="#${name}">${name}</a>`;
  const items = itemsOf(schema);
  if (items) return ["list of ", typeText(items)];
  if (schema.anyOf) return schema.anyOf.map((option, index) => [index > 0 && " or ", typeText(option)]);
  return schema.enum?.join(" | ") ?? [schema.const ?? schema.type].flat().join(" or ");
}
