import { createFirewall } from "./firewall.ts";
import type { HttpApi } from "./http-api.ts";
import { stageName } from "./names.ts";

type Origin = aws.types.input.cloudfront.DistributionOrigin;
type DefaultBehavior = aws.types.input.cloudfront.DistributionDefaultCacheBehavior;
type Behavior = aws.types.input.cloudfront.DistributionOrderedCacheBehavior;

/** AWS's managed origin request policy. API Gateway finds an API by the Host header, so that must be its own. */
const ALL_VIEWER_EXCEPT_HOST_HEADER: string = "b689b0a8-53d0-40ab-baf2-68738e2966ac";

/** No picture goes stale, but a purged one must soon leave CloudFront too. */
const PICTURE_SECONDS: number = 300;

/** CloudFront would keep these for ten seconds unasked, and hide a ruleset that was just published. */
const ERRORS_CACHED_BY_DEFAULT: readonly number[] = [404, 414, 500, 501, 502, 503, 504];

const YEAR_SECONDS: number = 365 * 24 * 60 * 60;

/** Puts the API and the pictures behind one address, and gives that address. */
export function createCdn(
  api: HttpApi,
  assets: sst.aws.Bucket,
  domain: string | undefined,
): $util.Output<string> {
  const cdn = new sst.aws.Cdn("Cdn", {
    comment: stageName("cdn"),
    domain,
    origins: [apiOrigin(api), mediaOrigin(assets)],
    defaultCacheBehavior: apiBehavior(),
    orderedCacheBehaviors: [mediaBehavior()],
    customErrorResponses: ERRORS_CACHED_BY_DEFAULT.map((errorCode) => ({ errorCode, errorCachingMinTtl: 0 })),
    transform: { distribution: { webAclId: createFirewall().arn } },
  });
  return domain ? $output(`https://${domain}`) : cdn.url;
}

function apiOrigin({ api, stage }: HttpApi): Origin {
  return {
    originId: "api",
    domainName: api.apiEndpoint.apply((endpoint: string): string => new URL(endpoint).host),
    originPath: $interpolate`/${stage}`,
    customOriginConfig: {
      httpPort: 80,
      httpsPort: 443,
      originProtocolPolicy: "https-only",
      originSslProtocols: ["TLSv1.2"],
    },
  };
}

function apiBehavior(): DefaultBehavior {
  const cachePolicy = new aws.cloudfront.CachePolicy("ApiCachePolicy", {
    name: stageName("api"),
    // Nothing is cached unless the response's Cache-Control asks for it.
    minTtl: 0,
    defaultTtl: 0,
    maxTtl: YEAR_SECONDS,
    parametersInCacheKeyAndForwardedToOrigin: {
      // In the key, so that an answer to one publisher is never served to another.
      headersConfig: { headerBehavior: "whitelist", headers: { items: ["Authorization"] } },
      queryStringsConfig: { queryStringBehavior: "all" },
      cookiesConfig: { cookieBehavior: "none" },
      enableAcceptEncodingBrotli: true,
      enableAcceptEncodingGzip: true,
    },
  });
  return {
    targetOriginId: "api",
    viewerProtocolPolicy: "redirect-to-https",
    allowedMethods: ["DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT"],
    cachedMethods: ["GET", "HEAD"],
    compress: true,
    cachePolicyId: cachePolicy.id,
    originRequestPolicyId: ALL_VIEWER_EXCEPT_HOST_HEADER,
  };
}

function mediaOrigin(assets: sst.aws.Bucket): Origin {
  const access = new aws.cloudfront.OriginAccessControl("MediaAccess", {
    name: stageName("media"),
    originAccessControlOriginType: "s3",
    signingBehavior: "always",
    signingProtocol: "sigv4",
  });
  return {
    originId: "media",
    // A new bucket's global address only redirects for its first hours.
    domainName: assets.nodes.bucket.bucketRegionalDomainName,
    originAccessControlId: access.id,
  };
}

function mediaBehavior(): Behavior {
  const headers = new aws.cloudfront.ResponseHeadersPolicy("MediaHeaders", {
    name: stageName("media"),
    corsConfig: {
      accessControlAllowOrigins: { items: ["*"] },
      accessControlAllowMethods: { items: ["GET", "HEAD"] },
      accessControlAllowHeaders: { items: ["*"] },
      accessControlAllowCredentials: false,
      originOverride: true,
    },
    // These files come from uploads and share an origin with our pages, so none may ever run as one.
    securityHeadersConfig: {
      contentTypeOptions: { override: true },
      contentSecurityPolicy: { contentSecurityPolicy: "default-src 'none'; sandbox", override: true },
    },
  });
  const cachePolicy = new aws.cloudfront.CachePolicy("MediaCachePolicy", {
    name: stageName("media"),
    minTtl: 0,
    defaultTtl: PICTURE_SECONDS,
    maxTtl: PICTURE_SECONDS,
    parametersInCacheKeyAndForwardedToOrigin: {
      headersConfig: { headerBehavior: "none" },
      queryStringsConfig: { queryStringBehavior: "none" },
      cookiesConfig: { cookieBehavior: "none" },
    },
  });
  return {
    pathPattern: "/media/*",
    targetOriginId: "media",
    viewerProtocolPolicy: "redirect-to-https",
    allowedMethods: ["GET", "HEAD"],
    cachedMethods: ["GET", "HEAD"],
    compress: true,
    cachePolicyId: cachePolicy.id,
    responseHeadersPolicyId: headers.id,
  };
}
