import { type BlobReader, isAbsence } from "./blobs.ts";
import { type Account, hostOf, signedRequest } from "./signed-request.ts";
import { ItemTable } from "./table.ts";

export function signedTable(name: string, account: Account): ItemTable {
  const url = new URL(account.endpoint ?? `https://${hostOf("dynamodb", account.region)}`);
  return new ItemTable(name, async (operation, input) => {
    const headers = {
      "content-type": "application/x-amz-json-1.0",
      "x-amz-target": `DynamoDB_20120810.${operation}`,
    };
    return JSON.parse(
      String(
        await signedRequest(account, { service: "dynamodb", url, headers, body: JSON.stringify(input) }),
      ),
    );
  });
}

/** A name with a dot cannot be part of the host's, since S3's certificate would not cover it. */
export function bucketUrl(bucket: string, { endpoint, region }: Account): string {
  const host = hostOf("s3", region);
  return endpoint || bucket.includes(".")
    ? `${endpoint ?? `https://${host}`}/${bucket}`
    : `https://${bucket}.${host}`;
}

export function signedBlobs(bucket: string, account: Account): BlobReader {
  return {
    get(key, version) {
      const path = key.replace(/[^\w./~-]/gu, (character) =>
        Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&"),
      );
      const url = new URL(
        `${bucketUrl(bucket, account)}/${path}${version ? `?versionId=${encodeURIComponent(version)}` : ""}`,
      );
      return signedRequest(account, { service: "s3", url }).catch((error) =>
        isAbsence(error) ? undefined : Promise.reject(error),
      );
    },
  };
}
