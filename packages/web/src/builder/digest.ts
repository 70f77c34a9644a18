function inOrder(_key: string, value: unknown): unknown {
  return value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
}

/** Tells values apart, whatever the order of their keys. `crypto.subtle` is asynchronous, and absent without https. */
export function digestOf(value: unknown): string {
  const text = JSON.stringify(value ?? null, inOrder);
  let [one, other] = [0x811c9dc5, text.length];
  for (let index = 0; index < text.length; index++) {
    one = Math.imul(one ^ text.charCodeAt(index), 0x01000193);
    other = Math.imul(other ^ (other >>> 15) ^ text.charCodeAt(index), 0x5bd1e995);
  }
  return `${(one >>> 0).toString(36)}.${(other >>> 0).toString(36)}`;
}
