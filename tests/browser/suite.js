// Runs a file's tests in turn, in one browser and one scratch folder, and reports them as TAP.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

/** @typedef {import("./page.js").Browser} Browser */

/**
 * Runs a command line in the scratch folder, where `data` is the project's, and gives its output.
 * @param {string} command
 * @returns {string}
 */
function shell(command) {
    return execFileSync("bash", ["-e", "-o", "pipefail", "-c", command],
        { encoding: "utf8", maxBuffer: 2 ** 28, stdio: ["ignore", "pipe", "pipe"] });
}

/**
 * The rows of the CSV that a command prints, which must have no quoted fields.
 * @param {string} command
 * @returns {Record<string, string>[]}
 */
function table(command) {
    const [names, ...rows] = shell(command).trimEnd().split("\n").map(line => line.split(","));
    return rows.map(cells => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
}

/**
 * Runs liveview with these arguments while its address is used. It must end cleanly.
 * @type {(words: string, use: (address: string) => Promise<void>) => Promise<void>}
 */
async function serve(words, use) {
    const server = spawn("liveview", [...words.split(" "), "--quiet"], { stdio: ["ignore", "pipe", "inherit"] });
    const ended = once(server, "exit");
    try {
        const [address] = await Promise.race([once(server.stdout, "data"), ended]);
        assert.match(String(address), /^http/);
        await use(String(address).trim());
    } finally {
        server.kill();
        await ended;
    }
    assert.deepEqual(await ended, [0, null]);
}

/**
 * A test fails if it throws, or if a page that it opened reports a problem.
 * @param {Record<string, (browser: Browser) => Promise<void>>} tests by name
 */
async function runSuite(tests) {
    const chosen = Object.entries(tests).filter(([name]) => name.includes(process.env.SKULK_TEST_FILTER || ""));
    if (chosen.length === 0)
        return;
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "skulk-pages-"));
    fs.symlinkSync(`${process.env.SKULK_ROOT}/data`, `${folder}/data`);
    process.chdir(folder);
    const browser = process.env.SKULK_BROWSER === "firefox" ?
        new (require("./firefox.js").Firefox)() : new (require("./chromium.js").Chromium)();
    for (const [name, test] of chosen) {
        /** @type {string[]} */
        const problems = [];
        await test(browser).catch(error => problems.push(error.stack));
        for (const page of [...browser.pages.values()])
            problems.push(...await page.close().catch(error => [error.message]));
        console.log(`${problems.length > 0 ? "not ok" : "ok"} - ${name}`);
        for (const problem of problems) {
            console.log(problem.replace(/^/gm, "# "));
            process.exitCode = 1;
        }
    }
    await browser.close();
    fs.rmSync(folder, { recursive: true });
}

module.exports = { runSuite, serve, shell, table };
