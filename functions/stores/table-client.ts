import type * as Sdk from "@aws-sdk/client-dynamodb";

interface TableOperations {
  readonly GetItem: [Sdk.GetItemInput, Sdk.GetItemOutput];
  readonly PutItem: [Sdk.PutItemInput, Sdk.PutItemOutput];
  readonly UpdateItem: [Sdk.UpdateItemInput, Sdk.UpdateItemOutput];
  readonly DeleteItem: [Sdk.DeleteItemInput, Sdk.DeleteItemOutput];
  readonly Query: [Sdk.QueryInput, Sdk.QueryOutput];
  readonly Scan: [Sdk.ScanInput, Sdk.ScanOutput];
}

/** Calls DynamoDB. An error that DynamoDB reports has its type as its name. */
export type TableClient = <Name extends keyof TableOperations>(
  operation: Name,
  input: TableOperations[Name][0],
) => Promise<TableOperations[Name][1]>;
