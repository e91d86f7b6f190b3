// The replay and the gaps' page, as visualize writes them.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { runSuite, shell, table } = require("./suite.js");

/** @typedef {import("./page.js").Browser} Browser */
/** @typedef {import("./page.js").Page} Page */
/** @typedef {{team: string, id: number, x: number, y: number, heading: number, seen: boolean}} Agent */

const LEVEL = "map2poly data/dockyard.wkt | skeletonize | segmentize | hidespots";
const MARKUP = "</script><b>&amp;'<img src=x onerror=alert(1)>";

/**
 * Opens a page and names its application `app`.
 * @type {(browser: Browser, file: string, ready?: string) => Promise<Page>}
 */
async function openApp(browser, file, ready = "replayReady") {
    const page = await browser.open(file, 900, 600);
    await page.evaluate(`${ready}.then(app => { window.app = app; })`);
    return page;
}

/** @param {Browser} browser */
function openChase(browser) {
    if (!fs.existsSync("chase.html"))
        shell(`${LEVEL} | simulate --episodes 1 --duration 40 --trace -o chase.sk; visualize chase.sk -o chase.html`);
    return openApp(browser, "chase.html");
}

/** @type {(actual: number, expected: number | string, tolerance: number) => void} */
function assertNear(actual, expected, tolerance) {
    assert.ok(Math.abs(actual - Number(expected)) <= tolerance, `${actual} is not ${expected}`);
}

/** @type {(agents: Agent[], rows: Record<string, string>[], tolerance: number) => void} */
function assertAgents(agents, rows, tolerance) {
    assert.deepEqual(agents.map(({ team, id, seen }) => [team, id, seen]),
        rows.map(row => [row.team, Number(row.agent), row.seen === "1"]));
    rows.forEach((row, i) => {
        assertNear(agents[i].x, row.x, tolerance);
        assertNear(agents[i].y, row.y, tolerance);
        assertNear((agents[i].heading - Number(row.heading) + 540) % 360, 180, 0.1);
    });
}

/**
 * The colour of a canvas's pixel, as #rrggbb. `place` is an expression for [x, y].
 * @type {(page: Page, canvas: string, place: string) => Promise<string>}
 */
function pixel(page, canvas, place) {
    return page.evaluate(`"#" + [...${canvas}.getContext("2d").getImageData(...${place}, 1, 1).data.slice(0, 3)]
        .map(byte => byte.toString(16).padStart(2, "0")).join("")`);
}

/** @type {(page: Page, colour: string) => Promise<number>} */
function countPixels(page, colour) {
    return page.evaluate(`{
        const { canvas, context } = app.view, { buffer } = context.getImageData(0, 0, canvas.width, canvas.height).data;
        const wanted = parseInt(${colour}.slice(1) + "ff", 16), bytes = new DataView(buffer);
        new Uint32Array(buffer).filter((_, i) => bytes.getUint32(4 * i) === wanted).length;
    }`);
}

/** @type {(outline: number[]) => number} */
function areaOf(outline) {
    let twice = 0;
    for (let i = 0; i < outline.length; i += 2)
        twice += outline[i] * outline[(i + 3) % outline.length] - outline[i + 1] * outline[(i + 2) % outline.length];
    return twice / 2;
}

runSuite({
    async "scrubbing a replay draws the agents where the trace has them"(browser) {
        const page = await openChase(browser), trace = table("tablecat chase.sk --table trace");
        for (const time of [12.34, 39.98, 0, 25.5]) {
            await page.set("#time", time);
            const rows = trace.filter(row => Math.abs(Number(row.t) - time) < 1e-9);
            assertAgents(await page.evaluate("app.agents"), rows, 0.001);
            // The hider is drawn last, and its point is clear of its number.
            const { x, y, heading } = rows[3], angle = Number(heading) * Math.PI / 180;
            const point = `[app.view.screenX(${x}) + ${6 * Math.cos(angle)},
                app.view.screenY(${y}) - ${6 * Math.sin(angle)}]`;
            assert.equal(await pixel(page, "app.view.canvas", point), await page.evaluate("THEME.hider"));
        }
        const everyTick = "Array.from(app.playback.data.times).flatMap(time => app.playback.agentsAt(time))";
        assertAgents(await page.evaluate(everyTick), trace, 0.001);
    },

    async "a replay's belief is the table's, forwards and backwards"(browser) {
        const page = await openChase(browser), changes = table("tablecat chase.sk --table beliefs");
        let believed = 0;
        for (const time of [30, 7.7, 39, 15, 0]) {
            /** @type {number[]} */
            const shown = await page.evaluate(`Array.from(app.playback.beliefAt(${time}))`);
            const expected = shown.map(() => 0);
            for (const { segment, value } of changes.filter(row => Number(row.t) <= time))
                expected[Number(segment)] = Number(value);
            assert.deepEqual(shown, expected);
            believed += shown.filter(value => value > 0).length;
        }
        assert.ok(believed > 20);
    },

    async "a replay's cones are the polygons that isovist finds"(browser) {
        const page = await openChase(browser), [{ sight }] = table("tablecat chase.sk --table cones");
        const guards = table("tablecat chase.sk --table trace")
            .filter((row, i) => row.team === "guard" && i % 13 === 0);
        fs.writeFileSync("eyes.csv", ["x,y,heading", ...guards.map(row => [row.x, row.y, row.heading])].join("\n"));
        const areas = table(`isovist chase.sk points=eyes.csv --sight ${sight} --fov 90 --table isovists`);
        /** @type {number[][]} */
        const cones = await page.evaluate(`${JSON.stringify(guards)}.map(({ agent, t }) => app.walls.cone(
            app.playback.find("guard", agent, Number(t)), app.playback.data.sight.guard, 2000))`);
        const compared = areas.filter(row => row.area).map(row => areaOf(cones[Number(row.point)]) - Number(row.area));
        assert.ok(compared.length > 300);
        // Within rounding of a corner, which side of it an eye stands on is anyone's guess.
        const wrong = compared.filter(difference => Math.abs(difference) > 0.25);
        assert.ok(wrong.length <= compared.length / 100, `areas differ by ${wrong}`);
    },

    async "a replay plays, pauses, steps, changes speed and stops at the end"(browser) {
        const page = await openChase(browser);
        await page.click("#play");
        await page.until("app.clock.time > 0.1");
        await page.click("#play");
        const paused = await page.evaluate("app.clock.time");
        await page.frame();
        assert.equal(await page.evaluate("app.clock.time"), paused);
        await page.click("#time", [0.5, 0.5]);
        assertNear(await page.evaluate("app.clock.time"), 20, 0.2);
        await page.set("#time", 10);
        await page.key("ArrowRight");
        assertNear(await page.evaluate("app.clock.time"), 10.02, 1e-9);
        await page.set("#speed", 64);
        await page.key(" ");
        await page.until("!app.clock.playing");
        assert.equal(await page.evaluate("document.querySelector('#clock').textContent"), "39.98 / 39.98 s");
    },

    async "a replay's keys work after any click, and a control reached by Tab keeps its own"(browser) {
        const page = await openChase(browser), state = "[app.clock.time, app.clock.playing, app.view.closeness]";
        await page.click("input[name=walls]");
        await page.key("ArrowRight");
        await page.click("button[title='Zoom in']");
        await page.key("ArrowRight");
        await page.set("#speed", 0.1);
        await page.key("ArrowRight");
        await page.click("#forward");
        await page.click("#forward");
        await page.click("#back");
        assert.deepEqual(await page.evaluate(state), [4 * await page.evaluate("app.clock.step"), false, 1.5]);
        for (const [control, playing] of [["input[name=walls]", true], ["button[title='Zoom in']", false]]) {
            await page.click(String(control));
            await page.key(" ");
            assert.equal(await page.evaluate("app.clock.playing"), playing);
        }
        const ticked = "[...document.querySelectorAll('#layers input:not(:checked)')].length";
        const before = await page.evaluate(ticked);
        await page.click("input[value=guard]");
        await page.key("Tab");
        await page.key(" ");
        assert.equal(await page.evaluate(ticked), before + 2);
        assert.deepEqual((await page.evaluate(state)).slice(1), [false, 2.25]);
        assert.equal(await page.evaluate("app.clock.speed.value"), "0.1");
    },

    async "a replay follows #t=, and switches each team by itself"(browser) {
        shell(`${LEVEL} | simulate --episodes 1 --duration 9 --trace | visualize --time 5 -o at.html`);
        const page = await openApp(browser, "at.html#t=0");
        assert.equal(await page.evaluate("app.clock.time"), 0);
        await page.evaluate("location.hash = 't=7'");
        await page.until("app.clock.time === 7");
        await page.click("input[value=hider]");
        assert.ok(await countPixels(page, "THEME.guard") > 100);
        assert.equal(await countPixels(page, "THEME.hider"), 0);
    },

    async "a replay draws every catch, and no fan inside a wall"(browser) {
        shell(`echo 'POLYGON((0 0,40 0,40 30,0 30,0 0),(18 13,22 13,22 17,18 17,18 13))' >yard.wkt
            printf '%s\\n' team,x,y,heading guard,20,8,90 >eye.csv
            map2poly yard.wkt | simulate - starts=eye.csv --rules eliminate --search random --hide still --guards 1 \\
                --hiders 700 --sight 60 --fov 360 --rays 9 --episodes 1 --duration 1 --trace -o crowd.sk
            visualize crowd.sk -o crowd.html`);
        const page = await openApp(browser, "crowd.html");
        const caught = table("tablecat crowd.sk --table events").filter(row => row.kind === "eliminated");
        assert.ok(caught.length > 300);
        assert.equal(await pixel(page, "app.view.canvas", "[app.view.screenX(20), app.view.screenY(15)]"),
            await page.evaluate("THEME.wall"));
        assert.equal(await page.evaluate(`{
            let crosses = 0;
            const plain = addMarker;
            addMarker = (...given) => { crosses += given[1] === "cross"; plain(...given); };
            app.clock.seek(1);
            app.view.redrawBackground();
            app.view.drawNow();
            crosses;
        }`), caught.length);
    },

    async "a crowd's cones cover the floor, and no wall"(browser) {
        shell(`echo 'POLYGON((0 0,40 0,40 30,0 30,0 0),(18 13,22 13,22 17,18 17,18 13))' | map2poly - --name yard |
            simulate --search random --guards 400 --hiders 0 --sight 30 --fov 360 --rays 7 --episodes 1 \\
                --duration 0.04 --trace | visualize --without agents -o throng.html`);
        const page = await openApp(browser, "throng.html"), wall = await page.evaluate("THEME.wall");
        /** @type {(x: number, y: number) => Promise<string>} */
        const at = (x, y) => pixel(page, "app.view.canvas", `[app.view.screenX(${x}), app.view.screenY(${y})]`);
        assert.deepEqual([await at(18.3, 13.3), await at(21.7, 16.7)], [wall, wall]);
        assert.notEqual(await at(17, 12), "#ffffff");
    },

    async "a replay of a stealth level has each guard's own cone, its state and the doors"(browser) {
        shell(`map2poly data/manor.tmx --preset stealth --radius 0.3 | skeletonize | segmentize | hidespots |
            simulate --search watchful --hide stroll --episodes 1 --duration 40 --trace -o manor.sk
            visualize manor.sk -o manor.html`);
        const page = await openApp(browser, "manor.html");
        const change = table("tablecat manor.sk --table events").filter(row => row.kind === "state").slice(-1)[0];
        await page.set("#time", change.t);
        /** @type {(Agent & {name: string, state: string, sight: {range: number}})[]} */
        const guards = await page.evaluate("app.agents.filter(agent => agent.team === 'guard')");
        /** @param {string} name */
        const ofGuards = name => table(`tablecat manor.sk --table ${name}`).filter(row => row.team === "guard");
        assert.deepEqual(guards.map(guard => guard.name), ofGuards("bodies").map(row => row.name));
        assert.deepEqual(guards.map(guard => guard.sight.range), ofGuards("own_cones").map(row => Number(row.sight)));
        assert.equal(guards[Number(change.agent)].state, change.text);

        const opening = table("tablecat manor.sk --table overlays")
            .filter(row => row.overlay === "open" && row.value === "1" && Number(row.t) > 0)[0];
        const reach = `(([x1, y1, x2, y2]) => {
            const length = Math.hypot(x2 - x1, y2 - y1), dx = (y1 - y2) / length, dy = (x2 - x1) / length;
            return app.walls.cast((x1 + x2) / 2 - dx / 2, (y1 + y2) / 2 - dy / 2, dx, dy, 1);
        })(app.playback.data.doors[${opening.item}].line)`;
        for (const [early, expected] of [[0.01, 0.5], [0, 1]]) {
            await page.set("#time", Number(opening.t) - early);
            assertNear(await page.evaluate(reach), expected, 1e-9);
        }
    },

    async "a replay pans and pinches by touch"(browser) {
        const page = await openChase(browser);
        const [left, width] = await page.evaluate("[app.view.screenX(0), app.view.width]");
        await page.touch("#map canvas", [[[0.5, 0.5], [0.7, 0.5]]]);
        assertNear(await page.evaluate("app.view.screenX(0)"), left + 0.2 * width, 1.5);
        await page.touch("#map canvas", [[[0.4, 0.5], [0.3, 0.5]], [[0.6, 0.5], [0.7, 0.5]]]);
        assertNear(await page.evaluate("app.view.closeness"), 2, 0.05);
        await page.touch("#forward");
        await page.until("app.clock.time > 0");
    },

    async "a replay marks sightings on its timeline, leaps to them, and shows barks"(browser) {
        const page = await openChase(browser), events = table("tablecat chase.sk --table events");
        const sighting = events.filter(row => row.kind === "sighted" && Number(row.t) > 0)[0];
        await page.click("#later");
        assertNear(await page.evaluate("app.clock.time"), sighting.t, 1e-6);
        const mark = `[Math.floor((app.clock.marks.width - 1) * ${sighting.t} / 39.98), 20]`;
        assert.equal(await pixel(page, "app.clock.marks", mark), await page.evaluate("THEME.guard"));

        const bark = events.filter(row => row.kind === "bark").slice(-1)[0];
        await page.evaluate("window.written = []; app.view.context.fillText = text => written.push(text); 0");
        await page.set("#time", bark.t);
        assert.ok((await page.evaluate("written")).includes(bark.text));
        await page.click("input[name=barks]");
        assert.ok(!(await page.evaluate("written = []; app.view.drawNow(); written")).includes(bark.text));
    },

    async "a replay zooms, pans and switches layers"(browser) {
        const page = await openChase(browser), zoom = await page.evaluate("app.view.zoom");
        const corner = () => pixel(page, "app.view.canvas", "[2, 2]");
        assert.equal(await corner(), await page.evaluate("THEME.wall"));
        await page.click("input[name=walls]");
        assert.equal(await corner(), "#ffffff");
        await page.click("button[title='Zoom in']");
        assertNear(await page.evaluate("app.view.zoom"), 1.5 * zoom, 1e-9);
        const [before, width] = await page.evaluate("[app.view.screenX(0), app.view.width]");
        await page.drag("#map canvas", [0.5, 0.5], [0.7, 0.5]);
        assertNear(await page.evaluate("app.view.screenX(0)"), before + 0.2 * width, 1.5);
    },

    async "a replay drops hiders as they are caught, and shows messages"(browser) {
        shell(`${LEVEL} | coverpoints | simulate --rules eliminate --search commander --hide still --hiders 6 \
            --episodes 1 --duration 30 --trace -o hunt.sk; visualize hunt.sk --time 20 -o hunt.html`);
        const page = await openApp(browser, "hunt.html");
        const rows = table("tablecat hunt.sk --table trace").filter(row => row.t === "20");
        assert.ok(rows.length < 9);
        assertAgents(await page.evaluate("app.agents"), rows, 0.001);
        const message = table("tablecat hunt.sk --table messages").slice(-1)[0];
        await page.set("#time", message.t);
        assert.match(await page.evaluate("document.querySelector('#events').textContent"),
            new RegExp(`guard ${message.sender} to .*${message.text}`));
    },

    async "a gap's volume has its windows, turns, and walks its routes"(browser) {
        shell(`map2poly data/dockyard.wkt | gaplabel --from 11,14 --to 22,18 --dt 23 --style simple,nowait -o gap.sk
            visualize gap.sk -o gap.html`);
        const page = await openApp(browser, "gap.html", "gapsReady");
        assert.deepEqual(await page.evaluate(`(({ x, y, t1, t2 }) => Array.from(x, (_, i) =>
            [x[i] - 0.5, y[i] - 0.5, t1[i], t2[i]].join()))(app.gap.volume.columns)`),
        table("tablecat gap.sk --table windows").map(({ col, row, t1, t2 }) => [col, row, t1, t2].join()));

        await page.set("#time", 9);
        const step = table("tablecat gap.sk --table steps").filter(row => row.route === "1" && row.t === "9")[0];
        const walker = "routeAt(app.gap.volume.routes[1], 9)";
        assert.deepEqual(await page.evaluate(`${walker}.map(Math.floor)`), [Number(step.col), Number(step.row)]);
        const place = `app.solid.projection(app.gap.volume)(...${walker}, 9).slice(0, 2)`;
        const colour = await page.evaluate("app.gap.volume.routes[1].colour"), before = await page.evaluate(place);
        assert.equal(await pixel(page, "app.solid.canvas", place), colour);
        await page.drag("#volume canvas", [0.3, 0.5], [0.8, 0.6]);
        assert.notDeepEqual(await page.evaluate(place), before);
        assert.equal(await pixel(page, "app.solid.canvas", place), colour);
        await page.click("input[value=simple]");
        assert.deepEqual(await page.evaluate(`[app.solid.volume.routes.map(route => route.style),
            app.layers().filter(layer => layer.name === "routes" && layer.x.length).map(layer => layer.label)]`),
        [["nowait"], ["nowait"]]);
    },

    async "a page says that it has only the first gaps"(browser) {
        shell(`(echo t,x,y; for t in $(seq 0 19); do echo $((t * 9)),11.5,14.5; echo $((t * 9 + 1)),,; done) >log.csv
            map2poly data/dockyard.wkt | gaplabel - tracks=log.csv | visualize -o many.html`);
        const page = await openApp(browser, "many.html", "gapsReady");
        assert.match(await page.evaluate("document.body.innerText"), /the first 12 of 19 gaps/);
    },

    async "names and labels that look like markup stay text in every page"(browser) {
        process.env.MARKUP = MARKUP;
        shell(`map2poly data/museum.wkt --name "$MARKUP" -o named.sk
            skeletonize named.sk | segmentize | hidespots |
                simulate --label "$MARKUP" --episodes 1 --duration 1 --trace -o played.sk
            visualize played.sk -o replay.html
            visualize played.sk --chart alert_pct --title "$MARKUP" -o chart.html
            visualize named.sk -o map.html
            map2poly data/dockyard.wkt --name "$MARKUP" | gaplabel --from 11,14 --to 11,16 --dt 4 |
                visualize -o volume.html`);
        for (const file of ["replay.html", "chart.html", "map.html", "volume.html"]) {
            const page = await browser.open(file, 600, 400);
            await page.until((/** @type {string} */ text) => document.body.innerText.includes(text), MARKUP);
            assert.equal(await page.evaluate("document.title"), MARKUP);
            assert.equal(await page.evaluate("document.querySelectorAll('b, img').length"), 0);
        }
    },

    async "the harness notices errors and requests"(browser) {
        fs.writeFileSync("faulty.html", "<img src=missing.png><script>console.error('told'); thrown();</script>");
        const problems = (await (await browser.open("faulty.html")).close()).join();
        const requests = process.env.SKULK_BROWSER === "firefox" ? [] : [/a request for .*missing\.png/];
        for (const expected of [...requests, /told/, /thrown is not defined/])
            assert.match(problems, expected);
    },
});
