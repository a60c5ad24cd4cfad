R"html(<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Search tree</title>
  <style>@STYLE@</style>
</head>
<body>
  <header>
    <h1 id="title"></h1>
    <p id="cut-off"></p>
    <ul id="legend"></ul>
    <p id="extent"></p>
  </header>

  <nav aria-label="Steps of the search">
    <button id="first" title="Home">First</button>
    <button id="back" title="Left arrow">&larr; Back</button>
    <button id="forward" title="Right arrow">Forward &rarr;</button>
    <button id="last" title="End">Last</button>
    <button id="next-solution" title="S">Next solution</button>
    <input id="slider" autocomplete="off" type="range" min="0" value="0" aria-label="Step">
    <button id="fold" title="F">Fold</button>
    <button id="zoom-in" title="+" aria-label="Zoom in">+</button>
    <button id="zoom-out" title="-" aria-label="Zoom out">&minus;</button>
    <button id="fit" title="0">Fit</button>
    <label><input id="show-rejected" autocomplete="off" type="checkbox" checked> Rejected</label>
  </nav>

  <main>
    <canvas id="tree" role="img" aria-label="The search tree"></canvas>
    <p id="message" role="status"></p>
  </main>

  <aside>
    <section id="chosen" aria-live="polite">
      <div>
        <h2 id="step"></h2>
        <p id="about"></p>
      </div>
      <figure>
        <figcaption id="caption" class="hint"></figcaption>
        <pre id="state" tabindex="0"></pre>
      </figure>
    </section>
    <section>
      <p>Moves from the start: <span id="moves"></span></p>
      <p>Path: <code id="path"></code></p>
      <p class="hint">The path has each move's place among its candidates, counted from 0.</p>
    </section>
    <section>
      <h2 id="depths-title"></h2>
      <div id="depths"></div>
    </section>
    <p class="hint">
      &larr; &rarr; step, &uarr; goes to the parent, S to the next solution, and F folds.
      Click a node to choose it, or twice to fold it. Scroll or pinch to zoom, and drag to move.
      After a click on the state, the arrows scroll it.
    </p>
  </aside>

  <script id="data" type="application/json">@DATA@</script>
  <script>@SCRIPT@</script>
</body>
</html>
)html"
