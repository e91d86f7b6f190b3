/* skulk.h from JavaScript. `make wasm` puts the engine and a level in files.js, so that the page
 * needs no server. Structs go by pointer, even those that C takes by value. */
"use strict";

const GUARDS = 0, HIDERS = 1, WALK_LAYER = 1, SIGHT_LAYER = 2;
/** @type {Record<string, string>} */
const COLOURS = { suspicious: "#c90", chasing: "#c00", searching: "#93c", returning: "#088" };

/** @param {string} name */
function embedded(name) {
    return Uint8Array.from(atob(document.body.dataset[name] ?? ""), (c) => c.charCodeAt(0));
}

async function main() {
    /* The C library imports calls for files, which the engine never makes. */
    const system = new Proxy({}, { get: () => () => 8 });
    const made = await WebAssembly.instantiate(embedded("skulk"), { wasi_snapshot_preview1: system });
    const c = /** @type {any} */ (made.instance.exports);
    c._initialize();
    const bytes = (/** @type {number} */ at) => new Uint8Array(c.memory.buffer, at);
    const words = (/** @type {number} */ at) => new Uint32Array(c.memory.buffer, at, 16);
    const doubles = (/** @type {number} */ at, count = 4) => new Float64Array(c.memory.buffer, at, count);
    const text = (/** @type {number} */ at) =>
        new TextDecoder().decode(bytes(at).subarray(0, bytes(at).indexOf(0)));
    /** @param {Uint8Array} data */
    function copy(data) {
        const at = c.malloc(data.length);
        bytes(at).set(data);
        return at;
    }

    const error = c.malloc(1024), out = c.malloc(128), stream = embedded("manor");
    const level = c.skulk_level_load(copy(stream), stream.length, 0, error);
    const settings = copy(new TextEncoder().encode("search=watchful hide=still rules=catch duration=3600\0"));
    const game = level && c.skulk_game_new(level, settings, error);
    if (!game) throw new Error(text(error));

    /** The points of the ring or zone in `out`, added to a path. */
    function outline(path = new Path2D()) {
        const points = doubles(words(out)[0], 2 * words(out)[1]);
        for (let i = 0; i < points.length; i += 2) path[i ? "lineTo" : "moveTo"](points[i], points[i + 1]);
        path.closePath();
        return path;
    }

    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    const status = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const floor = new Path2D(), walkable = new Path2D();
    for (let i = 0; c.skulk_level_ring(level, WALK_LAYER, i, out); i++) outline(walkable);
    let width = 0, height = 0;
    for (let i = 0; c.skulk_level_ring(level, SIGHT_LAYER, i, out); i++) {
        outline(floor);
        doubles(words(out)[0], 2 * words(out)[1]).forEach((value, at) => {
            if (at % 2) height = Math.max(height, value + 1);
            else width = Math.max(width, value + 1);
        });
    }
    canvas.height = (canvas.width * height) / width;
    pen.scale(canvas.width / width, canvas.width / width);
    pen.font = "1px sans-serif";
    pen.lineWidth = 0.2;

    /** @param {string} colour @param {Path2D} path */
    function fill(colour, path, alpha = 1) {
        pen.fillStyle = colour;
        pen.globalAlpha = alpha;
        pen.fill(path, "evenodd");
        pen.globalAlpha = 1;
    }

    /** Draws an agent, and gives its state.
     * @param {number} team
     * @param {number} id */
    function drawAgent(team, id) {
        c.skulk_game_percept(game, team, id, out);
        const state = text(words(out)[8]);
        const colour = team === HIDERS ? "#d55e00" : COLOURS[state] ?? "#0072b2";
        if (team === GUARDS && c.skulk_game_cone(game, team, id, out, error)) fill(colour, outline(), 0.25);
        c.skulk_game_agent(game, team, id, out);
        const disc = new Path2D();
        disc.arc(doubles(out)[0], doubles(out)[1], 0.4, 0, 7);
        fill(colour, disc);
        return state;
    }

    let before = 0, episode = 0n;
    function frame(now = 0) {
        if (c.skulk_game_over(game)) c.skulk_game_start(game, ++episode, error);
        c.skulk_game_advance(game, Math.min((now - before) / 1000, 0.25), error);
        before = now;
        fill("#3c4048", new Path2D(`M0 0H${width}V${height}H0`));
        fill("#c8c8c4", floor);
        fill("#f6f4ee", walkable);
        for (let i = 0; c.skulk_level_zone(level, i, out); i++)
            fill(doubles(out)[1] < 1 ? "#024" : "#fd0", outline(), 0.2);
        pen.strokeStyle = pen.fillStyle = "#741";
        for (let i = 0; c.skulk_level_door(level, i, out); i++) pen.stroke(new Path2D(`M${doubles(out)}`));
        for (let i = 0; c.skulk_level_stop(level, i, out); i++)
            pen.fillText(`${i + 1}`, doubles(out)[1] - 0.3, doubles(out)[2] + 0.3);
        const states = Array.from({ length: c.skulk_game_team_size(game, GUARDS) }, (_, id) => drawAgent(GUARDS, id));
        drawAgent(HIDERS, 0);
        status.value = `${c.skulk_game_time(game).toFixed(1)} s: ${states.filter(Boolean).join(", ")}`;
        requestAnimationFrame(frame);
    }
    frame();

    canvas.addEventListener("click", (event) => {
        doubles(out).set([event.offsetX, event.offsetY].map((v) => (v * width) / canvas.clientWidth));
        if (event.shiftKey) c.skulk_game_make_noise(game, out, 2);
        else c.skulk_game_send(game, HIDERS, 0, out);
    });
}

main().catch((error) => document.body.append(String(error)));
