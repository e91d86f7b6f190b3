// The replay of one episode. Scripts can drive it: `(await replayReady).clock.seek(12)`.
/* global byId, make, loadData, showProblem, countUpTo, MapView, drawLayer, addMarker, paintPath, Walls,
   MOMENT_LOOKS, drawCones, drawBelief, drawAgents, drawSpeech, LayerSwitches, Clock, Playback */
/* exported replayReady */
"use strict";

/**
 * @typedef {object} ReplayData as lib/draw/replay.c writes it
 * @property {Scene} scene
 * @property {{x: Numbers, y: Numbers, counts: Numbers}} walls
 * @property {PlaybackData} playback
 * @property {string[]} hidden the layers that start switched off
 * @property {number} time where it opens
 */

const TRAIL_SECONDS = 4;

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
    bark: { name: "barks", label: "bark", kind: "patches", fill: "#fff", stroke: THEME.faint },
    message: { name: "messages", label: "message", kind: "lines", stroke: THEME.message, width: 1.2, dash: 3 },
};

/** @param {Remark} remark */
function describeRemark({ kind, team, agent, target, text }) {
    return `${team} ${agent}` + {
        sighted: ` sees hider ${target}`,
        lost: ` loses hider ${target}`,
        eliminated: ` catches hider ${target}`,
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
        /**
         * Those in the frame last drawn.
         * @type {Agent[]}
         */
        this.agents = [];
        this.nextListing = 0;
        this.sightings = remarks.filter(({ kind }) => kind === "sighted" || kind === "eliminated");
        this.decimals = Math.min(Math.max(4 - Math.ceil(Math.log10(this.walls.size)), 0), 12);
        byId("title", HTMLElement).textContent = scene.title;
        byId("subtitle", HTMLElement).textContent = scene.subtitle;

        this.view = new MapView(byId("map", HTMLElement));
        this.switches = new LayerSwitches(byId("layers", HTMLElement), () => this.view.redrawBackground());
        this.switches.off = new Set(data.hidden);
        this.switches.list([...this.movingLooks(), ...scene.layers]);
        this.view.onBackground = context => scene.layers.filter(layer => this.switches.isOn(layer.name))
            .forEach(layer => drawLayer(context, this.view, layer));
        this.view.middleKey = () => this.switches.isOn("belief") && this.playback.beliefFrameAt(this.clock.time);
        this.view.onMiddle = context => this.switches.isOn("belief") &&
            drawBelief(context, this.view, data.playback.segments, this.playback.beliefAt(this.clock.time));
        this.view.onDraw = context => this.drawMoment(context, this.clock.time);
        this.view.show(scene.view, scene.yDown);

        this.clock = new Clock(byId("controls", HTMLElement), () => this.view.redraw());
        this.clock.step = (times[times.length - 1] - times[0]) / (times.length - 1) || 1;
        this.clock.span(times[0], times[times.length - 1]);
        this.clock.seek(Number(new URLSearchParams(location.hash.slice(1)).get("t")) || data.time);
        new ResizeObserver(() => this.drawTimeline()).observe(this.clock.marks);
        byId("earlier", HTMLElement).onclick = () => this.leap(-1);
        byId("later", HTMLElement).onclick = () => this.leap(1);
        this.view.drawNow();
    }

    /** The looks of what this episode has. */
    movingLooks() {
        const { sight, segments, remarks, tracks } = this.playback.data;
        const kinds = new Set(remarks.map(remark => String(remark.kind)));
        const hiders = tracks.some(track => track.team === "hider");
        return [
            MOMENT_LOOKS.guard,
            ...hiders ? [MOMENT_LOOKS.hider, MOMENT_LOOKS.seen] : [],
            ...sight.guard.range > 0 ? [MOMENT_LOOKS.guardCone] : [],
            ...hiders && sight.hider.range > 0 ? [MOMENT_LOOKS.hiderCone] : [],
            ...segments.x.length > 0 ? [MOMENT_LOOKS.belief] : [],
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

    /** Yellow while a hider is seen, a line at each sighting, and a black one at each catch. */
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
            context.fillStyle = kind === "sighted" ? THEME.guard : THEME.ink;
            context.fillRect(place(t), kind === "sighted" ? height / 2 : 0, devicePixelRatio, height);
        }
    }

    /** @type {(context: CanvasRenderingContext2D, time: number) => void} */
    drawMoment(context, time) {
        const { playback, view, switches } = this, { sight } = playback.data;
        this.agents = playback.agentsAt(time);
        /** @param {Team} team */
        const members = team => this.agents.filter(agent => agent.team === team);
        if (switches.isOn("hider-cones"))
            drawCones(context, view, this.walls, members("hider"), sight.hider);
        if (switches.isOn("cones"))
            drawCones(context, view, this.walls, members("guard"), sight.guard);
        if (switches.isOn("traces"))
            this.drawTrails(context, time);
        this.drawSightings(context, time);
        if (switches.isOn("agents"))
            drawAgents(context, view, this.agents);
        this.drawTalk(context, time);
        this.listMoment(time);
    }

    /** @type {(context: CanvasRenderingContext2D, time: number) => void} */
    drawTrails(context, time) {
        const { playback, view } = this, { x, y } = playback.data.poses;
        const from = Math.max(time - TRAIL_SECONDS, this.clock.start);
        context.beginPath();
        for (const track of playback.tracks) {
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

    /** @type {(context: CanvasRenderingContext2D, time: number) => void} */
    drawSightings(context, time) {
        // Of many, only the latest stay in view.
        const size = this.sightings.length > 200 ? 0.6 : 1;
        const end = countUpTo(this.sightings.length, i => this.sightings[i].t, time + 1e-6);
        context.beginPath();
        for (const { kind, x, y } of this.sightings.slice(Math.max(end - 200, 0), end)) {
            const look = REPLAY_LOOKS[kind];
            if (x === undefined || y === undefined || !this.switches.isOn(look.name))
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
            if ((kind !== "bark" && kind !== "message") || !speaker || !this.switches.isOn(look.name))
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
        drawSpeech(context, view, [...speeches.values()]);
    }

    /** @param {number} time */
    listMoment(time) {
        const most = 8, hiders = this.agents.filter(agent => agent.team === "hider").length;
        const lines = this.agents.length > most ? [`${this.agents.length - hiders} guards, ${hiders} hiders`] :
            this.agents.map(({ team, id, x, y, heading }) =>
                `${team} ${id}: ${x.toFixed(this.decimals)}, ${y.toFixed(this.decimals)}, ${Math.round(heading)}°`);
        const remarks = this.playback.remarksBefore(time, Infinity, most);
        // While it plays, nobody reads more than a few lists a second, and each costs a layout.
        if (this.clock.playing && performance.now() < this.nextListing)
            return;
        this.nextListing = performance.now() + 100;
        byId("agents", HTMLElement).replaceChildren(...lines.map(line => make("div", {}, line)));
        byId("events", HTMLElement).replaceChildren(...remarks.map(remark =>
            make("li", {}, make("span", { className: "figures" }, remark.t.toFixed(1)), describeRemark(remark))));
    }
}

const replayReady = loadData().then(data => new Replay(data)).catch(showProblem);
