import type { VNode } from "preact";
import { type CallInput, call } from "../api.ts";
import { Action } from "../widgets/tasks.tsx";

interface LinkProps {
  readonly army: () => Uint8Array | Promise<Uint8Array>;
  readonly query: CallInput<"POST /v1/armies">["query"];
}

export function ShortLinkAction({ army, query }: LinkProps): VNode {
  const make = async (): Promise<VNode> => {
    const { url } = await call("POST /v1/armies", { query, body: await army() });
    return <a href={url}>{url}</a>;
  };
  return <Action label="Make a short link" work={make} />;
}
