// Runs a file's tests in turn, in one browser and one scratch folder, and reports them as TAP.
"use strict";

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { Browser } = require("./harness.js");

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
    const browser = new Browser();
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

module.exports = { runSuite, shell, table };
