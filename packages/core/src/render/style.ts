/** The look that every page shares, light, dark and on paper. */
export const STYLE: string = `
:root { color-scheme: light dark; --paper: #f6f2e9; --card: #fffdf8; --ink: #22201c; --soft: #625c50; --rule: #ddd5c4;
  --band: #efe8d8; --accent: #17566b; --on-accent: #fff; --good: #1e6b3a; --error: #a82a1f; --warning: #805200; --notice: #17566b;
  --serif: "Iowan Old Style", "Palatino Linotype", Palatino, Charter, Georgia, serif; --mono: ui-monospace, Menlo, Consolas, monospace; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #15181b; --card: #1e2226; --ink: #ebe7de; --soft: #aaa699; --rule: #363c42; --band: #292f35;
    --accent: #84c7dd; --on-accent: #10181c; --good: #7fd39a; --error: #ff9a8d; --warning: #f0c264; --notice: #84c7dd; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 1rem/1.45 system-ui, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere; }
main, .bar { max-width: 64rem; margin: 0 auto; padding: 1.25rem 1rem; }
h1, h2, h3 { font-family: var(--serif); line-height: 1.15; margin: 0; }
h1 { font-size: clamp(1.7rem, 5vw, 2.5rem); }
a { color: var(--accent); }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
code { font: .875em var(--mono); }
.soft { color: var(--soft); }
.eyebrow { margin: 0 0 .3rem; color: var(--soft); font-size: .9rem; }
.masthead { display: flex; flex-wrap: wrap; gap: .75rem 2rem; justify-content: space-between; align-items: end; padding-bottom: 1rem; border-bottom: 3px double var(--soft); }
.masthead > :first-child { flex: 99 1 18rem; }
.standing { flex: 1 1 20rem; display: flex; flex-wrap: wrap; gap: .4rem 1rem; justify-content: space-between; align-items: center; }
.total { margin: 0; color: var(--soft); }
.total b { font: 700 1.7rem var(--serif); color: var(--ink); }
.gauge { flex: 1 0 100%; height: .4rem; border-radius: 1rem; background: var(--rule); overflow: hidden; }
.gauge i { display: block; height: 100%; background: currentColor; }
.verdict { margin: 0; padding: .15rem .75rem; border: 2px solid; border-radius: 2rem; font-weight: 700; white-space: nowrap; }
.good { color: var(--good); } .error { color: var(--error); } .warning { color: var(--warning); } .notice { color: var(--notice); }
.findings { list-style: none; margin: 1rem 0 0; padding: 0; display: grid; grid-template-columns: minmax(0, 1fr); gap: .4rem; }
.findings > li { padding: .45rem .75rem; background: var(--card); border-left: 4px solid; border-radius: 0 .4rem .4rem 0; break-inside: avoid; }
.findings b { text-transform: capitalize; margin-right: .35rem; }
.findings .said { color: var(--ink); white-space: pre-line; }
.section { display: flex; flex-wrap: wrap; gap: 0 1rem; justify-content: space-between; align-items: baseline; margin: 1.9rem 0 .7rem; font-size: 1.3rem; color: var(--accent); break-after: avoid; }
.section small { font: .9rem system-ui, sans-serif; color: var(--soft); }
.card { background: var(--card); border: 1px solid var(--rule); border-radius: .6rem; padding: .9rem; min-width: 0; }
.unit { margin-bottom: .7rem; break-inside: avoid; }
.unit header { display: flex; gap: .8rem; align-items: start; }
.unit header img { width: 4rem; height: 4rem; flex: none; object-fit: contain; border-radius: .4rem; }
.unit header div { flex: 1; min-width: 0; }
.unit h3 { display: flex; gap: .75rem; justify-content: space-between; align-items: baseline; font-size: 1.15rem; }
.unit header p { margin: .25rem 0 0; font-size: .85rem; color: var(--soft); white-space: pre-line; }
.points { font: 600 .95rem system-ui, sans-serif; font-variant-numeric: tabular-nums; white-space: nowrap; }
.scroll { overflow-x: auto; margin-top: .7rem; }
.grid { width: 100%; border-collapse: collapse; font-size: .875rem; overflow-wrap: break-word; }
.grid th, .grid td { padding: .3rem .4rem; text-align: left; vertical-align: top; border-bottom: 1px solid var(--rule); }
.grid thead > * > * { background: var(--band); color: var(--soft); font-size: .75rem; font-weight: 600; }
.stats td, .stats thead th + th { text-align: center; padding-inline: .25rem; }
.stats tbody th { font-weight: 600; }
.options { list-style: none; margin: .6rem 0 0; padding: 0; font-size: .9rem; }
.options .options { margin: 0 0 0 .3rem; padding-left: .75rem; border-left: 2px solid var(--rule); font-size: inherit; }
.line { display: flex; gap: .4rem; align-items: baseline; padding: .1rem 0; }
.line::before { content: ""; order: 1; flex: 1; min-width: 1rem; border-bottom: 1px dotted var(--soft); opacity: .5; }
.line .points { order: 2; font-size: .85rem; font-weight: 400; color: var(--soft); }
.options small { display: block; color: var(--soft); font-size: .8rem; margin-bottom: .15rem; }
.colophon { display: flex; gap: 1rem; align-items: center; justify-content: space-between; margin-top: 2rem; padding-top: 1rem; border-top: 1px solid var(--rule); font-size: .85rem; color: var(--soft); break-inside: avoid; }
.colophon p { margin: .3rem 0; }
.qr { width: 6rem; height: 6rem; flex: none; }
.chips { display: flex; flex-wrap: wrap; gap: .4rem; margin: .6rem 0; }
.chips a { padding: .3rem .75rem; border: 1px solid var(--rule); border-radius: 2rem; background: var(--card); text-decoration: none; }
.chips a:hover, .chips [aria-current] { border-color: var(--accent); }
.display { contain: paint; overflow-x: auto; margin-top: 1.25rem; padding: 1.25rem; border-radius: .6rem; background: #fff; color: #000; color-scheme: light; overflow-wrap: break-word; }
:where(.display) :where(h1, h2, h3) { margin: .9em 0 .4em; }
:where(.display) :where(th, td) { padding: .2rem .5rem; }
:where(.display) a { color: #17566b; }
@media (max-width: 30rem) {
  .unit { padding: .7rem; }
  .stats thead > * > * { font-size: .65rem; }
  .stats td, .stats thead th + th { padding-inline: .15rem; }
}
@media (min-width: 50rem), print {
  .unit { display: grid; grid-template-columns: minmax(0, 6fr) minmax(0, 5fr); gap: 1.75rem; }
  .unit > .options { margin: 0; }
}
@page { margin: 14mm; }
@media print {
  html { font-size: 10pt; }
  :root { --paper: #fff; --card: #fff; }
  main { max-width: none; padding: 0; }
  .scroll, .display { overflow: visible; contain: none; }
  .chips, .bar { display: none; }
  .gauge, .grid { print-color-adjust: exact; }
}
`;
