// The replay of one episode. Scripts can drive it: `(await replayReady).clock.seek(12)`.
/* global byId, make, counted, loadData, showProblem, countUpTo, MapView, drawLayer, addMarker, paintPath, Walls,
   MOMENT_LOOKS, drawCones, drawBelief, drawAgents, drawNote, LayerSwitches, Clock, Playback, Zones,
   MIND_LOOKS, overlayLook, coneLook, lineLayer, markLayer */
/* exported replayReady */
"use strict";

/**
 * @typedef {object} ReplayData as lib/draw/replay.c writes it
 * @property {Scene} scene
 * @property {{x: Numbers, y: Numbers, counts: Numbers}} walls
 * @property {PlaybackData} playback
 * @property {string[]} hidden the layers that start switched off
 * @property {string} note
 * @property {number} time where it opens
 */

const TRAIL_SECONDS = 4;
const NOISE_SECONDS = 1;

/** @type {Record<string, Look>} */
const REPLAY_LOOKS = {
    trail: {
        name: "traces", label: `the last ${TRAIL_SECONDS} s`, kind: "lines",
        stroke: THEME.guard + "80", width: 1.5,
    },
    sighted: {
        name: "sightings", label: "sighting", kind: "marks",
        size: 3.2, fill: THEME.alert, stroke: THEME.ink, width: 0.8,
    },
    eliminated: { name: "caught", label: "caught", kind: "marks", marker: "cross", size: 4, fill: THEME.ink },
    reached: {
        name: "stops", label: "stop done", kind: "marks",
        marker: "star", size: 6, fill: THEME.message, stroke: THEME.ink, width: 1,
    },
    bark: { name: "barks", label: "bark", kind: "patches", fill: "#fffffff0", stroke: THEME.faint },
    message: { name: "messages", label: "message", kind: "lines", stroke: THEME.message, width: 1.2, dash: 3 },
};

/** @type {(playback: Playback, remark: Remark) => string} */
function describeRemark(playback, { kind, team, agent, target, text }) {
    const hider = playback.nameOf("hider", target);
    return playback.nameOf(team, agent) + {
        sighted: ` sees ${hider}`,
        lost: ` loses ${hider}`,
        eliminated: ` catches ${hider}`,
        heard: ` hears ${target < 0 ? "a noise" : hider}`,
        reached: ` has done ${text || `stop ${target + 1}`}`,
        state: ` is ${text}`,
        bark: `: “${text}”`,
        message: ` to ${target < 0 ? "all" : target}: ${text}`,
    }[kind];
}

class Replay {
    /** @param {ReplayData} data */
    constructor(data) {
        const { scene } = data, { times, remarks } = data.playback;
        this.playback = new Playback(data.playback);
        this.walls = new Walls(data.walls);
        this.zones = new Zones(data.playback.zones, data.playback.close);
        /**
         * Those in the frame last drawn.
         * @type {Agent[]}
         */
        this.agents = [];
        this.nextListing = 0;
        this.sightings = remarks.filter(({ kind }) => ["sighted", "eliminated", "reached"].includes(kind));
        this.decimals = Math.min(Math.max(4 - Math.ceil(Math.log10(this.walls.size)), 0), 12);
        byId("title", HTMLElement).textContent = scene.title;
        byId("subtitle", HTMLElement).textContent = scene.subtitle;
        byId("note", HTMLElement).textContent = data.note;

        this.view = new MapView(byId("map", HTMLElement));
        this.switches = new LayerSwitches(byId("layers", HTMLElement), () => this.view.redrawBackground());
        this.switches.hidden = new Set(data.hidden);
        this.switches.list([...this.movingLooks(), ...scene.layers]);
        this.view.onBackground = context => scene.layers.filter(layer => this.switches.isOn(layer))
            .forEach(layer => drawLayer(context, this.view, layer));
        this.view.middleKey = () => [this.sightingsBy(this.clock.time),
            ...this.overlaysOn("cell", "segment", "point").map(overlay => overlay.frameAt(this.clock.time))].join();
        this.view.onMiddle = context => {
            this.drawOverlays(context, this.clock.time);
            this.drawSightings(context, this.clock.time);
        };
        this.view.onDraw = context => this.drawMoment(context, this.clock.time);
        this.view.walls = data.walls;
        this.view.show(scene.view, scene.yDown);

        this.clock = new Clock(byId("controls", HTMLElement), () => this.view.redraw());
        this.clock.step = (times[times.length - 1] - times[0]) / (times.length - 1) || 1;
        this.clock.span(times[0], times[times.length - 1]);
        const seekAddress = () => {
            const time = parseFloat(new URLSearchParams(location.hash.slice(1)).get("t") || "");
            this.clock.seek(isNaN(time) ? data.time : time);
        };
        addEventListener("hashchange", seekAddress);
        seekAddress();
        new ResizeObserver(() => this.drawTimeline()).observe(this.clock.marks);
        byId("earlier", HTMLElement).onclick = () => this.leap(-1);
        byId("later", HTMLElement).onclick = () => this.leap(1);
        this.view.drawNow();
    }

    /** The looks of what this episode has. */
    movingLooks() {
        const { sight, overlays, doors, remarks, tracks } = this.playback.data;
        const kinds = new Set(remarks.map(remark => String(remark.kind)));
        const hiders = tracks.some(track => track.team === "hider");
        const states = remarks.filter(({ kind, team }) => kind === "state" && team === "guard")
            .map(({ text }) => ({ state: text }));
        const guards = this.playback.agentsAt(this.playback.data.times[0])
            .filter(agent => agent.team === "guard" && agent.sight.range > 0);
        return [
            MOMENT_LOOKS.guard,
            ...tracks.some(track => track.camera) ? [MOMENT_LOOKS.camera] : [],
            ...hiders ? [MOMENT_LOOKS.hider, MOMENT_LOOKS.seen] : [],
            ...[...guards, ...states].map(coneLook),
            ...hiders && sight.hider.range > 0 ? [MOMENT_LOOKS.hiderCone] : [],
            ...overlays.filter(({ on, count }) => on !== "door" && count > 0).map(overlayLook),
            ...states.length > 0 || tracks.some(track => track.name) ? [MIND_LOOKS.names] : [],
            ...kinds.has("heard") ? [MIND_LOOKS.heard] : [],
            ...doors.length > 0 ? [MIND_LOOKS.open, MIND_LOOKS.door] : [],
            ...doors.some(door => door.locked) ? [MIND_LOOKS.locked] : [],
            ...Object.keys(REPLAY_LOOKS).filter(kind => kind === "trail" || kinds.has(kind))
                .map(kind => REPLAY_LOOKS[kind]),
        ];
    }

    /** @param {number} direction 1 for the next sighting, -1 for the one before */
    leap(direction) {
        const beyond = this.sightings.filter(({ t }) => (t - this.clock.time) * direction > 1e-5);
        this.clock.play(false);
        if (beyond.length > 0)
            this.clock.seek(beyond[direction > 0 ? 0 : beyond.length - 1].t);
    }

    /** Yellow while a hider is seen, a line at each sighting, a black one at each catch and a green one
     * at each stop. */
    drawTimeline() {
        const { marks, start, end } = this.clock;
        const context = /** @type {CanvasRenderingContext2D} */ (marks.getContext("2d"));
        const width = marks.width = Math.max(marks.clientWidth * devicePixelRatio, 1);
        const height = marks.height = Math.max(marks.clientHeight * devicePixelRatio, 1);
        /** @param {number} time */
        const place = time => Math.floor((width - devicePixelRatio) * (time - start) / (end - start));
        context.fillStyle = THEME.alert;
        for (const [from, to] of this.playback.alerts())
            context.fillRect(place(from), 0, place(to) - place(from) + 1, height);
        for (const { t, kind } of this.sightings) {
            context.fillStyle = kind === "sighted" ? THEME.guard : REPLAY_LOOKS[kind].fill || "";
            context.fillRect(place(t), kind === "sighted" ? height / 2 : 0, devicePixelRatio, height);
        }
    }

    /**
     * Those of these shapes that are switched on, in that order.
     * @param {...string} shapes
     */
    overlaysOn(...shapes) {
        return shapes.flatMap(shape => this.playback.overlays
            .filter(({ data }) => data.on === shape && this.switches.isOn(overlayLook(data))));
    }

    /** @type {(context: CanvasRenderingContext2D, layer: Layer) => void} */
    drawIfOn(context, layer) {
        if (layer.x.length > 0 && this.switches.isOn(layer))
            drawLayer(context, this.view, layer);
    }

    /** @type {(context: CanvasRenderingContext2D, time: number) => void} */
    drawOverlays(context, time) {
        for (const overlay of this.overlaysOn("cell", "segment", "point")) {
            const { data } = overlay, values = overlay.valuesAt(time);
            if (data.on === "segment") {
                drawBelief(context, this.view, data, values);
                continue;
            }
            const valued = Array.from(values, (value, i) => ({ x: data.x[i], y: data.y[i], value }));
            // The level's own marks are in the background, and must show through.
            context.globalCompositeOperation = data.on === "cell" ? "multiply" : "source-over";
            drawLayer(context, this.view,
                { ...markLayer(overlayLook(data), valued.filter(({ value }) => value > 0)), texts: undefined });
            context.globalCompositeOperation = "source-over";
            if (data.on === "cell")
                this.view.coverWalls(context);
        }
    }

    /** @type {(context: CanvasRenderingContext2D, time: number) => void} */
    drawMinds(context, time) {
        const { playback } = this;
        this.drawIfOn(context, lineLayer(MIND_LOOKS.heard, playback.remarksBefore(time, NOISE_SECONDS, 200)
            .flatMap(({ kind, team, agent, x, y }) => {
                const guard = kind === "heard" && playback.find(team, agent, time);
                return guard && x !== undefined && y !== undefined ? [[guard.x, guard.y, x, y]] : [];
            })));
        for (const overlay of this.overlaysOn("guard")) {
            const values = overlay.valuesAt(time);
            this.drawIfOn(context, markLayer(overlayLook(overlay.data), this.agents
                .filter(({ team, id }) => team === "guard" && values[id] > 0)
                .map(({ x, y, id }) => ({ x, y, value: values[id] }))));
        }
        this.drawIfOn(context, markLayer(MIND_LOOKS.names, this.agents.filter(({ name, state }) => name || state)
            .map(({ x, y, name, state }) => ({ x, y, text: [name, state].filter(Boolean).join(": ") }))));
    }

    /** @type {(context: CanvasRenderingContext2D, time: number) => void} */
    drawMoment(context, time) {
        const { playback, view, switches, walls } = this, open = playback.valuesAt("open", time);
        const doors = playback.data.doors.map(({ line, locked }, i) =>
            ({ line, look: open[i] ? MIND_LOOKS.open : locked ? MIND_LOOKS.locked : MIND_LOOKS.door }));
        this.agents = playback.agentsAt(time);
        walls.doors = doors.filter(({ look }) => look !== MIND_LOOKS.open).map(({ line }) => line);
        if (switches.isOn(MOMENT_LOOKS.hiderCone))
            drawCones(context, view, walls, this.agents.filter(({ team }) => team === "hider"));
        drawCones(context, view, walls,
            this.agents.filter(agent => agent.team === "guard" && switches.isOn(coneLook(agent))), this.zones);
        for (const look of [MIND_LOOKS.open, MIND_LOOKS.door, MIND_LOOKS.locked])
            this.drawIfOn(context, lineLayer(look, doors.filter(door => door.look === look).map(({ line }) => line)));
        if (switches.isOn(REPLAY_LOOKS.trail))
            this.drawTrails(context, time);
        this.drawMinds(context, time);
        drawAgents(context, view, this.agents
            .filter(({ team, camera }) => switches.isOn(MOMENT_LOOKS[camera ? "camera" : team]))
            .map(agent => agent.seen && !switches.isOn(MOMENT_LOOKS.seen) ? { ...agent, seen: false } : agent));
        this.drawTalk(context, time);
        this.listMoment(time);
    }

    /** @type {(context: CanvasRenderingContext2D, time: number) => void} */
    drawTrails(context, time) {
        const { playback, view } = this, { x, y } = playback.data.poses;
        const from = Math.max(time - TRAIL_SECONDS, this.clock.start);
        context.beginPath();
        for (const track of playback.tracks.filter(({ team }) => this.switches.isOn(MOMENT_LOOKS[team]))) {
            const tail = playback.agentAt(track, from), head = playback.agentAt(track, time);
            if (!tail || !head || !view.holds(view.screenX(head.x), view.screenY(head.y), 300))
                continue;
            context.moveTo(view.screenX(tail.x), view.screenY(tail.y));
            for (let i = playback.poseBefore(track, from) + 1, last = playback.poseBefore(track, time); i <= last; i++)
                context.lineTo(view.screenX(x[i]), view.screenY(y[i]));
            context.lineTo(view.screenX(head.x), view.screenY(head.y));
            paintPath(context, { stroke: THEME[track.team] + "80", width: REPLAY_LOOKS.trail.width });
        }
    }

    /**
     * How many sightings and catches there have been.
     * @param {number} time
     */
    sightingsBy(time) {
        return countUpTo(this.sightings.length, i => this.sightings[i].t, time + 1e-6);
    }

    /** @type {(context: CanvasRenderingContext2D, time: number) => void} */
    drawSightings(context, time) {
        const size = this.sightings.length > 200 ? 0.6 : 1;
        context.beginPath();
        for (const { kind, x, y } of this.sightings.slice(0, this.sightingsBy(time))) {
            const look = REPLAY_LOOKS[kind];
            if (x === undefined || y === undefined || !this.switches.isOn(look))
                continue;
            const radius = size * (look.size || 1);
            addMarker(context, look.marker || "dot", this.view.screenX(x), this.view.screenY(y), radius);
            paintPath(context, look);
        }
    }

    /** @type {(context: CanvasRenderingContext2D, time: number) => void} */
    drawTalk(context, time) {
        const { playback, view } = this;
        /** Each speaker's latest bark and message.
         * @type {Map<string, {x: number, y: number, text: string, colour: string}>} */
        const speeches = new Map();
        const fresh = playback.remarksBefore(time, playback.data.remarkSeconds, 200);
        for (const { kind, team, agent, target, text } of fresh) {
            const look = REPLAY_LOOKS[kind], speaker = playback.find(team, agent, time);
            if ((kind !== "bark" && kind !== "message") || !speaker || !this.switches.isOn(look))
                continue;
            if (text && !speeches.has(kind + team + agent))
                speeches.set(kind + team + agent, { x: speaker.x, y: speaker.y, text, colour: look.stroke || "" });
            const receiver = kind === "message" && playback.find(team, target, time);
            if (receiver) {
                context.moveTo(view.screenX(speaker.x), view.screenY(speaker.y));
                context.lineTo(view.screenX(receiver.x), view.screenY(receiver.y));
                paintPath(context, look);
            }
        }
        for (const { x, y, text, colour } of [...speeches.values()].slice(0, 24))
            drawNote(context, view, { ...REPLAY_LOOKS.bark, marker: "speech", stroke: colour },
                view.screenX(x), view.screenY(y), text);
    }

    /** @param {number} time */
    listMoment(time) {
        const most = 8, hiders = this.agents.filter(agent => agent.team === "hider").length;
        const lines = this.agents.length > most ?
            [`${counted(this.agents.length - hiders, "guard")}, ${counted(hiders, "hider")}`] :
            this.agents.map(({ team, id, x, y, heading }) => this.playback.nameOf(team, id) +
                `: ${x.toFixed(this.decimals)}, ${y.toFixed(this.decimals)}, ${Math.round(heading)}°`);
        const remarks = this.playback.remarksBefore(time, Infinity, most);
        // While it plays, nobody reads more than a few lists a second, and each costs a layout.
        if (this.clock.playing && performance.now() < this.nextListing)
            return;
        this.nextListing = performance.now() + 100;
        byId("agents", HTMLElement).replaceChildren(...lines.map(line => make("div", {}, line)));
        byId("events", HTMLElement).replaceChildren(...remarks.map(remark =>
            make("li", {}, make("span", { className: "figures" }, remark.t.toFixed(1)),
                describeRemark(this.playback, remark))));
    }
}

const replayReady = loadData().then(data => new Replay(data)).catch(showProblem);
