import { EXPIRY_DAYS } from "../functions/contract/blob-keys.ts";

export interface Storage {
  readonly table: sst.aws.Dynamo;
  /** Uploads as they arrived. A revision can be rebuilt from its upload, so no version ever expires. */
  readonly inbox: sst.aws.Bucket;
  /** What is made from the uploads. */
  readonly assets: sst.aws.Bucket;
}

type LifecycleRule = aws.types.input.s3.BucketLifecycleConfigurationRule;

const ABORT_UPLOADS: LifecycleRule = {
  id: "abandoned-uploads",
  status: "Enabled",
  filter: {},
  abortIncompleteMultipartUpload: { daysAfterInitiation: 1 },
};

const EXPIRE_OLD_VERSIONS: LifecycleRule = {
  id: "old-versions",
  status: "Enabled",
  filter: {},
  noncurrentVersionExpiration: { noncurrentDays: 30 },
  expiration: { expiredObjectDeleteMarker: true },
};

const EXPIRE_FOLDERS: LifecycleRule[] = Object.entries(EXPIRY_DAYS).map(([folder, days]) => ({
  id: folder,
  status: "Enabled",
  filter: { prefix: `${folder}/` },
  expiration: { days },
  // In a versioned bucket, expiry only hides an object.
  noncurrentVersionExpiration: { noncurrentDays: 1 },
}));

export function createStorage(): Storage {
  const table = new sst.aws.Dynamo("Records", {
    fields: { pk: "string", sk: "string" },
    primaryIndex: { hashKey: "pk", rangeKey: "sk" },
    ttl: "expiresAt",
    deletionProtection: $app.protect,
  });
  const inbox = createBucket("Inbox", [ABORT_UPLOADS], { cors: { allowMethods: ["POST"] } });
  const assets = createBucket("Assets", [ABORT_UPLOADS, EXPIRE_OLD_VERSIONS, ...EXPIRE_FOLDERS], {
    cors: { allowMethods: ["GET", "HEAD"] },
    policy: [
      {
        principals: [{ type: "service", identifiers: ["cloudfront.amazonaws.com"] }],
        actions: ["s3:GetObject"],
        paths: ["media/*"],
        conditions: [{ test: "ArnLike", variable: "aws:SourceArn", values: [ownDistributions()] }],
      },
    ],
  });
  return { table, inbox, assets };
}

function createBucket(name: string, rules: LifecycleRule[], args: sst.aws.BucketArgs): sst.aws.Bucket {
  return new sst.aws.Bucket(name, {
    ...args,
    versioning: true,
    // SST's own rules know neither old versions nor multipart uploads. This one only makes it create the
    // configuration, whose rules the transform then replaces.
    lifecycle: [{}],
    transform: { bucket: { forceDestroy: !$app.protect }, lifecycle: { rules } },
  });
}

/**
 * Naming the one distribution would be a cycle: SST yields a bucket's address only once its policy is known.
 * The pictures are public in any case.
 */
function ownDistributions(): $util.Output<string> {
  const { partition } = aws.getPartitionOutput();
  const { accountId } = aws.getCallerIdentityOutput();
  return $interpolate`arn:${partition}:cloudfront::${accountId}:distribution/*`;
}
