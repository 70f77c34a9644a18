import type { Context } from "hono";

/** The request's body; nothing as soon as it proves longer than `maxBytes`. */
export async function readBody(c: Context, maxBytes: number): Promise<Uint8Array | undefined> {
  const declared = c.req.header("content-length");
  if (declared) return Number(declared) > maxBytes ? undefined : new Uint8Array(await c.req.arrayBuffer());
  const reader = c.req.raw.body?.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    length += chunk.value.length;
    if (length > maxBytes) return undefined;
    chunks.push(chunk.value);
  }
  return Buffer.concat(chunks);
}
