// node compile_minizinc.cjs PACKAGE LIBRARY: compiles models with the WebAssembly of the npm package `minizinc`, for the
// solver whose library is in that folder. It reads a JSON list of models, and writes a list of their FlatZinc.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

const [dist, library] = [path.join(process.argv[2], "dist"), process.argv[3]];
const models = JSON.parse(fs.readFileSync(0, "utf8"));

/** @type {Record<string, string>} */
const files = {
  "backtrack.msc": JSON.stringify({id: "backtrack", name: "Backtrack", version: "0", mznlib: "library", executable: "none"}),
};
for (const name of fs.readdirSync(library)) files[`library/${name}`] = fs.readFileSync(path.join(library, name), "utf8");

// The package has this compiler only as a browser's worker, so that gets what a browser would give it.
const worker = {
  console, URL, TextDecoder, TextEncoder, WebAssembly, Response, performance, crypto, setTimeout,
  WorkerGlobalScope: Object,
  location: {href: "https://worker.invalid/", pathname: "/"},
  /** @param {string} name @returns {Promise<Response>} */
  fetch: async (name) =>
    new Response(fs.readFileSync(path.join(dist, name)), {headers: {"Content-Type": "application/wasm"}}),
  /** @param {string} type @param {(event: {data: object}) => Promise<void>} listener @returns {void} */
  addEventListener: (type, listener) => { worker.listener = listener; },
  /** @param {{type: string}} message @returns {void} */
  postMessage: (message) => { if (message.type === "exit") worker.reply = message; },
};
worker.self = worker;
require("node:vm").runInNewContext(fs.readFileSync(path.join(dist, "minizinc-worker.js"), "utf8"), worker);

(async () => {
  await worker.listener({data: {wasmURL: "minizinc.wasm", dataURL: "minizinc.data"}});
  const compiled = [];
  for (const model of models) {
    const args = ["--solver", "./backtrack.msc", "-c", "--fzn", "model.fzn", "--no-output-ozn", "model.mzn"];
    await worker.listener({data: {args, files: {...files, "model.mzn": model}, outputFiles: ["model.fzn"]}});
    if (worker.reply.code !== 0) throw new Error(`${model}\n${worker.reply.stderr ?? worker.reply.message}`);
    compiled.push(worker.reply.outputFiles["model.fzn"]);
  }
  process.stdout.write(JSON.stringify(compiled));
})();
