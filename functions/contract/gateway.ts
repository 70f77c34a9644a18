// Plain data that imports nothing, so that the stack can read it too.

export type Target = "api" | "render";

export interface GatewayRoute {
  /** As API Gateway writes it. */
  readonly key: string;
  readonly target: Target;
}

/** Which function answers what, the most specific first. */
export const GATEWAY_ROUTES: Readonly<Record<string, GatewayRoute>> = {
  Armies: { key: "ANY /v1/armies/{proxy+}", target: "render" },
  ShortLink: { key: "ANY /a/{id}", target: "render" },
  Default: { key: "$default", target: "api" },
};

const PATTERNS: readonly (readonly [RegExp, GatewayRoute])[] = Object.values(GATEWAY_ROUTES).map((route) => {
  const pattern = route.key
    .replace("$default", ".*")
    .replace("ANY", "\\w+")
    .replace("{proxy+}", ".+")
    .replace(/\{\w+\}/g, "[^/]+");
  return [new RegExp(`^${pattern}$`, "s"), route];
});

/** The route that the gateway would choose. */
export function gatewayRouteOf(method: string, path: string): GatewayRoute {
  const route = PATTERNS.find(([pattern]) => pattern.test(`${method} ${path}`))?.[1];
  if (!route) throw new Error("The gateway has no default route.");
  return route;
}
