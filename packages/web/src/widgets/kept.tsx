import type { RenderableProps, VNode } from "preact";
import { useMemo } from "preact/hooks";

/** Its children are drawn again only when one of the causes changes. */
export function Kept({ causes, children }: RenderableProps<{ causes: readonly unknown[] }>): VNode {
  return useMemo(() => <>{children}</>, causes);
}
