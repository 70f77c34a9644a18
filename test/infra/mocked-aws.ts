// What AWS would compute. Every value is made from the resource's logical name, which lets a test say which
// resource it expects.

export const ACCOUNT = "000000000000";

export const arn = (name) => `arn:aws:mock:eu-west-1:${ACCOUNT}:${name}`;
export const queueUrl = (name) => `https://sqs.invalid/${name}`;

const STATE_BY_TYPE = {
  "aws:acm/certificate:Certificate": () => ({ domainValidationOptions: [] }),
  "aws:apigatewayv2/api:Api": (name) => ({ apiEndpoint: "https://api.invalid", executionArn: arn(name) }),
  "aws:cloudfront/distribution:Distribution": () => ({ domainName: "cdn.invalid" }),
  "aws:s3/bucket:Bucket": (name) => ({ bucket: name, bucketRegionalDomainName: `${name}.s3.invalid` }),
  "aws:sqs/queue:Queue": (name) => ({ url: queueUrl(name) }),
  "pulumi-nodejs:dynamic:Resource": () => ({ isDone: true, zoneId: "zone" }),
  "random:index/randomBytes:RandomBytes": () => ({ base64: "AAAA" }),
};

export function computedState(type, name) {
  return { name, arn: arn(name), ...STATE_BY_TYPE[type]?.(name) };
}

export function answerCall({ token, inputs }) {
  switch (token) {
    case "aws:iam/getPolicyDocument:getPolicyDocument":
      return { ...inputs, json: JSON.stringify(inputs.statements) };
    case "aws:index/getCallerIdentity:getCallerIdentity":
      return { accountId: ACCOUNT };
    case "aws:index/getPartition:getPartition":
      return { partition: "aws" };
    case "aws:index/getRegion:getRegion":
      return { region: "eu-west-1" };
    default:
      throw new Error(`${token} is not mocked`);
  }
}
