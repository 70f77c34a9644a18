/** The version of everything that Muster stores. A change to a stored shape raises it, and adds a migration here. */
export const FORMAT_VERSION: number = 1;

export function stamped<T extends object>(record: T): T & { formatVersion: number } {
  return { formatVersion: FORMAT_VERSION, ...record };
}

/** A stored record in today's shape. One from a later release is refused, not misread. */
export function unstamped<T>({ formatVersion, ...record }: Record<string, unknown>): T {
  if (formatVersion !== FORMAT_VERSION) {
    throw new Error(
      `A stored record is in format ${formatVersion}; this release reads format ${FORMAT_VERSION}.`,
    );
  }
  return record as T;
}
