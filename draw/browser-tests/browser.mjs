// What every browser test needs: quader ($QUADER or the debug build), a scratch folder and a browser.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const debugBuild = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug", "quader");
const program = resolve(root, process.env.QUADER ?? debugBuild);

/** A folder that is removed when the tests end. `quader` runs in it. */
export const scratch = mkdtempSync(join(tmpdir(), "quader-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Runs quader in the scratch folder and returns its stdout. Throws if it fails. */
export function quader(...args) {
  const options = { cwd: scratch, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 };
  return execFileSync(program, args, options);
}

export const isFirefox = process.env.BROWSER === "firefox";

/** The program that the environment's `variable` names, or else the first of `names` on the PATH. */
function locate(variable, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find(existsSync);
  if (!found) throw new Error(`no ${names[0]} on the PATH: install it or set ${variable}`);
  return found;
}

/**
 * Starts Chromium, or with BROWSER=firefox an ordinary Firefox, over WebDriver BiDi.
 * Playwright is pinned, as later versions send commands that Firefox ESR does not know.
 */
export function launch() {
  if (isFirefox) {
    const executablePath = locate("FIREFOX", "firefox-esr", "firefox");
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  const executablePath = locate("CHROMIUM", "chromium");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args });
}

/**
 * Opens a file of the scratch folder; `options` are Playwright's, such as `viewport`.
 * `complaints` keeps collecting console messages, errors, dialogs and requests for other files.
 */
export async function open(browser, file, options = {}) {
  const url = pathToFileURL(resolve(scratch, file)).href;
  const page = await browser.newPage({ offline: true, ...options });
  if (isFirefox && options.reducedMotion) {
    // Firefox cannot be told this for one page.
    await page.addInitScript(() => {
      const ask = matchMedia;
      window.matchMedia = (query) => ask(query.includes("reduced-motion") ? "all" : query);
    });
  }
  const complaints = [];
  page.on("console", (message) => complaints.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(`error: ${error.message}`));
  page.on("dialog", (dialog) => {
    complaints.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  page.on("request", (request) => {
    if (request.url().split("#")[0] !== url) complaints.push(`request: ${request.url()}`);
  });
  await page.goto(url);
  return { page, complaints };
}
