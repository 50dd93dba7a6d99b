// Finding and starting a browser whose only route out is a proxy that leads nowhere.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";

export const PHONE = { width: 375, height: 600 };
/** The longest wait for anything. Only a test that fails uses it up, so it can suit a very slow machine. */
export const PATIENCE = 120_000;

const BROWSERS = {
  chromium: {
    variable: "CHROMIUM",
    commands: ["chromium", "chromium-browser", "google-chrome"],
    options: (proxyPort) => ({
      browser: "chrome",
      args: [
        `--proxy-server=127.0.0.1:${proxyPort}`,
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-component-update",
        "--disable-quic",
        // Chromium's sandbox does not start under root, which is who runs the tests in a container.
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ],
    }),
  },
  firefox: {
    variable: "FIREFOX",
    commands: ["firefox-esr", "firefox"],
    options: (proxyPort) => ({
      browser: "firefox",
      extraPrefsFirefox: {
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": proxyPort,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": proxyPort,
        "network.proxy.failover_direct": false,
        "network.proxy.allow_bypass": false,
        "network.dns.disabled": true,
        "network.trr.mode": 5,
        "network.connectivity-service.enabled": false,
        "network.captive-portal-service.enabled": false,
      },
    }),
  },
};

export function pathOf(name) {
  const { variable, commands } = BROWSERS[name];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = commands.flatMap((command) => folders.map((folder) => join(folder, command)));
  return process.env[variable] || candidates.find((path) => existsSync(path));
}

export function launch(name, proxyPort) {
  const { variable, options } = BROWSERS[name];
  const executablePath = pathOf(name);
  if (!executablePath) throw new Error(`No ${name} was found. Install it, or set ${variable} to its path.`);
  return puppeteer.launch({ executablePath, defaultViewport: PHONE, timeout: PATIENCE, ...options(proxyPort) });
}
