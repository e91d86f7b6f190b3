// Draws one moment of an episode on a MapView: cones, belief and agents.
// Needs view.js, scene.js and walls.js.
/* global FONT, addMarker, addOutlines, paintPath, rampColour, coneLook */
/* exported MOMENT_LOOKS, drawCones, drawBelief, drawAgents */
"use strict";

/** The same looks as in lib/draw/moment.c. */
const MOMENT_LOOKS = {
    guard: /** @type {Look} */ ({
        name: "agents", label: "guard", kind: "marks", marker: "agent", size: 6.5,
        fill: THEME.guard, stroke: "#fff", width: 1.2,
    }),
    hider: /** @type {Look} */ ({
        name: "agents", label: "hider", kind: "marks", marker: "agent", size: 6.5,
        fill: THEME.hider, stroke: "#fff", width: 1.2,
    }),
    seen: /** @type {Look} */ ({
        name: "agents", label: "seen", kind: "marks", size: 14,
        fill: THEME.alert + "cc", stroke: THEME.ink, width: 1,
    }),
    camera: /** @type {Look} */ ({
        name: "agents", label: "camera", kind: "marks", marker: "agent", size: 4.5,
        fill: THEME.ink, stroke: "#fff", width: 1.2,
    }),
    hiderCone: /** @type {Look} */ ({
        name: "hider-cones", label: "hider's sight", kind: "patches",
        fill: THEME.hiderSight + "29", stroke: THEME.hiderSight + "d9", width: 0.7,
    }),
};

/** Past this many agents in view, they are drawn more simply. */
const CROWD = 300;

/** What all the cones of a frame may cost together. */
const RAYS_A_FRAME = 8000;

/**
 * Shades a crowd's cones by counting, for each pixel, how many cover it. That costs their outlines
 * and one pass over the pixels, where filling them one by one costs all their areas.
 */
class ConeCounter {
    constructor() {
        this.context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
        this.image = new ImageData(1, 1);
        /** How the count changes on entering each pixel from the left. */
        this.changes = new Int32Array(1);
        /** CSS pixels to one of ours. */
        this.grain = 1;
        /** All ones for each pixel that is wholly floor, since coarse outlines cut across walls. */
        this.floor = new Int32Array(1);
        this.floorKey = "";
    }

    /** @type {(view: MapView, grain: number) => void} */
    start(view, grain) {
        const width = Math.ceil(view.width / grain), height = Math.ceil(view.height / grain);
        this.grain = grain;
        if (this.floorKey === view.backgroundKey + grain)
            return;
        const { context } = this;
        this.floorKey = view.backgroundKey + grain;
        Object.assign(context.canvas, { width, height });
        this.changes = new Int32Array(width * height);
        addOutlines(context, view.walls || { x: [], y: [] },
            (x, y) => [view.screenX(x) / grain, view.screenY(y) / grain]);
        context.fill("evenodd");
        this.image = context.getImageData(0, 0, width, height);
        this.floor = this.changes.map((_, at) => this.image.data[4 * at + 3] === 255 ? -1 : 0);
    }

    /** @type {(view: MapView, outline: number[]) => void} */
    add(view, outline) {
        const { changes, grain, image: { width, height } } = this, last = outline.length - 2;
        let fromX = view.screenX(outline[last]) / grain, fromY = view.screenY(outline[last + 1]) / grain;
        for (let i = 0; i <= last; i += 2) {
            const toX = view.screenX(outline[i]) / grain, toY = view.screenY(outline[i + 1]) / grain;
            const change = toY > fromY ? -view.up : view.up, slope = (toX - fromX) / (toY - fromY);
            const end = Math.min(Math.round(Math.max(fromY, toY)), height);
            for (let row = Math.max(Math.round(Math.min(fromY, toY)), 0); row < end; row++) {
                const x = fromX + (row + 0.5 - fromY) * slope + 0.5;
                if (x < width)
                    changes[row * width + (x > 0 ? x | 0 : 0)] += change;
            }
            fromX = toX;
            fromY = toY;
        }
    }

    /** @type {(context: CanvasRenderingContext2D, colour: string) => void} */
    finish(context, colour) {
        const { changes, image, floor } = this, { width, height } = image;
        const pixels = new Int32Array(image.data.buffer);
        const channels = [1, 3, 5].map(at => parseInt(colour.slice(at, at + 2), 16));
        const shades = new Int32Array(Uint8Array.from([0, 80, 120, 150].flatMap(alpha => [...channels, alpha])).buffer);
        for (let row = 0, at = 0; row < height; row++)
            for (let column = 0, count = 0; column < width; column++, at++) {
                count += changes[at];
                pixels[at] = shades[count > 3 ? 3 : count] & floor[at];
            }
        changes.fill(0);
        this.context.putImageData(image, 0, 0);
        context.imageSmoothingEnabled = false;
        context.drawImage(this.context.canvas, 0, 0, width * this.grain, height * this.grain);
        context.imageSmoothingEnabled = true;
    }
}

const coneCounter = new ConeCounter();

/** @type {(context: CanvasRenderingContext2D, view: MapView, outline: number[]) => void} */
function addOutline(context, view, outline) {
    for (let i = 0; i <= outline.length; i += 2) {
        const at = i % outline.length;
        context[i ? "lineTo" : "moveTo"](view.screenX(outline[at]), view.screenY(outline[at + 1]));
    }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {MapView} view
 * @param {Walls} walls
 * @param {Agent[]} agents of one team
 * @param {Zones} [zones] for guards, whose cones are filled only where they would notice a hider
 */
function drawCones(context, view, walls, agents, zones) {
    const brightest = zones ? zones.brightest : 1;
    /** @param {Agent} agent */
    const radiusOf = agent => Math.min(agent.sight.range * brightest, 2 * walls.size) * view.zoom;
    const shown = agents.filter(agent => radiusOf(agent) > 1 &&
        view.holds(view.screenX(agent.x), view.screenY(agent.y), radiusOf(agent)));
    /** @type {(agent: Agent, raysToAPixel: number) => number[]} */
    const outlineOf = (agent, raysToAPixel) => walls.cone(agent,
        brightest === 1 ? agent.sight : { ...agent.sight, range: agent.sight.range * brightest },
        Math.min(RAYS_A_FRAME / shown.length, raysToAPixel * radiusOf(agent) * agent.sight.fov * Math.PI / 180));
    if (shown.length > CROWD / 3) {
        coneCounter.start(view, shown.length * radiusOf(shown[0]) > 50000 ? 3 : 2);
        for (const agent of shown)
            coneCounter.add(view, outlineOf(agent, 0.2));
        coneCounter.finish(context, zones ? THEME.guardSight : THEME.hiderSight);
        return;
    }
    context.beginPath();
    for (const agent of shown) {
        const outline = outlineOf(agent, 2), look = zones ? coneLook(agent) : MOMENT_LOOKS.hiderCone;
        const pieces = zones && zones.noticed(agent, agent.sight.range, outline);
        addOutline(context, view, outline);
        paintPath(context, pieces ? { ...look, fill: undefined } : look);
        for (const piece of pieces || [])
            addOutline(context, view, piece);
        paintPath(context, { fill: look.fill });
    }
    if (walls.rough)
        view.coverWalls(context);
    walls.rough = false;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {MapView} view
 * @param {Lines} segments
 * @param {Numbers} values from 0 to 1, one for each segment
 */
function drawBelief(context, view, segments, values) {
    const shades = 24, { x, y } = segments;
    /**
     * The segments in view, by shade; 0 is for no belief.
     * @type {number[][]}
     */
    const byShade = Array.from({ length: shades + 1 }, () => []);
    let shown = 1;
    for (let i = 0; i < values.length; i++) {
        const length = (Math.abs(x[2 * i + 1] - x[2 * i]) + Math.abs(y[2 * i + 1] - y[2 * i])) * view.zoom;
        if (view.holds(view.screenX(x[2 * i]), view.screenY(y[2 * i]), length + 4)) {
            byShade[values[i] < 0.005 ? 0 : Math.ceil(Math.min(values[i], 1) * shades)].push(i);
            shown++;
        }
    }
    // A stroke of under a pixel is drawn by a much faster method, which large maps need.
    const weight = shown > 5000 ? 0.27 : Math.min(Math.sqrt(view.width * view.height / shown) / 24, 1);
    context.beginPath();
    byShade.forEach((members, shade) => {
        for (const i of members) {
            context.moveTo(view.screenX(x[2 * i]), view.screenY(y[2 * i]));
            context.lineTo(view.screenX(x[2 * i + 1]), view.screenY(y[2 * i + 1]));
        }
        paintPath(context, shade === 0 ? { stroke: THEME.wall, width: Math.max(weight, 0.5) } :
            { stroke: rampColour(THEME.ramps.belief, (shade - 0.5) / shades), width: 3.6 * weight });
    });
}

/**
 * Squares on whole pixels, which are the cheapest thing to draw.
 * @type {(context: CanvasRenderingContext2D, view: MapView, agents: Agent[], side: number) => void}
 */
function drawSpecks(context, view, agents, side) {
    let colour = "";
    for (const { team, x, y } of agents) {
        if (colour !== THEME[team])
            context.fillStyle = colour = THEME[team];
        context.fillRect(Math.round(view.screenX(x) - side / 2), Math.round(view.screenY(y) - side / 2), side, side);
    }
}

/** @type {(context: CanvasRenderingContext2D, view: MapView, agents: Agent[]) => void} */
function drawAgents(context, view, agents) {
    const shown = agents.filter(agent => view.holds(view.screenX(agent.x), view.screenY(agent.y), 20));
    const room = Math.sqrt(view.width * view.height / (shown.length + 1));
    const radius = Math.min(Math.max(room / 12, 1.5), MOMENT_LOOKS.guard.size || 1);
    context.beginPath();
    for (const agent of shown) {
        if (agent.seen && agent.team === "hider") {
            addMarker(context, "dot", view.screenX(agent.x), view.screenY(agent.y), 2.2 * radius);
            paintPath(context, MOMENT_LOOKS.seen);
        }
    }
    if (shown.length > CROWD) {
        drawSpecks(context, view, shown, Math.round(2 * radius));
        return;
    }
    for (const agent of shown) {
        const x = view.screenX(agent.x), y = view.screenY(agent.y);
        const look = MOMENT_LOOKS[agent.camera ? "camera" : agent.team];
        addMarker(context, "agent", x, y, Math.min(radius, look.size || 1), view.up * agent.heading * Math.PI / 180);
        paintPath(context, look);
        if (radius > 6 && !agent.camera && agent.id < 100) {
            context.font = `bold ${agent.id < 10 ? 9 : 8}px ${FONT}`;
            context.textAlign = "center";
            context.fillStyle = "#fff";
            context.fillText(String(agent.id), x, y + 0.5);
        }
    }
}
