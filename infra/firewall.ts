import { RATES, type Rate, TOO_MANY } from "../functions/contract/rates.ts";
import { stageName } from "./names.ts";

type Rule = aws.types.input.wafv2.WebAclRule;
type Visibility = aws.types.input.wafv2.WebAclVisibilityConfig;

/** A sampled request would keep a key, a token or an army. */
function visibility(metricName: string): Visibility {
  return { metricName, cloudwatchMetricsEnabled: true, sampledRequestsEnabled: false };
}

function matching(fieldToMatch: object, regexString: string | undefined, ...changes: string[]): object[] {
  const textTransformations = ["URL_DECODE", ...changes].map((type, priority) => ({ priority, type }));
  return regexString ? [{ regexMatchStatement: { fieldToMatch, regexString, textTransformations } }] : [];
}

function ruleOf([name, { method, path, formats, perMinute }]: [string, Rate], priority: number): Rule {
  const statements = [
    ...matching({ method: {} }, method),
    ...matching({ uriPath: {} }, path),
    ...matching(
      { singleQueryArgument: { name: "format" } },
      formats && `^(${formats.join("|")})$`,
      "LOWERCASE",
    ),
  ];
  const responseHeaders = [
    { name: "retry-after", value: "10" },
    { name: "access-control-allow-origin", value: "*" },
  ];
  return {
    name,
    priority,
    action: {
      block: { customResponse: { responseCode: 429, customResponseBodyKey: "many", responseHeaders } },
    },
    statement: {
      rateBasedStatement: {
        aggregateKeyType: "IP",
        evaluationWindowSec: 60,
        limit: perMinute,
        scopeDownStatement: statements.length > 1 ? { andStatement: { statements } } : statements[0],
      },
    },
    visibilityConfig: visibility(name),
  };
}

/** Holds each address to its rates at CloudFront, before a request costs anything that callers share. */
export function createFirewall(): aws.wafv2.WebAcl {
  const problem = { type: "about:blank", title: "Too Many Requests", status: 429, detail: TOO_MANY };
  return new aws.wafv2.WebAcl("Firewall", {
    name: stageName("rates"),
    scope: "CLOUDFRONT",
    // CloudFront takes a web ACL from no other region.
    region: "us-east-1",
    defaultAction: { allow: {} },
    customResponseBodies: [
      { key: "many", contentType: "APPLICATION_JSON", content: JSON.stringify(problem) },
    ],
    rules: Object.entries(RATES).map(ruleOf),
    visibilityConfig: visibility(stageName("rates")),
  });
}
