// Usage: node frames.js REPLAY.html...
// Prints each replay's size, and the processor time of a frame early in its episode.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { Chromium } = require("./chromium.js");

const FRAMES = 60;

/** @type {(browser: Chromium, file: string) => Promise<number>} */
async function millisecondsAFrame(browser, file) {
    const page = await browser.open(file, 1400, 900);
    // Reading a pixel back makes the browser finish drawing.
    const play = () => page.evaluate(`replayReady.then(({ clock, view }) => {
        clock.playing = true;
        for (let frame = 0; frame < ${FRAMES}; frame++) {
            clock.seek(clock.end / 20 + frame / 60);
            view.drawNow();
            view.context.getImageData(0, 0, 1, 1);
        }
    })`);
    const seconds = async () => (await page.send("Performance.getMetrics")).metrics
        .find((/** @type {{name: string}} */ metric) => metric.name === "ThreadTime").value;
    await page.send("Performance.enable");
    await play();
    const before = await seconds();
    await play();
    const taken = await seconds() - before;
    await page.close();
    return 1000 * taken / FRAMES;
}

async function main() {
    const browser = new Chromium();
    try {
        for (const file of process.argv.slice(2)) {
            const frame = await millisecondsAFrame(browser, file), size = fs.statSync(file).size / 1e6;
            console.log(`${path.basename(file, ".html").padEnd(24)} ${size.toFixed(2)} MB, ` +
                `${frame.toFixed(1)} ms a frame, ${(frame * 6).toFixed(0)}% of a frame at 60 Hz`);
        }
    } finally {
        await browser.close();
    }
}

main();
