import {
  DeleteItemCommand,
  DynamoDBClient,
  type DynamoDBClientConfig,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
  ScanCommand,
  UpdateItemCommand,
} from "@aws-sdk/client-dynamodb";
import { ItemTable } from "./table.ts";

const COMMANDS = {
  GetItem: GetItemCommand,
  PutItem: PutItemCommand,
  UpdateItem: UpdateItemCommand,
  DeleteItem: DeleteItemCommand,
  Query: QueryCommand,
  Scan: ScanCommand,
} as const;

export function sdkTable(name: string, config: DynamoDBClientConfig = {}): ItemTable {
  const client = new DynamoDBClient(config);
  // The compiler cannot see that each name's command takes that name's input.
  return new ItemTable(
    name,
    (operation, input) =>
      client.send(new (COMMANDS[operation] as typeof GetItemCommand)(input as never)) as never,
  );
}
