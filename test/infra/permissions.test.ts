import { describe, expect, test } from "vitest";
import { ADMIN_KEY, COMPONENTS, deployToMocks } from "./graph.ts";
import { ACCOUNT, arn } from "./mocked-aws.ts";

const graph = await deployToMocks("production");

const TABLE = arn("RecordsTable");
const INBOX = arn("InboxBucket");
const ASSETS = arn("AssetsBucket");

/** One line for each action on each resource, so that the grouping of statements does not matter. */
const grants = (actions, resources) =>
  actions.flatMap((action) => resources.map((resource) => `${action} ${resource}`));

const table = (...actions) => actions.map((action) => `dynamodb:${action} ${TABLE}`);
const assets = (action, ...folders) => folders.map((folder) => `s3:${action} ${ASSETS}/${folder}/*`);
const send = (queue) => [`sqs:SendMessage ${arn(queue)}`];
const consume = (queue) =>
  grants(["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"], [arn(queue)]);
const logs = (group) => grants(["logs:CreateLogStream", "logs:PutLogEvents"], [`${arn(group)}:*`]);

const EXPECTED = {
  render: [table("GetItem", "Query"), assets("GetObject", "rulesets", "media"), logs("RenderLogs")],
  api: [
    table("GetItem", "PutItem", "UpdateItem", "DeleteItem", "Query", "Scan"),
    `s3:PutObject ${INBOX}/inbox/*`,
    assets("GetObject", "media", "rulesets", "manifests", "downloads", "reports", "spill", "trials"),
    assets("PutObject", "media", "rulesets", "manifests", "downloads", "reports", "spill"),
    assets("DeleteObject", "media", "downloads", "spill", "trials"),
    grants(["s3:ListBucket"], [ASSETS]),
    send("IngestQueue"),
    send("JudgeQueue"),
    send("WebhooksQueue"),
    logs("ApiLogs"),
  ],
  ingest: [
    table("GetItem", "PutItem", "UpdateItem", "DeleteItem", "Query"),
    grants(["s3:GetObject", "s3:GetObjectVersion"], [`${INBOX}/inbox/*`]),
    grants(["s3:ListBucket", "s3:ListBucketVersions"], [INBOX]),
    assets("PutObject", "media", "rulesets", "manifests", "downloads", "reports", "trials"),
    assets("GetObject", "media", "rulesets", "manifests", "downloads", "reports"),
    assets("DeleteObject", "media", "downloads"),
    grants(["s3:ListBucket"], [ASSETS]),
    send("WebhooksQueue"),
    consume("IngestQueue"),
    logs("IngestLogs"),
  ],
  judge: [
    table("GetItem", "Query", "UpdateItem", "DeleteItem"),
    assets("GetObject", "rulesets"),
    send("JudgeQueue"),
    send("WebhooksQueue"),
    consume("JudgeQueue"),
    logs("JudgeLogs"),
  ],
  "dead-letter": [
    table("GetItem", "PutItem", "UpdateItem", "Query"),
    assets("GetObject", "reports"),
    assets("PutObject", "reports"),
    send("WebhooksQueue"),
    consume("IngestDeadLettersQueue"),
    logs("DeadLetterLogs"),
  ],
  deliver: [
    table("GetItem", "PutItem", "UpdateItem"),
    send("WebhooksQueue"),
    consume("WebhooksQueue"),
    logs("DeliverLogs"),
  ],
};

const roleOf = (name) => graph.one("iam/role", `${COMPONENTS[name]}Role`).inputs;
const statementsOf = (name) => roleOf(name).inlinePolicies.flatMap(({ policy }) => JSON.parse(policy));
const policyOf = (type, name) => JSON.parse(graph.one(type, name).inputs.policy);

describe.each(Object.keys(COMPONENTS))("%s", (name) => {
  test("may do exactly what it needs", () => {
    const statements = statementsOf(name);
    expect(statements.every(({ effect }) => effect === "Allow")).toBe(true);
    expect(statements.flatMap(({ actions, resources }) => grants(actions, resources)).sort()).toEqual(
      EXPECTED[name].flat().sort(),
    );
  });

  test("runs under its own role, which only Lambda can take and no managed policy widens", () => {
    const { role } = graph.one("lambda/function", `${COMPONENTS[name]}Function`).inputs;
    expect(role).toBe(arn(`${COMPONENTS[name]}Role`));
    expect(roleOf(name).managedPolicyArns).toEqual([]);
    expect(JSON.parse(roleOf(name).assumeRolePolicy)).toEqual([
      {
        actions: ["sts:AssumeRole"],
        principals: [{ type: "Service", identifiers: ["lambda.amazonaws.com"] }],
      },
    ]);
  });
});

test("render reads only rulesets and short links from the table", () => {
  const onTable = statementsOf("render").filter(({ resources }) => resources.includes(TABLE));
  expect(onTable.map(({ conditions }) => conditions)).toEqual([
    [{ test: "ForAllValues:StringLike", variable: "dynamodb:LeadingKeys", values: ["ruleset#*", "link#*"] }],
  ]);
});

test("judge writes only what belongs to tournaments, and reads no key", () => {
  const own = ["tournament#*", "tournaments#*", "entries#*", "lists#*"];
  const onTable = statementsOf("judge").filter(({ resources }) => resources.includes(TABLE));
  expect(onTable.map(({ conditions }) => conditions[0].values)).toEqual([
    ["ruleset#*", "webhooks#*", ...own],
    own,
  ]);
});

test("ingest deletes no item but a purge's mark", () => {
  const deleting = statementsOf("ingest").filter(({ actions }) => actions.includes("dynamodb:DeleteItem"));
  expect(deleting.map(({ conditions }) => conditions[0].values)).toEqual([["purged"]]);
});

test("the six roles are all of the stack's IAM", () => {
  const iam = graph.resources.filter(({ type }) => type.startsWith("aws:iam/"));
  expect(iam.map(({ name }) => name).sort()).toEqual(
    Object.values(COMPONENTS)
      .map((component) => `${component}Role`)
      .sort(),
  );
});

test("only our HTTP API can invoke a function, and only api and render", () => {
  const invocation = (name) => ({
    action: "lambda:InvokeFunction",
    function: name,
    principal: "apigateway.amazonaws.com",
    sourceArn: `${arn("HttpApi")}/*`,
  });
  const permissions = graph.all("lambda/permission").map(({ inputs }) => inputs);
  expect(permissions.sort((a, b) => a.function.localeCompare(b.function))).toEqual([
    invocation("ApiHandlerFunction"),
    invocation("RenderHandlerFunction"),
  ]);
  expect(graph.all("lambda/functionUrl")).toEqual([]);
});

test("the only queue policy lets our inbox, in our account, send to the ingest queue", () => {
  expect(policyOf("sqs/queuePolicy")).toEqual([
    {
      principals: [{ type: "Service", identifiers: ["s3.amazonaws.com"] }],
      actions: ["sqs:SendMessage"],
      resources: [arn("IngestQueue")],
      conditions: [
        { test: "ArnEquals", variable: "aws:SourceArn", values: [INBOX] },
        { test: "StringEquals", variable: "aws:SourceAccount", values: [ACCOUNT] },
      ],
    },
  ]);
});

describe("buckets", () => {
  const allowedBy = (name) => policyOf("s3/bucketPolicy", name).filter(({ effect }) => effect !== "Deny");

  test.each(["Inbox", "Assets"])("%s blocks public access and plain HTTP", (name) => {
    expect(graph.one("s3/bucketPublicAccessBlock", `${name}PublicAccessBlock`).inputs).toEqual({
      bucket: `${name}Bucket`,
      blockPublicAcls: true,
      blockPublicPolicy: true,
      ignorePublicAcls: true,
      restrictPublicBuckets: true,
    });
    expect(policyOf("s3/bucketPolicy", `${name}Policy`)).toContainEqual(
      expect.objectContaining({
        effect: "Deny",
        conditions: [{ test: "Bool", variable: "aws:SecureTransport", values: ["false"] }],
      }),
    );
  });

  test("the inbox's policy allows nothing", () => {
    expect(allowedBy("InboxPolicy")).toEqual([]);
  });

  test("CloudFront reads media/ alone, and only for our account", () => {
    expect(allowedBy("AssetsPolicy")).toEqual([
      {
        principals: [{ type: "Service", identifiers: ["cloudfront.amazonaws.com"] }],
        actions: ["s3:GetObject"],
        resources: [`${ASSETS}/media/*`],
        conditions: [
          {
            test: "ArnLike",
            variable: "aws:SourceArn",
            values: [`arn:aws:cloudfront::${ACCOUNT}:distribution/*`],
          },
        ],
      },
    ]);
  });
});

test("the admin key is in no resource, bundle or output", () => {
  expect(JSON.stringify(graph)).not.toContain(ADMIN_KEY);
});
