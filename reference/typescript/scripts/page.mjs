// Builds the verify page as one file.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { bundle, ROOT } from "./bundle.mjs";
import { samples } from "./samples.mjs";

export const DRAND_RELAYS = [
  "https://api.drand.sh",
  "https://api2.drand.sh",
  "https://api3.drand.sh",
  "https://drand.cloudflare.com",
];

const read = (path) => readFileSync(new URL(path, ROOT), "utf8");

async function inline(entry, constants = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const options = { write: false, minify: true, metafile: true, target: "es2022", legalComments: "none", define };
  const { outputFiles, metafile } = await bundle(entry, options);
  const [{ text }] = outputFiles;
  if (/<!--|<\/(script|style)|[\r\0]/i.test(text)) throw new Error(`${entry} holds text that HTML would not keep.`);
  return { text, inputs: Object.keys(metafile.inputs) };
}

function licences(inputs) {
  const packages = new Set(inputs.flatMap((path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...packages].sort().map((folder) => {
    const { name, version } = JSON.parse(read(`${folder}/package.json`));
    return `${name} ${version}\n\n${read(`${folder}/LICENSE`).trim()}`;
  });
  return notices.join("\n\n\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

function policy(relays, scripts, style) {
  const allow = ({ text }) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const origins = new Set(relays.map((relay) => new URL(relay).origin));
  return [
    "default-src 'none'",
    `connect-src ${[...origins].join(" ")}`,
    `script-src ${scripts.map(allow).join(" ")}`,
    `style-src ${allow(style)}`,
    "worker-src blob:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** The page's HTML. It can contact these relays, and nothing else. */
export async function buildPage(relays) {
  const state = await inline("page/early.ts");
  const worker = await inline("page/worker/main.ts");
  const script = await inline("page/main.ts", { RELAYS: relays, SAMPLES: samples });
  const style = await inline("page/style.css");
  const parts = {
    "@@policy@@": policy(relays, [state, script], style),
    "@@licences@@": licences([...worker.inputs, ...script.inputs]),
    "<!--style-->": `<style>${style.text}</style>`,
    "<!--state-->": `<script>${state.text}</script>`,
    "<!--worker-->": `<script type="text/plain" id="worker">${worker.text}</script>`,
    "<!--script-->": `<script>${script.text}</script>`,
  };
  return read("page/index.html").replace(/@@\w+@@|<!--\w+-->/g, (slot) => parts[slot]);
}
