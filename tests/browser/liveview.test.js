// liveview's page, used as a person would: on the warehouse, with one guard that faces the hider
// from 14 units to its right.
"use strict";

const assert = require("node:assert/strict");
const { runSuite, serve, shell, table } = require("./suite.js");

/** @typedef {import("./page.js").Browser} Browser */
/** @typedef {import("./page.js").Page} Page */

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
    return page.until(`(document.getElementById("${id}") || {}).textContent`);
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
    assert.equal(await textOf(page, "game-map"), MAP + "plain");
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
    assert.equal(await textOf(page, "banner"), "You were caught. The guard wins");
    assert.equal((await marks(page, "caught")).length, 1);
    assert.ok(await page.evaluate("document.querySelector('#run').disabled"));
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

/** @param {Page} page */
async function moveRight(page) {
    const before = await page.evaluate(live("game.frame.time"));
    await page.key("d", ["keyDown"]);
    await page.until(live(`game.frame.time > ${before}`));
    await page.key("d", ["keyUp"]);
}

/** @param {Page} page */
async function keysAfterClicks(page) {
    const state = live("[game.running, game.started.game, game.ownEyes, game.pace, game.fields[3].value]");
    await change(page, "#role", "hider");
    for (const control of ["#own-eyes", "#restart", "#next", "#pace", "[name=guards]"]) {
        await (control === "#pace" ? page.set(control, 0.25) : control.startsWith("#") ? page.click(control) :
            page.enter(control, "2"));
        await page.evaluate(live("game.queue"));
        const [, ...before] = await page.evaluate(state);
        await page.key("ArrowUp");
        await page.key("ArrowDown");
        await page.key(" ");
        assert.deepEqual(await page.evaluate(state), [false, ...before], control);
        await page.key("w");
        assert.deepEqual(await page.evaluate(state), [true, ...before], control);
        await page.key(" ");
    }
    assert.deepEqual((await page.evaluate(state)).slice(2), [true, 0.25, "2"]);
}

/** @param {Page} page */
async function keepTheGame(page) {
    const state = live("game.frame && [game.started.game, game.frame.time, game.role.value, game.fields[0].value]");
    await change(page, "[name=search]", "diffuse");
    await change(page, "#role", "hider");
    await moveRight(page);
    await page.key(" ");
    await page.evaluate(live("game.queue"));
    const before = await page.evaluate(state), address = await page.evaluate("location.href");
    assert.match(address, /#.*search=diffuse/);

    await page.enter("[name=fov]", "0");
    assert.equal(await textOf(page, "refusal"), "Cone is 0, but must be above 0 and at most 360");
    assert.deepEqual(await page.evaluate(state), before);

    const second = await page.browser.open(address, 800, 600);
    assert.deepEqual((await second.until(state)).slice(1), [0, "hider", "diffuse"]);
    assert.deepEqual(await second.close(), []);
    await page.reload();
    assert.deepEqual(await page.until(state), before);
    assert.equal(await textOf(page, "banner"), "Paused");

    await page.click("#restart");
    await page.until(live("game.frame && game.frame.time === 0"));
    await page.click("#game-message button");
    await page.until(live(`game.frame && game.started.game === ${before[0]}`));
    assert.deepEqual(await page.evaluate(state), before);
}

/** @param {Page} page */
async function keepThePainting(page) {
    const state = live("!explorer.busy && explorer.shown && [explorer.request(), explorer.shown.tiles]");
    const walls = async () => (await page.until(state))[0].walls.length;
    await page.click("#game .to-gaps");
    await page.until(state);
    await page.click("#tools [value=wall]");
    for (const y of [14.5, 1.5])
        await page.drag("#plan canvas", await onScreen(page, "explorer.plan", 0.5, y),
            await onScreen(page, "explorer.plan", 3.5, y));
    await page.shortcut("z");
    assert.equal(await walls(), 4);
    page.answers.push(false, true);
    await page.click("#unpaint");
    assert.equal(await walls(), 4);
    await page.click("#unpaint");
    assert.equal(await walls(), 0);
    await page.click("#undo");
    await page.set("#dt", 31);
    const painted = await page.until(state);
    await page.set("#gap-map", "plain");
    await page.until(live("explorer.level.map === 1"));
    assert.equal(await walls(), 0);
    await page.set("#gap-map", MAP);
    await page.until(live("explorer.level.map === 0"));
    await page.reload();
    assert.deepEqual(await page.until(state), painted);
}

/** @param {Page} page */
async function playByTouch(page) {
    const hider = live(`game.frame.scene.layers.filter(layer => layer.label === "hider")
        .map(({ x, values = [0] }) => [x[0], values[0]])[0]`);
    await change(page, "#role", "hider");
    const behind = await onScreen(page, "game.view", 3, 15), ahead = await onScreen(page, "game.view", 5, 9.5);
    await page.touch("#field canvas", [[behind, behind]], 600);
    await page.until(`${hider}.then(([x, heading]) => Math.abs(x - 3) < 0.01 && heading > 80)`);
    await page.touch("#field canvas", [[ahead, ahead]]);
    await page.until(`${hider}.then(([x]) => x > 4.5)`);
    await page.set("[name=sight]", "far");
    await textOf(page, "refusal");
    assert.ok(await page.evaluate(() => ["#refusal", "#game-message", "[name=sight]"].every(selector => {
        const box = /** @type {Element} */ (document.querySelector(selector)).getBoundingClientRect();
        return box.top >= 0 && box.bottom <= innerHeight + 1 && box.right <= innerWidth;
    })), "the error is in sight");
}

/**
 * A test with a liveview of its own.
 * @type {(use: (page: Page) => Promise<void>, width?: number) => (browser: Browser) => Promise<void>}
 */
const served = (use, width = 1000) => async browser => {
    shell(`rm -f liveview.db
        printf '%s\\n' map,team,x,y,heading '${MAP},hider,3,9.5,0' '${MAP},guard,17,9.5,180' \\
            plain,hider,11,14,0 >starts.csv
        [ -e level.sk ] ||
            map2poly data/warehouse.wkt --name '${MAP}' | skeletonize | segmentize | hidespots -o level.sk
        map2poly data/dockyard.wkt --name plain -o plain.sk`);
    await serve("level.sk plain.sk starts=starts.csv --guards 1 --sight 6", async address => {
        const page = await browser.open(address, width, 760);
        await page.until(live("game.frame && game.frame.time > 0"));
        await use(page);
        assert.deepEqual(await page.close(), []);
    });
};

runSuite({
    "liveview: watch, and change the strategy, the guards and their sight": served(watch),
    "liveview: play and get caught, and the game is saved": served(playAndGetCaught),
    "liveview: keys steer and pause, whichever control was used last": served(keysAfterClicks),
    "liveview: a game outlasts a bad value, a second tab, a reload and Restart": served(keepTheGame),
    "liveview: on a phone, fingers walk and look, and an error is in sight": served(playByTouch, 380),
    "liveview: the explorer's tiles are gaplabel's, as the slider moves and walls are painted": served(explore),
    "liveview: a painting can be undone, and outlasts another map and a reload": served(keepThePainting),

    async "liveview: a study leads through practice, games and ratings, and names no strategy"(browser) {
        shell(`map2poly data/warehouse.wkt -o bare.sk
            printf '%s\\n' search,duration propagate,1 cheat,1 >study.csv`);
        await serve("bare.sk --study study.csv --save study.db", async address => {
            const page = await browser.open(address, 900, 600);
            /** @param {string} selector */
            const shown = selector => page.until(`document.querySelector("${selector}").offsetParent !== null`);
            await shown("#code");
            await page.enter("#code", "p7");
            await shown("#go");
            assert.match(await page.evaluate("document.body.innerText"), /Practice[^]*arrow keys/);
            await page.key("Enter");
            await page.click("#end-practice");
            for (const round of [1, 2]) {
                await page.until(`document.querySelector("#ready-title").innerText === "Game ${round} of 2"`);
                await page.click("#go");
                await page.until("studyReady.then(study => study.frame && !study.frame.ended)");
                await page.key("ArrowLeft");
                await shown("#scale");
                if (round === 1)
                    await page.reload();
                await shown("#scale");
                await page.click(`#scale [value='${3 * round}']`);
                await page.click("#rate button");
            }
            await shown("#another");
            assert.doesNotMatch(await page.evaluate("loadData().then(JSON.stringify)"), /propagate|cheat/);
            assert.deepEqual(await page.close(), []);
        });
        const rows = table("summarize study.db --compare search=propagate --measures rating");
        assert.deepEqual(rows.filter(row => row.search === "cheat").map(row => [row.pairs, row.rating_diff]),
            [["1", "3"]]);
    },
});
