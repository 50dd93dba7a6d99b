// Builds each page as one file.
import { createHash } from "node:crypto";
import { bundle, licencesOf, read } from "./bundle.mjs";
import { samples } from "./samples.mjs";

export const DRAND_RELAYS = [
  "https://api.drand.sh",
  "https://api2.drand.sh",
  "https://api3.drand.sh",
  "https://drand.cloudflare.com",
];

async function inline(entry, plugins, constants = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const options = { write: false, minify: true, metafile: true, target: "es2022", legalComments: "none", define };
  const { outputFiles, metafile } = await bundle(entry, options, plugins);
  const [{ text }] = outputFiles;
  if (/<!--|<\/(script|style)|[\r\0]/i.test(text)) throw new Error(`${entry} holds text that HTML would not keep.`);
  return { text, inputs: Object.keys(metafile.inputs) };
}

const licences = (inputs) => licencesOf(inputs).replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function policy(relays, scripts, style, ...more) {
  const allow = ({ text }) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const origins = new Set(relays.map((relay) => new URL(relay).origin));
  return [
    "default-src 'none'",
    `connect-src ${[...origins].join(" ")}`,
    `script-src ${scripts.map(allow).join(" ")}`,
    `style-src ${allow(style)}`,
    ...more,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

const fill = (template, parts) => read(template).replace(/@@\w+@@|<!--\w+-->/g, (slot) => parts[slot]);

/** The HTML of verify.html. It can contact these relays, and nothing else. `plugins` are for esbuild. */
export async function buildVerifyPage(relays, plugins = []) {
  const state = await inline("page/early.ts", plugins);
  const worker = await inline("page/worker/main.ts", plugins);
  const script = await inline("page/main.ts", plugins, { RELAYS: relays, SAMPLES: samples });
  const style = await inline("page/style.css", plugins);
  return fill("page/index.html", {
    "@@policy@@": policy(relays, [state, script], style, "worker-src blob:"),
    "@@licences@@": licences([...worker.inputs, ...script.inputs]),
    "<!--style-->": `<style>${style.text}</style>`,
    "<!--state-->": `<script>${state.text}</script>`,
    "<!--worker-->": `<script type="text/plain" id="worker">${worker.text}</script>`,
    "<!--script-->": `<script>${script.text}</script>`,
  });
}

/** The HTML of draw.html, in the same way. */
export async function buildDrawPage(relays, plugins = []) {
  const script = await inline("page/draw/main.ts", plugins, { RELAYS: relays });
  const style = await inline("page/draw/style.css", plugins);
  return fill("page/draw/index.html", {
    "@@policy@@": policy(relays, [script], style),
    "@@licences@@": licences(script.inputs),
    "<!--style-->": `<style>${style.text}</style>`,
    "<!--script-->": `<script>${script.text}</script>`,
  });
}
