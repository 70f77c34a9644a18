import * as z from "zod";
import type { Code } from "./catalogue.ts";

/** The type that a schema describes, read-only at every depth. Importing it as a type brings in no zod. */
export type Described<Schema extends z.ZodType> = Frozen<z.output<Schema>>;

type Frozen<T> = T extends object ? { readonly [Key in keyof T]: Frozen<T[Key]> } : T;

export const count = z.int().min(0);

export const summarySchema = z
  .object({
    errors: count,
    warnings: count,
    notices: count,
    stopped: z
      .literal(true)
      .optional()
      .describe("Present if a fault kept part of the file from being checked, so that there may be more."),
  })
  .describe("How many findings there were, also where the list is capped.");

export const findingSchema = z.object({
  code: z
    .string()
    .regex(/^[a-z]+\.[a-z0-9-]+$/)
    .describe("Stable. Later releases may add codes.") as z.ZodType<Code, Code>,
  severity: z.enum(["error", "warning", "notice"]),
  message: z.string(),
  hint: z.string().optional(),
  args: z
    .record(z.string(), z.unknown())
    .optional()
    .describe(
      "The values that its words were made from, with long texts and lists cut. Absent where only a few findings are given.",
    ),
  file: z.string().optional(),
  line: z.int().min(1).optional(),
  column: z.int().min(1).optional().describe("In UTF-16 units, from 1."),
  sheet: z.string().optional().describe("In a spreadsheet, the sheet's name. That of a CSV is its file's."),
  cell: z.string().optional().describe("Such as D7. `line` and `column` then count rows and columns."),
  excerpt: z
    .object({ text: z.string(), start: count, length: count })
    .optional()
    .describe("The source line, and the stretch of it that is meant."),
  path: z
    .string()
    .optional()
    .describe(
      "A JSON Pointer to the place: in a box's control file, in an army that was given as JSON, or for a .twa in the report's `army`.",
    ),
  suggestion: z
    .union([z.string(), z.number(), z.boolean()])
    .optional()
    .describe("The value at `path` that would mend it, where one is known."),
});
