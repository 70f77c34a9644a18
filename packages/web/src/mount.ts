import { type ComponentChild, render } from "preact";

/** Draws in the element that the server's page has for it, if it has one, from that element's data attributes. */
export function mount(id: string, draw: (data: DOMStringMap) => ComponentChild): void {
  const root = document.getElementById(id);
  if (!root) return;
  render(null, root);
  root.replaceChildren();
  render(draw(root.dataset), root);
}
