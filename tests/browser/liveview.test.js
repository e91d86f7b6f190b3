// liveview's page, used as a person would: on the warehouse, with one guard that faces the hider
// from 14 units to its right.
"use strict";

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { runSuite, shell, table } = require("./suite.js");

/** @typedef {import("./harness.js").Browser} Browser */
/** @typedef {import("./harness.js").Page} Page */

const MAP = "</script><b>hall";

/**
 * An expression in which `game` and `explorer` are the page's.
 * @param {string} code
 */
function live(code) {
    return `liveReady.then(({ game, explorer }) => ${code})`;
}

/** @type {(page: Page, id: string) => Promise<string>} */
function textOf(page, id) {
    return page.until(`document.getElementById("${id}").textContent`);
}

/** @type {(page: Page, label: string) => Promise<number[][]>} */
function marks(page, label) {
    return page.evaluate(live(`game.frame.scene.layers.filter(layer => layer.label === "${label}")
        .flatMap(layer => Array.from(layer.x, (x, i) => [x, layer.y[i]]))`));
}

/**
 * Where a place on the map is, as shares of a view's width and height.
 * @type {(page: Page, view: string, x: number, y: number) => Promise<number[]>}
 */
function onScreen(page, view, x, y) {
    return page.evaluate(live(`[${view}.screenX(${x}) / ${view}.width, ${view}.screenY(${y}) / ${view}.height]`));
}

/** @type {(page: Page, selector: string, value: string | number) => Promise<void>} */
async function change(page, selector, value) {
    const before = await page.evaluate(live("game.started.game"));
    await page.set(selector, value);
    await page.until(live(`game.frame && game.started.game > ${before}`));
}

/** @param {Page} page */
async function watch(page) {
    assert.equal(await textOf(page, "game-map"), MAP);
    await change(page, "[name=guards]", 4);
    await change(page, "[name=search]", "diffuse");
    assert.equal((await marks(page, "guard")).length, 4);
    assert.ok(await page.evaluate(live(`{
        const { view } = game, scale = { ramp: "belief", low: 0, high: 1 };
        drawLayer(view.context, view, { name: "belief", kind: "lines", stroke: "#000", width: 9, scale,
            x: [0, 40], y: [9, 9], counts: [2], values: [1] });
        const pixel = view.context.getImageData(view.screenX(20), view.screenY(9), 1, 1).data.slice(0, 3);
        return THEME.ramps.belief.at(-1).includes([...pixel].map(part => part.toString(16).padStart(2, 0)).join(""));
    }`)), "a belief takes its ramp's colour");
    await page.set("[name=sight]", "far");
    assert.match(await textOf(page, "game-message"), /sight/);
    await change(page, "[name=sight]", "50%");
    await page.until(live("game.frame.time > 0.1"));
    await page.click("#save-game");
    await page.until(live("game.frame.ended"));
    const [{ search, guards, sight }] = table("tablecat liveview.db --table episodes");
    assert.deepEqual([search, guards, sight], ["diffuse", "4", "50%"]);
}

/** @param {Page} page */
async function playAndGetCaught(page) {
    await change(page, "#role", "hider");
    await change(page, "[name=search]", "cheat");
    await change(page, "[name=rules]", "eliminate");
    assert.equal((await marks(page, "guard")).length, 1);
    await page.click("#own-eyes");
    await page.until(live("game.frame.scene.layers.some(layer => layer.name === 'shade')"));
    assert.deepEqual(await marks(page, "guard"), []);

    await page.set("#pace", 0.25);
    await page.key("ArrowRight", ["keyDown"]);
    await page.until(live("game.frame.time > 0.1"));
    await page.key("ArrowRight", ["keyUp"]);
    await page.click("#field canvas", await onScreen(page, "game.view", 1, 9.5));
    await page.set("#pace", 4);
    await page.until(live("game.frame.ended"));
    assert.equal(await textOf(page, "banner"), "You were caught");
    assert.match(await textOf(page, "game-message"), /^saved in liveview.db as run/);

    const [summary] = table("summarize liveview.db --by search,hide");
    assert.deepEqual([summary.search, summary.hide, summary.n, summary.caught_mean], ["cheat", "player", "1", "1"]);
    const xs = table("tablecat liveview.db --table trace")
        .filter(row => row.team === "hider").map(row => Number(row.x));
    assert.ok(Math.max(...xs) > 3.1, "the key moved the hider right");
    assert.ok(xs[xs.length - 1] < Math.max(...xs), "the click sent it back");
    shell("visualize liveview.db -o replay.html");
    await (await page.browser.open("replay.html")).until("replayReady.then(Boolean)");
}

/**
 * Each tile as "col,row,[la, lb],wait".
 * @param {Page} page
 */
async function shownTiles(page) {
    await page.until(live("explorer.shown && !explorer.busy"));
    return page.evaluate(live(`explorer.shown.scene.layers.filter(layer => layer.name === "gaps")
        .flatMap(tiles => tiles.texts.map((text, i) =>
            [Math.floor(tiles.x[i]), Math.floor(tiles.y[i]), text, Math.round(tiles.values[i])].join()))`));
}

/** @param {string} flags */
function labelledTiles(flags) {
    return table(`gaplabel ${flags} --table tiles`)
        .map(({ col, row, la, lb, wait }) => `${col},${row},[${la}, ${lb}],${wait}`);
}

/** @param {Page} page */
async function explore(page) {
    await page.click("#game .to-gaps");
    assert.ok((await shownTiles(page)).length > 0, "it opens on a gap");
    await page.click("#plan canvas", await onScreen(page, "explorer.plan", 1.5, 9.5));
    await page.click("#plan canvas", await onScreen(page, "explorer.plan", 9.5, 18.5));
    let bare = [];
    for (const dt of ["17", "22", "27"]) {
        await page.set("#dt", dt);
        bare = await shownTiles(page);
        assert.deepEqual(bare, labelledTiles(`level.sk --from 1.5,9.5 --to 9.5,18.5 --dt ${dt}`));
        const volume = live("[explorer.solid.volume.t2, explorer.solid.volume.columns.x.length]");
        assert.deepEqual(await page.evaluate(volume), [Number(dt), bare.length]);
    }

    await page.click("#tools [value=wall]");
    await page.drag("#plan canvas", await onScreen(page, "explorer.plan", 0.5, 14.5),
        await onScreen(page, "explorer.plan", 6.5, 14.5));
    await page.click("#tools [value=interest]");
    await page.click("#plan canvas", await onScreen(page, "explorer.plan", 12.5, 12.5));
    await page.click("#styles [name=nowait]");
    const painted = await shownTiles(page);
    assert.ok(painted.length < bare.length && !painted.some((/** @type {string} */ tile) => tile.startsWith("5,14,")));
    assert.deepEqual(await page.evaluate(live("explorer.shown.routes.map(route => [route.style, route.moves])")),
        [["simple", 17], ["interesting", 23]]);

    await page.click("#save-gap");
    const name = (await textOf(page, "gap-message")).replace("saved in liveview.db as map ", "");
    const saved = `liveview.db --map '${name}'`;
    assert.deepEqual(labelledTiles(saved), painted);
    assert.deepEqual(table(`tablecat ${saved} --table steps`),
        table(`gaplabel ${saved} --style simple,interesting --table steps`));

    await page.set("#dt", 5);
    assert.deepEqual(await shownTiles(page), []);
    assert.match(await textOf(page, "gap-message"), /the shortest walk takes 17 s/);
}

/**
 * A test with a liveview of its own, which must end cleanly.
 * @type {(use: (page: Page) => Promise<void>) => (browser: Browser) => Promise<void>}
 */
const served = use => async browser => {
    shell(`rm -f liveview.db
        printf '%s\\n' team,agent,x,y,heading hider,0,3,9.5,0 guard,0,17,9.5,180 >starts.csv
        map2poly data/warehouse.wkt --name '${MAP}' | skeletonize | segmentize | hidespots -o level.sk`);
    const server = spawn("liveview", ["level.sk", "starts=starts.csv", "--guards", "1", "--sight", "6", "--quiet"],
        { stdio: ["ignore", "pipe", "inherit"] });
    const ended = once(server, "exit");
    try {
        const [address] = await Promise.race([once(server.stdout, "data"), ended]);
        const page = await browser.open(String(address).trim(), 1100, 800);
        await page.until(live("game.frame && game.frame.time > 0.2"));
        await use(page);
        assert.deepEqual(await page.close(), []);
    } finally {
        server.kill();
    }
    assert.deepEqual(await ended, [0, null]);
};

runSuite({
    "liveview: watch, and change the strategy, the guards and their sight": served(watch),
    "liveview: play and get caught, and the game is saved": served(playAndGetCaught),
    "liveview: the explorer's tiles are gaplabel's, as the slider moves and walls are painted": served(explore),
});
