import { createHmac } from "node:crypto";
import { GATEWAY_ROUTES, type Target } from "../functions/contract/gateway.ts";
import type { Functions } from "./functions.ts";
import { logicalName, stageName } from "./names.ts";

/** Without the query string, which can hold a whole army. */
const ACCESS_LOG_FORMAT: string = JSON.stringify({
  time: "$context.requestTime",
  requestId: "$context.requestId",
  method: "$context.httpMethod",
  path: "$context.path",
  route: "$context.routeKey",
  status: "$context.status",
  milliseconds: "$context.responseLatency",
  error: "$context.integrationErrorMessage",
});

export interface HttpApi {
  readonly api: aws.apigatewayv2.Api;
  /** The first segment of every path. Only CloudFront knows it, so nobody can go around the firewall. */
  readonly stage: $util.Output<string>;
}

/**
 * Not SST's ApiGatewayV2, whose stage has no name. It has no throttle of its own, since that would count all callers
 * together. CORS is left to the functions, so that it is the same in local mode.
 */
export function createHttpApi(keyHash: $util.Output<string>): HttpApi {
  return {
    api: new aws.apigatewayv2.Api("HttpApi", { name: stageName("http"), protocolType: "HTTP" }),
    stage: keyHash.apply((hash: string): string =>
      createHmac("sha256", hash).update(stageName("http")).digest("hex").slice(0, 32),
    ),
  };
}

export function routeHttpApi({ api, stage }: HttpApi, functions: Functions): void {
  const targets: Record<Target, $util.Output<string>> = {
    api: integrate(api, "api", functions.api),
    render: integrate(api, "render", functions.render),
  };
  const routes = Object.entries(GATEWAY_ROUTES).map(
    ([name, { key, target }]) =>
      new aws.apigatewayv2.Route(`${name}Route`, { apiId: api.id, routeKey: key, target: targets[target] }),
  );
  const logs = new aws.cloudwatch.LogGroup("HttpApiLogs", {
    name: `/aws/vendedlogs/apis/${stageName("http")}`,
    retentionInDays: 30,
  });
  new aws.apigatewayv2.Stage(
    "HttpApiStage",
    {
      apiId: api.id,
      name: stage,
      autoDeploy: true,
      accessLogSettings: { destinationArn: logs.arn, format: ACCESS_LOG_FORMAT },
    },
    { dependsOn: routes },
  );
}

/** Gives the value by which a route names the function. */
function integrate(api: aws.apigatewayv2.Api, name: Target, target: sst.aws.Function): $util.Output<string> {
  const permission = new aws.lambda.Permission(`${logicalName(name)}Invocation`, {
    action: "lambda:InvokeFunction",
    function: target.name,
    principal: "apigateway.amazonaws.com",
    sourceArn: $interpolate`${api.executionArn}/*`,
  });
  const integration = new aws.apigatewayv2.Integration(
    `${logicalName(name)}Integration`,
    { apiId: api.id, integrationType: "AWS_PROXY", integrationUri: target.arn, payloadFormatVersion: "2.0" },
    { dependsOn: permission },
  );
  return $interpolate`integrations/${integration.id}`;
}
