import { describe, expect, test } from "vitest";
import { ADMIN_KEY, deployToMocks } from "./graph.ts";
import { arn } from "./mocked-aws.ts";

const retained = (graph) =>
  graph.resources
    .filter((resource) => resource.retained)
    .map(({ name }) => name)
    .sort();
const forceDestroy = (graph) => graph.all("s3/bucket").map(({ inputs }) => inputs.forceDestroy);

describe("production, with a domain and an address for alarms", async () => {
  const graph = await deployToMocks("production", {
    MUSTER_DOMAIN: "muster.example",
    MUSTER_ALARM_EMAIL: "operator@muster.example",
  });

  test("cannot be removed, and its data outlives the stack", () => {
    expect(graph.app).toMatchObject({ protect: true, removal: "retain" });
    expect(retained(graph)).toEqual(["AssetsBucket", "InboxBucket", "RecordsTable"]);
    expect(graph.one("dynamodb/table").inputs.deletionProtectionEnabled).toBe(true);
    expect(forceDestroy(graph)).toEqual([false, false]);
  });

  test("answers at the domain, and every function links to it", () => {
    expect(graph.one("cloudfront/distribution").inputs.aliases).toEqual(["muster.example"]);
    expect(graph.one("acm/certificate").inputs.domainName).toBe("muster.example");
    expect(graph.outputs.url).toBe("https://muster.example");
    const urls = graph
      .all("lambda/function")
      .map(({ inputs }) => inputs.environment.variables.MUSTER_PUBLIC_URL);
    expect(urls).toEqual(Array(6).fill("https://muster.example"));
  });

  test("mails its alarms", () => {
    expect(graph.one("sns/topicSubscription").inputs).toEqual({
      topic: arn("AlarmsTopic"),
      protocol: "email",
      endpoint: "operator@muster.example",
    });
  });
});

describe("another stage, with the optional settings empty as CI leaves them", async () => {
  const graph = await deployToMocks("preview", { MUSTER_DOMAIN: "", MUSTER_ALARM_EMAIL: "" });

  test("is removed with its data", () => {
    expect(graph.app).toMatchObject({ protect: false, removal: "remove" });
    expect(retained(graph)).toEqual([]);
    expect(graph.one("dynamodb/table").inputs.deletionProtectionEnabled).toBe(false);
    expect(forceDestroy(graph)).toEqual([true, true]);
  });

  test("has neither a domain nor a subscriber", () => {
    expect(graph.outputs.url).toBe("https://cdn.invalid");
    expect(graph.all("sns/topicSubscription")).toEqual([]);
  });

  test("shares no resource name with other stages", () => {
    const named = graph.resources.filter(({ type, inputs }) => inputs.name && !type.includes("/stage:"));
    expect(named.length).toBeGreaterThan(0);
    expect(named.map(({ inputs }) => inputs.name).filter((name) => !name.includes("preview"))).toEqual([]);
  });
});

test("an admin key one character too short stops the deployment", async () => {
  await expect(deployToMocks("preview", { SST_SECRET_AdminKey: ADMIN_KEY.slice(1) })).rejects.toThrow(
    "AdminKey must have at least 24 characters",
  );
});
