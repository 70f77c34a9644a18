import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { ratesOf } from "../../functions/contract/rates.ts";
import { FUNCTIONS } from "../../infra/functions.config.ts";
import { ADMIN_KEY, COMPONENTS, deployToMocks } from "./graph.ts";
import { arn, queueUrl } from "./mocked-aws.ts";

const graph = await deployToMocks("test");

const inputs = (type, name) => graph.one(type, name).inputs;
const lambda = (name) => inputs("lambda/function", `${COMPONENTS[name]}Function`);
const byKey = (items, key, value) => Object.fromEntries(items.map((item) => [key(item), value(item)]));

describe("functions", () => {
  const FONTS = [
    "dejavu-fonts-ttf",
    ...["jp", "kr", "sc"].map((each) => `@fontsource-variable/noto-sans-${each}`),
  ];
  const NAMES = Object.keys(COMPONENTS);
  const buildOf = (name) => graph.builds.find(({ functionID }) => functionID === COMPONENTS[name]);

  test("there are six", () => {
    expect(graph.all("lambda/function")).toHaveLength(6);
  });

  test.each(NAMES)("%s runs on Node 24 and arm64, sized as configured", (name) => {
    expect(lambda(name)).toMatchObject({
      runtime: "nodejs24.x",
      architectures: ["arm64"],
      memorySize: FUNCTIONS[name].memoryMb,
      timeout: FUNCTIONS[name].timeoutSeconds,
      loggingConfig: { logGroup: COMPONENTS[name].replace("Handler", "Logs") },
    });
  });

  test.each(["api", "render"])("%s times out before API Gateway does", (name) => {
    expect(lambda(name).timeout).toBeLessThan(30);
  });

  test.each([
    ["api", ["sharp", ...FONTS], ["web", "data.trie", "node_modules"]],
    ["render", ["sharp", "wasmoon", ...FONTS], ["data.trie", "node_modules"]],
    ["judge", ["wasmoon"], ["node_modules"]],
    ["ingest", ["sharp", "wasmoon", "dejavu-fonts-ttf"], ["node_modules"]],
    ["deliver", [], []],
    ["dead-letter", [], []],
  ])("%s is split and minified, leaves %j out of its bundle, and ships %j", (name, packages, files) => {
    const { handler, properties, copyFiles, links } = buildOf(name);
    expect(handler).toBe(`functions/${name}.handler`);
    expect(properties).toEqual({
      architecture: "arm64",
      loader: { ".css": "text", ".lua": "text" },
      splitting: true,
      minify: true,
      esbuild: { external: packages, keepNames: false },
    });
    expect(copyFiles.map(({ to }) => to)).toEqual(files);
    expect(links).toEqual({});
  });

  const webhooks = { MUSTER_WEBHOOK_QUEUE: queueUrl("WebhooksQueue") };
  const uploads = { ...webhooks, MUSTER_INBOX_BUCKET: "InboxBucket" };
  const judging = { MUSTER_JUDGE_QUEUE: queueUrl("JudgeQueue") };
  const admin = {
    MUSTER_INGEST_QUEUE: queueUrl("IngestQueue"),
    MUSTER_ADMIN_KEY_SHA256: createHash("sha256").update(ADMIN_KEY).digest("hex"),
  };

  test.each([
    ["api", { ...uploads, ...admin, ...judging }],
    ["judge", { ...webhooks, ...judging }],
    ["render", {}],
    ["ingest", uploads],
    ["deliver", webhooks],
    ["dead-letter", uploads],
  ])("%s has exactly its environment, beside SST's own", (name, own) => {
    const variables = Object.entries(lambda(name).environment.variables);
    expect(Object.fromEntries(variables.filter(([key]) => !key.startsWith("SST_")))).toEqual({
      MUSTER_TABLE: "RecordsTable",
      MUSTER_ASSETS_BUCKET: "AssetsBucket",
      MUSTER_PUBLIC_URL: "https://cdn.invalid",
      POWERTOOLS_SERVICE_NAME: name,
      POWERTOOLS_METRICS_NAMESPACE: "Muster/test",
      ...own,
    });
  });
});

describe("storage", () => {
  const rulesOf = (name) =>
    inputs("s3/bucketLifecycleConfiguration", `${name}Lifecycle`).rules.map(({ id, ...rule }) => rule);
  const everywhere = { status: "Enabled", filter: {} };
  const abortUploads = { ...everywhere, abortIncompleteMultipartUpload: { daysAfterInitiation: 1 } };

  test("one table has two string keys, no index, expiry and point-in-time recovery", () => {
    expect(inputs("dynamodb/table")).toMatchObject({
      hashKey: "pk",
      rangeKey: "sk",
      attributes: [
        { name: "pk", type: "S" },
        { name: "sk", type: "S" },
      ],
      globalSecondaryIndexes: [],
      localSecondaryIndexes: [],
      ttl: { attributeName: "expiresAt", enabled: true },
      pointInTimeRecovery: { enabled: true },
    });
  });

  test.each([
    ["Inbox", ["POST"]],
    ["Assets", ["GET", "HEAD"]],
  ])("%s is versioned, and browsers may %j", (name, allowedMethods) => {
    expect(inputs("s3/bucketVersioning", `${name}Versioning`)).toEqual({
      bucket: `${name}Bucket`,
      versioningConfiguration: { status: "Enabled" },
    });
    expect(inputs("s3/bucketCorsConfiguration", `${name}Cors`)).toMatchObject({
      bucket: `${name}Bucket`,
      corsRules: [{ allowedMethods, allowedOrigins: ["*"] }],
    });
  });

  test("the inbox drops abandoned uploads and keeps every original", () => {
    expect(rulesOf("Inbox")).toEqual([abortUploads]);
  });

  test("of the assets, only spill/, trials/ and old versions expire", () => {
    expect(rulesOf("Assets")).toEqual([
      abortUploads,
      {
        ...everywhere,
        noncurrentVersionExpiration: { noncurrentDays: 30 },
        expiration: { expiredObjectDeleteMarker: true },
      },
      ...Object.entries({ "spill/": 1, "trials/": 7 }).map(([prefix, days]) => ({
        status: "Enabled",
        filter: { prefix },
        expiration: { days },
        noncurrentVersionExpiration: { noncurrentDays: 1 },
      })),
    ]);
  });
});

describe("pipeline", () => {
  const consumersOf = (queue) =>
    graph
      .all("lambda/eventSourceMapping")
      .map((mapping) => mapping.inputs)
      .filter(({ eventSourceArn }) => eventSourceArn === arn(queue));

  test("new objects under inbox/ go to the ingest queue, once its policy allows it", () => {
    const notification = graph.one("s3/bucketNotification");
    expect(notification.inputs).toEqual({
      bucket: "InboxBucket",
      queues: [{ queueArn: arn("IngestQueue"), events: ["s3:ObjectCreated:*"], filterPrefix: "inbox/" }],
    });
    expect(notification.dependsOn).toEqual(["IngestQueuePolicy"]);
    expect(inputs("sqs/queuePolicy").queueUrl).toBe(queueUrl("IngestQueue"));
  });

  test.each([
    ["IngestQueue", "ingest", "IngestDeadLettersQueue"],
    ["IngestDeadLettersQueue", "dead-letter", "StuckQueue"],
    ["JudgeQueue", "judge", "JudgeDeadLettersQueue"],
    ["WebhooksQueue", "deliver", "WebhookDeadLettersQueue"],
  ])("%s feeds %s one message at a time, and after five tries %s", (queue, consumer, deadLetters) => {
    expect(consumersOf(queue)).toMatchObject([
      {
        functionName: arn(`${COMPONENTS[consumer]}Function`),
        batchSize: 1,
        functionResponseTypes: ["ReportBatchItemFailures"],
      },
    ]);
    const { redrivePolicy, visibilityTimeoutSeconds } = inputs("sqs/queue", queue);
    expect(JSON.parse(redrivePolicy)).toEqual({ deadLetterTargetArn: arn(deadLetters), maxReceiveCount: 5 });
    expect(visibilityTimeoutSeconds).toBeGreaterThanOrEqual(6 * lambda(consumer).timeout);
  });

  test.each(["StuckQueue", "JudgeDeadLettersQueue", "WebhookDeadLettersQueue"])(
    "%s has no consumer",
    (queue) => {
      expect(inputs("sqs/queue", queue).redrivePolicy).toBeUndefined();
      expect(consumersOf(queue)).toEqual([]);
    },
  );

  test("all seven queues are standard ones, and keep messages for 14 days", () => {
    const queue = { inputs: { fifoQueue: false, messageRetentionSeconds: 1_209_600 } };
    expect(graph.all("sqs/queue")).toMatchObject(Array(7).fill(queue));
  });

  test("every consumer is capped, and together they leave the API two of a new account's ten invocations", () => {
    const caps = graph
      .all("lambda/eventSourceMapping")
      .map((mapping) => mapping.inputs.scalingConfig.maximumConcurrency);
    // Lambda refuses a lower cap.
    expect(Math.min(...caps)).toBeGreaterThanOrEqual(2);
    expect(caps.reduce((sum, cap) => sum + cap)).toBeLessThanOrEqual(8);
  });

  test("only deliver may feed itself without end", () => {
    expect(inputs("lambda/functionRecursionConfig")).toEqual({
      functionName: "DeliverHandlerFunction",
      recursiveLoop: "Allow",
    });
  });
});

describe("HTTP API", () => {
  test("each route reaches its function with version 2 events", () => {
    const functionOf = ({ inputs: route }) => {
      const integration = inputs("apigatewayv2/integration", route.target.replace("integrations/", ""));
      expect(integration).toMatchObject({ integrationType: "AWS_PROXY", payloadFormatVersion: "2.0" });
      return integration.integrationUri;
    };
    expect(byKey(graph.all("apigatewayv2/route"), (route) => route.inputs.routeKey, functionOf)).toEqual({
      $default: arn("ApiHandlerFunction"),
      "ANY /v1/armies/{proxy+}": arn("RenderHandlerFunction"),
      "ANY /a/{id}": arn("RenderHandlerFunction"),
    });
  });

  test("counts no callers together, and answers only under a path that CloudFront alone is told", () => {
    const { name, ...settings } = inputs("apigatewayv2/stage");
    expect([name, settings.defaultRouteSettings, settings.routeSettings]).toEqual([
      expect.stringMatching(/^[\da-f]{32}$/),
      undefined,
      undefined,
    ]);
    expect(inputs("cloudfront/distribution").origins[0].originPath).toBe(`/${name}`);
    expect(JSON.stringify(graph.outputs)).not.toContain(name);
  });

  test.each([
    ["POST", "/v1/armies/batch"],
    ["POST", "/v1/armies/render", "pdf"],
    ["GET", "/a/link"],
    ["GET", "/a/link", "cards"],
    ["GET", "/a/link", "png"],
    ["POST", "/v1/armies"],
    ["POST", "/v1/kept-army"],
    ["PUT", "/v1/kept-army"],
    ["POST", "/v1/uploads"],
    ["POST", "/v1/tournaments/t/entries"],
    ["PUT", "/v1/tournaments/t/entries/e"],
    ["GET", "/v1/tournaments/t/entries", "pdf"],
  ])("the firewall holds each address to the rates of local mode: %s %s", (method, uriPath, format = "") => {
    const request = { method, uriPath, singleQueryArgument: format };
    const matches = ({ andStatement, regexMatchStatement: match } = {}) =>
      andStatement?.statements.every(matches) ??
      (!match || new RegExp(match.regexString).test(request[Object.keys(match.fieldToMatch)[0]]));
    const firewall = inputs("wafv2/webAcl");
    const counting = firewall.rules
      .map(({ statement }) => statement.rateBasedStatement)
      .filter(({ scopeDownStatement }) => matches(scopeDownStatement));
    expect(counting).toMatchObject(
      ratesOf(method, uriPath, [format]).map(([, { perMinute }]) => ({
        aggregateKeyType: "IP",
        evaluationWindowSec: 60,
        limit: perMinute,
      })),
    );
    expect([firewall.region, inputs("cloudfront/distribution").webAclId]).toEqual([
      "us-east-1",
      arn("Firewall"),
    ]);
  });

  test("CORS is left to the functions", () => {
    expect(inputs("apigatewayv2/api").corsConfiguration).toBeUndefined();
  });
});

describe("CloudFront", () => {
  const distribution = () => inputs("cloudfront/distribution");
  const originOf = ({ targetOriginId }) =>
    distribution().origins.find(({ originId }) => originId === targetOriginId);

  test("sends every method to the API, over HTTPS and with compression", () => {
    const behavior = distribution().defaultCacheBehavior;
    expect(behavior).toMatchObject({
      allowedMethods: ["DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT"],
      viewerProtocolPolicy: "redirect-to-https",
      compress: true,
      cachePolicyId: "ApiCachePolicy",
      // Managed-AllViewerExceptHostHeader
      originRequestPolicyId: "b689b0a8-53d0-40ab-baf2-68738e2966ac",
    });
    expect(originOf(behavior)).toMatchObject({
      domainName: "api.invalid",
      customOriginConfig: { originProtocolPolicy: "https-only" },
    });
  });

  test("caches only what the API allows, apart for each key and query", () => {
    expect(inputs("cloudfront/cachePolicy", "ApiCachePolicy")).toMatchObject({
      minTtl: 0,
      defaultTtl: 0,
      maxTtl: 31_536_000,
      parametersInCacheKeyAndForwardedToOrigin: {
        headersConfig: { headerBehavior: "whitelist", headers: { items: ["Authorization"] } },
        queryStringsConfig: { queryStringBehavior: "all" },
        enableAcceptEncodingBrotli: true,
        enableAcceptEncodingGzip: true,
      },
    });
    expect(distribution().customErrorResponses).toEqual(
      [404, 414, 500, 501, 502, 503, 504].map((errorCode) => ({ errorCode, errorCachingMinTtl: 0 })),
    );
  });

  test("reads /media/* from the assets bucket with signed requests", () => {
    const behaviors = distribution().orderedCacheBehaviors;
    expect(behaviors).toMatchObject([
      { pathPattern: "/media/*", allowedMethods: ["GET", "HEAD"], responseHeadersPolicyId: "MediaHeaders" },
    ]);
    expect(inputs("cloudfront/cachePolicy", behaviors[0].cachePolicyId).maxTtl).toBe(300);
    expect(originOf(behaviors[0])).toEqual({
      originId: "media",
      domainName: "AssetsBucket.s3.invalid",
      originAccessControlId: "MediaAccess",
    });
    expect(inputs("cloudfront/originAccessControl")).toMatchObject({
      originAccessControlOriginType: "s3",
      signingBehavior: "always",
    });
  });

  test("lets any site use media, and no browser run it", () => {
    expect(inputs("cloudfront/responseHeadersPolicy")).toMatchObject({
      corsConfig: { accessControlAllowOrigins: { items: ["*"] }, accessControlAllowCredentials: false },
      securityHeadersConfig: {
        contentTypeOptions: { override: true },
        contentSecurityPolicy: { contentSecurityPolicy: "default-src 'none'; sandbox", override: true },
      },
    });
  });
});

describe("alarms", () => {
  const WAITING = "ApproximateNumberOfMessagesVisible";
  const ALARMS = [
    ["upload-failed", "Muster/test", "UploadFailed", { service: "dead-letter" }, 1],
    ["webhook-gave-up", "Muster/test", "WebhookGaveUp", { service: "deliver" }, 1],
    ["uploads-stuck", "AWS/SQS", WAITING, { QueueName: "StuckQueue" }, 1],
    ["webhooks-stuck", "AWS/SQS", WAITING, { QueueName: "WebhookDeadLettersQueue" }, 1],
    ["entries-stuck", "AWS/SQS", WAITING, { QueueName: "JudgeDeadLettersQueue" }, 1],
    ["ingest-backlog", "AWS/SQS", "ApproximateAgeOfOldestMessage", { QueueName: "IngestQueue" }, 960],
    ["api-errors", "AWS/ApiGateway", "5xx", { ApiId: "HttpApi" }, 5],
  ];

  test.each(ALARMS)("%s watches %s %s", (name, namespace, metricName, dimensions, threshold) => {
    const alarm = graph.all("cloudwatch/metricAlarm").find((a) => a.inputs.name === `muster-test-${name}`);
    expect(alarm.inputs.dimensions).toEqual(dimensions);
    expect(alarm.inputs).toMatchObject({
      namespace,
      metricName,
      threshold,
      comparisonOperator: "GreaterThanOrEqualToThreshold",
      treatMissingData: "notBreaching",
      alarmActions: [arn("AlarmsTopic")],
    });
  });

  test("ingest-backlog spares a second attempt, and has a whole period before SQS stops reporting the age", () => {
    const { threshold, period } = inputs("cloudwatch/metricAlarm", "IngestBacklogAlarm");
    const { visibilityTimeoutSeconds } = inputs("sqs/queue", "IngestQueue");
    const thirdReceive = 2 * visibilityTimeoutSeconds;
    expect(threshold).toBeGreaterThan(visibilityTimeoutSeconds + lambda("ingest").timeout);
    expect(threshold + period).toBeLessThanOrEqual(thirdReceive);
  });

  test("nobody is subscribed unasked", () => {
    expect(graph.all("sns/topicSubscription")).toEqual([]);
  });
});

test("the outputs name what an operator needs", () => {
  expect(graph.outputs).toEqual({
    url: "https://cdn.invalid",
    inboxBucket: "InboxBucket",
    ingestQueueArn: arn("IngestQueue"),
    ingestQueueUrl: queueUrl("IngestQueue"),
    stuckQueueArn: arn("StuckQueue"),
    stuckQueueUrl: queueUrl("StuckQueue"),
    webhookQueueArn: arn("WebhooksQueue"),
    webhookDeadLetterQueueArn: arn("WebhookDeadLettersQueue"),
    webhookDeadLetterQueueUrl: queueUrl("WebhookDeadLettersQueue"),
    judgeQueueArn: arn("JudgeQueue"),
    judgeDeadLetterQueueArn: arn("JudgeDeadLettersQueue"),
    alarmTopicArn: arn("AlarmsTopic"),
  });
});
