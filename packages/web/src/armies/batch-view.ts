import { plural } from "#core/browser.ts";
import { action } from "../action.ts";
import { actions, button, type Child, element } from "../dom.ts";
import { request } from "../request.ts";
import { type Check, hasFinding, type Verdict } from "./answer.ts";
import { mixtureOf } from "./mixture.ts";
import { findingList, listLink, shortLinkAction, verdictParts, waysOn } from "./parts.ts";
import { armiesIn } from "./submission.ts";
import { posting, type Recheck, type Terms, withQuery } from "./terms.ts";

const COLUMNS = ["File", "Army", "Verdict", "Points", "Ruleset", "Revision", "Validator"] as const;

export function batchView(check: Check, recheck: Recheck): Child[] {
  const { submission, terms, answer } = check;
  const { verdicts } = answer;
  if (verdicts.length === 0)
    return [element("p", { role: "alert" }, `${submission.name} has no file in it.`)];
  const { games, warnings, oddity } = mixtureOf(answer);
  const valid = verdicts.filter((verdict) => verdict.valid);
  const odd = valid.filter(oddity).length;
  const bytesOf = armiesIn(submission);
  const table = element(
    "table",
    { class: "grid batch" },
    element(
      "thead",
      {},
      element("tr", {}, ...COLUMNS.map((title) => element("th", { scope: "col" }, title))),
    ),
    ...verdicts.map((verdict) => rowsOf(verdict, oddity(verdict), bytesOf(verdict.source), terms)),
  );
  const choices = games.map(({ uid, name }) =>
    button(`Check all against ${name}`, () => recheck({ ruleset: uid })),
  );
  return [
    element("h2", {}, `${valid.length - odd} of ${verdicts.length} valid`),
    ...warnings.map((warning) => element("p", { class: "warning" }, warning)),
    odd > 0 && element("p", {}, `Not counted: ${plural(odd, "army", "armies")} that passed by other rules.`),
    actions(...(games.length > 1 ? choices : waysOn(check, recheck))),
    element("div", { class: "scroll", tabindex: "0", role: "group", "aria-label": "Verdicts" }, table),
    actions(
      csvAction(check),
      odd > 0 &&
        element("span", { class: "soft" }, "In the CSV, each army has the verdict of its own rules."),
    ),
  ];
}

function rowsOf(
  verdict: Verdict,
  oddity: string | undefined,
  bytes: Uint8Array | undefined,
  terms: Terms,
): HTMLElement {
  const { source, army, valid, findings } = verdict;
  const link = bytes && listLink(bytes, terms, source);
  const [word, note] = verdictParts(verdict);
  const cells: Record<(typeof COLUMNS)[number], Child[]> = {
    File: link ? [link] : [source, bytes && army && element("div", {}, shortLinkAction(bytes, terms))],
    Army: [army?.name],
    Verdict: [valid && oddity ? element("b", { class: "warning" }, `Valid, but ${oddity}`) : word, note],
    Points: [army && `${army.points} / ${army.size}`],
    Ruleset: [army?.ruleset.name],
    Revision: [
      army && String(army.ruleset.revision),
      hasFinding(verdict, "army.newer-revision") && element("span", { class: "tag warning" }, "old"),
    ],
    Validator: [army && (army.validator ?? "None")],
  };
  const details = element(
    "details",
    findings.some(({ severity }) => severity !== "notice") ? { open: "" } : {},
    element("summary", {}, plural(findings.length, "finding")),
    findingList(findings),
  );
  return element(
    "tbody",
    {},
    element("tr", {}, ...COLUMNS.map((title) => element("td", { "data-label": title }, ...cells[title]))),
    findings.length > 0 && element("tr", {}, element("td", { colspan: String(COLUMNS.length) }, details)),
  );
}

function csvAction({ submission, terms }: Check): HTMLElement {
  return action("Download as CSV", async () => {
    const csv = await request(
      withQuery("/v1/armies/batch", { ...terms, format: "csv" }),
      posting(submission.bytes),
    );
    const link = element("a", { href: URL.createObjectURL(csv), download: "armies.csv" }, "armies.csv");
    link.click();
    return link;
  });
}
