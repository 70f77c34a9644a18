import * as z from "zod";
import { count, type Described } from "../findings/schema.ts";

export const pictureSchema = z.object({
  source: z.string().describe("The file in the archive that it came from."),
  width: count,
  height: count,
  path: z.string().describe("Its place under --out, or under the host's root."),
  url: z.string().optional().describe("Present when hosted."),
});

/** A picture that Muster made or kept. Its `path` is `media/<hash>.<extension>`. */
export type Picture = Described<typeof pictureSchema>;

/** The bytes of pictures, by their `path`. */
export type Media = Map<string, Uint8Array>;
