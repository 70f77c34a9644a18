export const DOUBLE_TAP_MS: number = 500;
/** Where the first tap has made the page scroll, the eye takes longer to see what is now under the finger. */
const AFTER_SCROLL_MS: number = 1500;
const FINGER_PIXELS: number = 24;

function controlAt(target: EventTarget | null): Element | undefined {
  const control =
    target instanceof Element && target.closest("a, button, input, label, select, summary, textarea");
  return (control && (control.closest("label") ?? control)) || undefined;
}

/** The second half of a double tap must not land on whatever the first has put under the finger. */
export function ignoreSecondTaps(): void {
  let first: { readonly tap: MouseEvent; readonly control: Element; readonly scrolled: number } | undefined;
  let isMouse = true;
  const isStray = ({ detail, target, timeStamp, clientX, clientY }: MouseEvent): boolean => {
    if (!first) return false;
    const { tap, control, scrolled } = first;
    // The system counts a mouse's clicks, but not every phone counts taps.
    const isSecond = isMouse
      ? detail > 1
      : timeStamp - tap.timeStamp < (scrollY === scrolled ? DOUBLE_TAP_MS : AFTER_SCROLL_MS) &&
        Math.hypot(clientX - tap.clientX, clientY - tap.clientY) < FINGER_PIXELS;
    return (
      isSecond &&
      ![target, document.elementFromPoint(tap.clientX, tap.clientY)].map(controlAt).includes(control)
    );
  };
  const take = (tap: MouseEvent): void => {
    // A key, or a label on behalf of its input.
    if (tap.detail === 0 || (tap.timeStamp === first?.tap.timeStamp && tap.detail === first.tap.detail))
      return;
    if (isStray(tap)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else if (tap.type === "click") {
      const control = controlAt(tap.target);
      first = control && { tap, control, scrolled: scrollY };
    }
  };
  addEventListener("pointerdown", ({ pointerType }) => {
    isMouse = pointerType === "mouse";
  });
  // The finger itself is scrolling.
  addEventListener("pointercancel", () => {
    first = undefined;
  });
  addEventListener("mousedown", take, true);
  addEventListener("click", take, true);
}
