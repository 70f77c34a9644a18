import { type Memory, storedMemory } from "../memory.ts";

const ASKED: Memory<true> = storedMemory("sessionStorage", "asked-to-persist");

/** Whether the browser has agreed not to clear this site's storage by itself. Without https, it cannot be asked. */
export async function isPersistent(): Promise<boolean> {
  return (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
}

export async function askToPersist(): Promise<boolean> {
  return (await navigator.storage?.persist?.().catch(() => false)) ?? false;
}

/** For when there is first something to lose. Firefox puts the question to the player, so once in a tab is enough. */
export function askOnceToPersist(): void {
  if (ASKED.recall()) return;
  ASKED.keep(true);
  askToPersist();
}
