// What a page keeps. A browser may forbid either store or find it full, and the page must work all the same.

export interface Memory<Value> {
  readonly recall: () => Value | undefined;
  readonly keep: (value: Value | undefined) => void;
}

export function unlessRefused<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Kept with this entry of the tab's history, so that Back finds it and a new visit does not. */
export function historyMemory<Value>(name: string): Memory<Value> {
  const write = (value: Value | undefined): void =>
    unlessRefused(() => history.replaceState({ ...history.state, [name]: value }, ""));
  return {
    recall: () => history.state?.[name],
    keep(value) {
      // A value that is too large must not leave an older one in its place.
      write(undefined);
      write(value);
    },
  };
}

/** Kept in `sessionStorage` until the tab is closed, or in `localStorage` for good. */
export function storedMemory<Value>(store: "sessionStorage" | "localStorage", name: string): Memory<Value> {
  return {
    recall: () => unlessRefused(() => JSON.parse(window[store].getItem(name) ?? "")),
    keep: (value) =>
      unlessRefused(() =>
        value ? window[store].setItem(name, JSON.stringify(value)) : window[store].removeItem(name),
      ),
  };
}

export const PUBLISHER_KEY: Memory<string> = storedMemory("sessionStorage", "publisher-key");
