// What every browser test needs: the debug build of quader, a scratch folder and Chromium.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const program = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug", "quader");

/** A folder that is removed when the tests end. `quader` runs in it. */
export const scratch = mkdtempSync(join(tmpdir(), "quader-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Runs quader in the scratch folder and returns its stdout. Throws if it fails. */
export function quader(...args) {
  const options = { cwd: scratch, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 };
  return execFileSync(program, args, options);
}

/** Starts the browser named by $CHROMIUM, or else `chromium` from the PATH. */
export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("no chromium on the PATH: install it or set CHROMIUM");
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
