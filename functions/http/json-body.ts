import type { Context } from "hono";
import type { z } from "zod";
import { readBody } from "./body.ts";
import { Problem } from "./problem.ts";

const MOST_BYTES: number = 16_384;

export async function readJsonBody<Schema extends z.ZodType>(
  c: Context,
  schema: Schema,
): Promise<z.output<Schema>> {
  const bytes = await readBody(c, MOST_BYTES);
  if (!bytes) throw new Problem(413, `The body is larger than the limit of ${MOST_BYTES} bytes.`);
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new Problem(400, "The body must be JSON.");
  }
  const { data, error } = schema.safeParse(value);
  if (error)
    throw new Problem(
      400,
      error.issues.map(({ path, message }) => `${path.join(".") || "The body"}: ${message}`).join("; "),
    );
  return data;
}
