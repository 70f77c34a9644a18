// The pointer and the arrow keys, on a picture that the server's page has drawn.

import { useEffect, useRef } from "preact/hooks";
import type { SurfaceRole } from "#core/browser.ts";
import type { XY } from "./places.ts";

export interface Gestures {
  readonly arrow: (direction: XY, isShifted: boolean) => void;
  readonly tap?: (at: XY) => void;
  /** Called as a drag begins. What it gives hears how far that has gone, in the picture's pixels. */
  readonly drag?: () => (by: XY) => void;
}

const ARROWS: Readonly<Record<string, XY>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function useGestures(role: SurfaceRole, given: Gestures): void {
  const gestures = useRef(given);
  gestures.current = given;
  useEffect(() => {
    const viewport = document.querySelector<HTMLElement>(`#${role} .viewport`);
    const picture = viewport?.querySelector("svg");
    if (!viewport || !picture) return undefined;
    const mounted = new AbortController();
    const options = { signal: mounted.signal };
    const pointOf = ({ clientX, clientY }: MouseEvent): XY => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
      return [x, y];
    };
    let follow: ((event: PointerEvent) => void) | undefined;
    const press = (event: PointerEvent): void => {
      const move = event.isPrimary && event.button === 0 && gestures.current.drag?.();
      if (!move) return;
      const [left, top] = pointOf(event);
      picture.setPointerCapture(event.pointerId);
      follow = (later) => {
        // A pinch begins as a drag, and must leave the grid where it was.
        const [x, y] = later.type === "pointercancel" ? [left, top] : pointOf(later);
        if (later.isPrimary) move([x - left, y - top]);
      };
    };
    const strike = (event: KeyboardEvent): void => {
      const direction = ARROWS[event.key];
      if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      gestures.current.arrow(direction, event.shiftKey);
    };
    const release = (): void => {
      follow = undefined;
    };
    picture.addEventListener("pointerdown", press, options);
    for (const type of ["pointermove", "pointercancel"] as const)
      picture.addEventListener(type, (event) => follow?.(event), options);
    picture.addEventListener("lostpointercapture", release, options);
    picture.addEventListener("click", (event) => gestures.current.tap?.(pointOf(event)), options);
    viewport.addEventListener("keydown", strike, options);
    return () => mounted.abort();
  }, [role]);
}
