import axe from "axe-core";
import { expect } from "vitest";

/** What is under 44 px to tap, under 12 px to read, or scrolls sideways. Links within a sentence are exempt. */
export const faultsForFingers = (page) =>
  page.evaluate(`(() => {
    const shown = [...document.querySelectorAll("html, #builder *")].filter((each) => each.checkVisibility());
    const named = (fault, each) => fault + ": " + each.outerHTML.slice(0, 120);
    return shown.flatMap((each) => {
      const style = getComputedStyle(each);
      const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
      const isControl = each.matches("a, button, input, select, summary") && style.display !== "inline";
      const hasText = [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
      const scrolls = each.matches("html") || style.overflowX === "auto";
      return [
        isControl && Math.min(width, height) < 43.9 && named("small", each),
        hasText && parseFloat(style.fontSize) < 12 && named("faint", each),
        scrolls && each.scrollWidth > each.clientWidth && named("wide", each),
      ].filter(Boolean);
    });
  })()`);

/** As the page now is: nothing for axe, of any weight, and nothing too small. */
export async function expectFitForFingers(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await faultsForFingers(page)).toEqual([]);
}
