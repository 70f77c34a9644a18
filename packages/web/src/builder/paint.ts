/** A hidden tab paints nothing. */
const LONGEST_WAIT_MS: number = 200;
const REST_MS: number = 10;

/** Once what was just changed is on the screen. */
export function painted(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve, REST_MS));
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
}
