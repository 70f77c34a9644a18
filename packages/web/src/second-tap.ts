const DOUBLE_TAP_MS: number = 500;
const FINGER_PIXELS: number = 24;

function controlAt(target: EventTarget | null): Element | undefined {
  const control =
    target instanceof Element && target.closest("a, button, input, label, select, summary, textarea");
  return (control && (control.closest("label") ?? control)) || undefined;
}

/** The second half of a double tap must not land on whatever the first has put under the finger. */
export function ignoreSecondTaps(): void {
  let first: { readonly tap: MouseEvent; readonly control: Element } | undefined;
  const isStray = ({ timeStamp, clientX, clientY }: MouseEvent): boolean =>
    first !== undefined &&
    timeStamp - first.tap.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(clientX - first.tap.clientX, clientY - first.tap.clientY) < FINGER_PIXELS &&
    controlAt(document.elementFromPoint(first.tap.clientX, first.tap.clientY)) !== first.control;
  const take = (tap: MouseEvent): void => {
    // A key, or a label on behalf of its input.
    if (tap.detail === 0 || tap.timeStamp === first?.tap.timeStamp) return;
    if (isStray(tap)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else if (tap.type === "click") {
      const control = controlAt(tap.target);
      first = control && { tap, control };
    }
  };
  addEventListener("mousedown", take, true);
  addEventListener("click", take, true);
}
