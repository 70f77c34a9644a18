import { createRenderApp } from "./armies/app.ts";
import { type HttpHandler, lambdaHandler } from "./http/lambda.ts";
import { awsReading } from "./runtime/aws-reading.ts";

export const handler: HttpHandler = lambdaHandler(createRenderApp(awsReading()));
