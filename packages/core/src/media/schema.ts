import * as z from "zod";
import { count } from "../findings/schema.ts";

export const pictureSchema = z.object({
  source: z.string().describe("The file in the archive that it came from."),
  width: count,
  height: count,
  path: z.string().describe("Its place under --out, or under the host's root."),
  url: z.string().optional().describe("Present when hosted."),
});
