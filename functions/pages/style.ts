/** What the site's pages need beyond the style that they share with an army's. */
export const SITE_STYLE: string = `
[hidden] { display: none !important; }
.bar { display: flex; flex-wrap: wrap; gap: .3rem 1.1rem; align-items: baseline; padding-bottom: 0; }
.bar a { text-decoration: none; padding: .2rem 0; }
.bar a:first-child { margin-right: auto; font: 700 1.35rem var(--serif); color: var(--ink); }
.lead { max-width: 44rem; font-size: 1.05rem; color: var(--soft); white-space: pre-line; }
.hero { padding: 1.5rem 0 .75rem; }
.facts { display: flex; flex-wrap: wrap; gap: .6rem 2rem; margin: 1rem 0; }
.facts dt { font-size: .8rem; color: var(--soft); }
.facts dd { margin: 0; font-weight: 600; }
.card > h2 { font-size: 1.3rem; }
.card > p { margin: .4rem 0 .8rem; }
.pair { display: grid; gap: .8rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 24rem), 1fr)); }
.fields { display: flex; flex-wrap: wrap; gap: .6rem; margin-bottom: .8rem; }
.fields label { flex: 1 1 6rem; font-size: .85rem; color: var(--soft); }
.fields input { display: block; width: 100%; margin-top: .15rem; padding: .5rem; font: 1rem system-ui, sans-serif; color: var(--ink); background: var(--paper); border: 1px solid var(--soft); border-radius: .4rem; }
.drop { position: relative; display: grid; place-content: center; min-height: 7rem; padding: 1rem; text-align: center; color: var(--soft); border: 2px dashed var(--soft); border-radius: .6rem; }
.drop b { color: var(--accent); }
.drop input { position: absolute; inset: 0; width: 100%; opacity: 0; cursor: pointer; }
.drop:hover, .drop.over { border-color: var(--accent); background: var(--band); }
.drop:has(:focus-visible) { outline: 3px solid var(--accent); outline-offset: 2px; }
.button { display: inline-block; padding: .45rem 1rem; border: 0; border-radius: .4rem; font: 600 .95rem system-ui, sans-serif; background: var(--accent); color: var(--on-accent); text-decoration: none; cursor: pointer; }
.actions { display: flex; flex-wrap: wrap; gap: .6rem 1rem; align-items: center; margin: 1rem 0 0; }
.masthead .actions { margin: 0; }
.outcome:not(:empty) { margin-top: .8rem; }
progress { width: 100%; accent-color: var(--accent); }
.shelf { display: grid; gap: .8rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 18rem), 1fr)); }
.listing { display: flex; gap: .8rem; align-items: center; color: inherit; text-decoration: none; }
.listing:hover { border-color: var(--accent); }
.listing img { width: 4rem; height: 4rem; flex: none; object-fit: cover; border-radius: .4rem; }
.listing h3 { font-size: 1.1rem; }
.listing p { margin: .15rem 0 0; font-size: .85rem; color: var(--soft); }
.file { margin-top: 1.2rem; font: 600 1rem var(--mono); }
.file + .findings { margin-top: .5rem; }
.findings p { margin: .25rem 0; }
.findings .soft { font-size: .9rem; }
.excerpt { margin: .4rem 0; padding: .45rem .6rem; font: .8rem/1.5 var(--mono); color: var(--ink); background: var(--band); border-radius: .3rem; white-space: pre-wrap; }
.excerpt mark { background: none; color: inherit; font-weight: 700; text-decoration: underline 2px var(--error); text-underline-offset: .25em; }
.excerpt span { color: var(--soft); margin-right: .8rem; user-select: none; }
.overlay { margin: 0; }
.overlay svg { display: block; width: 100%; height: auto; margin-top: .4rem; background: #fff; border: 1px solid var(--rule); border-radius: .4rem; }
.overlay path { fill: none; stroke: #d6009a; stroke-width: 1.25; vector-effect: non-scaling-stroke; }
.overlay input:not(:checked) ~ svg path { display: none; }
.pieces { list-style: none; margin: 0; padding: 0; display: flex; flex-wrap: wrap; gap: .5rem; }
.piece { padding: .5rem .6rem; }
.piece > p { margin: 0 0 .3rem; font-size: .8rem; color: var(--soft); }
.piece > p b { color: var(--ink); }
.cells { display: flex; flex-wrap: wrap; gap: .2rem; }
.cell { margin: 0; padding: 2px; border: 2px solid transparent; border-radius: .3rem; text-align: center; font-size: .7rem; color: var(--soft); }
.cell svg { display: block; margin: auto; width: 2.5rem; height: auto; }
.tiles .cell svg { width: clamp(2.2rem, 10.5vw, 3.9rem); }
.cell.faulty { border-color: var(--error); color: var(--error); font-weight: 700; }
.cell.faulty svg { background: repeating-linear-gradient(45deg, transparent 0 5px, var(--rule) 5px 7px); }
.entry { margin-top: .6rem; }
.entry h3 { font: 600 .95rem var(--mono); }
.entry > p { margin: .4rem 0 0; }
.entry:target { border-color: var(--accent); box-shadow: 0 0 0 2px var(--accent); }
.entry .grid { margin-top: .5rem; overflow-wrap: anywhere; }
.entry .grid th[scope=row] { width: 30%; font-weight: 400; }
.tag { margin-left: .5rem; padding: 0 .45rem; border: 1px solid; border-radius: 1rem; font: 600 .75rem system-ui, sans-serif; white-space: nowrap; }
`;
