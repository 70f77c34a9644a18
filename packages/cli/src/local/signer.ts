import { createHmac, timingSafeEqual } from "node:crypto";
import { SIGNATURE_SECONDS } from "#functions/stores/blobs.ts";

/** Signs the forms and links that stand in for S3's presigned ones. */
export class Signer {
  readonly #secret: string;

  constructor(secret: string) {
    this.#secret = secret;
  }

  sign(purpose: string, fields: Record<string, string>): Record<string, string> {
    const expiring = { ...fields, expires: String(Date.now() + SIGNATURE_SECONDS * 1000) };
    return { ...expiring, signature: this.#digest(purpose, expiring) };
  }

  verify(purpose: string, { signature = "", ...fields }: Record<string, string>): boolean {
    const [given, expected] = [Buffer.from(signature), Buffer.from(this.#digest(purpose, fields))];
    return (
      given.length === expected.length &&
      timingSafeEqual(given, expected) &&
      Number(fields.expires) > Date.now()
    );
  }

  #digest(purpose: string, fields: Record<string, string>): string {
    return createHmac("sha256", this.#secret)
      .update(JSON.stringify([purpose, Object.entries(fields).sort()]))
      .digest("hex");
  }
}
