// The loopback servers of the page tests: four relays, the site, and a proxy that leads nowhere.
import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { buildDrawPage, buildVerifyPage } from "../../scripts/page.mjs";
import { vector } from "../../scripts/samples.mjs";
import { QUICKNET } from "./records.mjs";

/** Published quicknet rounds, which the vectors hold. */
const CASES = { 255: "beacon/round-255", 256: "beacon/round-256", 1000: "beacon/public", 65536: "beacon/round-65536" };
export const SIGNATURES = Object.fromEntries(
  Object.entries(CASES).map(([round, id]) => [round, vector(id).input.reveal.beacon_signature]),
);

export const timeOfRound = (round) => (1692803367 + (round - 1) * 3) * 1000;

/** A relay is a function of the round that was asked for, and the response. This one has reached `latest`. */
export const honest = (latest) => (asked, response) => {
  const round = asked === "latest" ? latest : Number(asked);
  if (round > latest) response.writeHead(425).end();
  else response.end(JSON.stringify({ round, signature: SIGNATURES[round] }));
};

export const down = (_, response) => response.writeHead(503).end();

async function listen(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { server, port, origin: `http://127.0.0.1:${port}`, close };
}

export async function startRelays() {
  const state = { relays: [], requests: [] };
  const { origin, close } = await listen((request, response) => {
    state.requests.push(request.url);
    const [, position, chain, , round] = request.url.split("/");
    response.setHeader("Access-Control-Allow-Origin", "*");
    const relay = chain === QUICKNET ? state.relays[position] : undefined;
    (relay ?? down)(round, response);
  });
  return {
    addresses: [0, 1, 2, 3].map((position) => `${origin}/${position}`),
    requests: state.requests,
    /** One relay stands for all four. */
    serve(...relays) {
      state.relays = relays.length === 1 ? Array(4).fill(relays[0]) : relays;
    },
    close,
  };
}

/** Serves both pages, built for these relays, and at /framing.html a page of the same origin that can frame one. */
export async function startSite(relayAddresses, plugins = []) {
  const html = await buildVerifyPage(relayAddresses, plugins);
  const compressed = gzipSync(html);
  let drawing;
  const drawHtml = () => {
    drawing ??= buildDrawPage(relayAddresses, plugins);
    return drawing;
  };
  const requests = [];
  const site = await listen(async ({ url }, response) => {
    requests.push(url);
    response.setHeader("Content-Type", "text/html; charset=utf-8");
    if (url.startsWith("/verify.html")) response.setHeader("Content-Encoding", "gzip").end(compressed);
    else if (url.startsWith("/draw.html")) response.end(await drawHtml());
    else response.end('<!doctype html><iframe width="350" height="560"></iframe>');
  });
  return { ...site, html, drawHtml, requests };
}

/** Browsers send everything but loopback traffic here, so they have no route to any other host. */
export async function startDeadEnd() {
  const requests = [];
  const deadEnd = await listen((request, response) => {
    requests.push(request.url);
    response.writeHead(403).end();
  });
  deadEnd.server.on("connect", (_, socket) => socket.destroy());
  return { ...deadEnd, requests };
}
