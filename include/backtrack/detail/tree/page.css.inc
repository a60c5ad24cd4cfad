R"css(
:root {
  --branch: #3b5b92;
  --solution: #15803d;
  --dead-end: #d9480f;
  --rejected: #9ca3af;
  --improvement: #0a5c2b;
  --pruned: #ca8a04;
  --cached: #0891b2;
  --cut-off: #7c3aed;
  --edge: #b6bdc9;
  --chosen: #111827;
  --rule: #e2e5ea;
}

* { box-sizing: border-box; }

body {
  display: grid;
  grid-template: "header header" auto "nav nav" auto "main aside" minmax(0, 1fr) / minmax(0, 1fr) 21rem;
  height: 100dvh;
  margin: 0;
  color: var(--chosen);
  background: white;
  font: 14px/1.45 system-ui, sans-serif;
}

header { grid-area: header; padding: 0.7rem 1rem 0.3rem; }
h1 { margin: 0; font-size: 1.25rem; overflow-wrap: anywhere; }
h2 { margin: 0 0 0.3rem; font-size: 1rem; }
p { margin: 0.3rem 0; }

#legend { display: flex; flex-wrap: wrap; gap: 0 1.2rem; margin: 0.2rem 0 0; padding: 0; list-style: none; }
#legend li::before { margin-right: 0.35em; color: var(--colour); }
.branch { --colour: var(--branch); }
.solution { --colour: var(--solution); }
.dead-end { --colour: var(--dead-end); }
.rejected { --colour: var(--rejected); }
.improvement { --colour: var(--improvement); }
.pruned { --colour: var(--pruned); }
.cached { --colour: var(--cached); }
#legend .branch::before { content: "\25CF"; }
#legend .solution::before { content: "\25C6"; }
#legend .dead-end::before { content: "\25A0"; }
#legend .rejected::before { content: "\2715"; }
#legend .improvement::before { content: "\2605"; }
#legend .pruned::before { content: "\25BC"; }
#legend .cached::before { content: "\25CB"; }
#cut-off { margin: 0; color: var(--cut-off); }

nav {
  grid-area: nav;
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0.4rem;
  padding: 0.3rem 1rem 0.6rem;
  border-bottom: 1px solid var(--rule);
}
button { padding: 0.25rem 0.7rem; font: inherit; }
#fold { width: 5em; }
#slider { flex: 1; min-width: 8rem; }

main { grid-area: main; position: relative; overflow: hidden; }
#message { position: absolute; top: 0; left: 1rem; padding: 0.2rem 0.6rem; color: white; background: var(--chosen); }
#message:empty { padding: 0; }
canvas { display: block; width: 100%; height: 100%; cursor: pointer; touch-action: none; }

aside { grid-area: aside; overflow: auto; padding: 0.8rem 1rem; border-left: 1px solid var(--rule); }
section { margin-bottom: 1rem; }
pre { overflow: auto; max-height: 40vh; margin: 0; padding: 0.6rem; background: #f4f5f7; font-size: 15px; }
figure { min-width: 0; margin: 0; }
aside p { overflow-wrap: anywhere; }
.hint { color: #4b5563; font-size: 12px; }

#depths { display: grid; grid-template-columns: auto 1fr auto; align-items: center; gap: 1px 0.5rem; font-size: 12px; text-align: right; }
#depths .bar { display: flex; height: 0.75rem; }
#depths .bar span { background: var(--colour); }

/* On a phone the page doesn't scroll, so the tree, the state and the controls stay in view together. */
@media (max-width: 46rem) {
  body { grid-template: "header" auto "main" minmax(0, 1fr) "aside" 32% "nav" auto / minmax(0, 1fr); font-size: 12px; }
  header, nav, aside { padding: 0.3rem 0.6rem; }
  header { overflow: auto; max-height: 22dvh; }
  h1, h2 { font-size: 14px; }
  #legend { column-gap: 0.7rem; }
  nav, aside { border: 0; border-top: 1px solid var(--rule); }
  button { padding: 0.4rem 0.5rem; }
  #chosen { display: flex; flex-direction: row-reverse; gap: 0.6rem; }
  #chosen div { flex: 1; min-width: 0; }
  figure { max-width: 62%; }
  pre { max-height: 26dvh; padding: 0.3rem; font-size: 12px; line-height: 1.1; }
}

/* Held sideways, it has the state beside the tree, and the full height for both. */
@media (max-height: 30rem) {
  body { grid-template: "header aside" auto "main aside" minmax(0, 1fr) "nav aside" auto / minmax(0, 1fr) 36%; font-size: 12px; }
  header, nav, aside { padding: 0.3rem 0.6rem; }
  header { overflow: auto; max-height: 22dvh; }
  h1, h2 { font-size: 14px; }
  aside { border-top: 0; border-left: 1px solid var(--rule); }
  #chosen { display: flex; flex-direction: column-reverse; gap: 0.3rem; }
  figure { max-width: none; }
  pre { max-height: 70dvh; padding: 0.3rem; font-size: 12px; line-height: 1.1; }
}
)css"
