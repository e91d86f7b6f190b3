// The gap explorer. It keeps what was painted and chosen; liveview labels the gap, and sends back a
// scene and a volume to draw.
/* global byId, make, ask, tell, MapView, VolumeView, LayerSwitches, Clock, drawLayer, shortNumber,
   routeAt, addMarker, paintPath */
/* exported GapExplorer */
"use strict";

/**
 * @typedef {object} Labelled as tools/liveview/explorer.c writes it
 * @property {Scene} scene
 * @property {Volume} [volume]
 * @property {string} [problem]
 * @property {number} [shortest] steps
 * @property {number} [tiles]
 * @property {number} [log10Walks]
 * @property {{style: string, moves: number, waits: number, turns: number, note: string}[]} routes
 */

/** The slider reaches at least this many steps beyond the shortest walk. */
const SLIDER_ROOM = 40;
const LEAST_TILE_PIXELS = 6;

class GapExplorer {
    /** @param {LiveData} data */
    constructor(data) {
        this.root = byId("gaps", HTMLElement);
        this.message = byId("gap-message", HTMLElement);
        this.map = byId("gap-map", HTMLSelectElement);
        this.slider = byId("dt", HTMLInputElement);
        this.styles = [...byId("styles", HTMLElement).querySelectorAll("input")];
        this.plan = new MapView(byId("plan", HTMLElement));
        this.solid = new VolumeView(byId("solid", HTMLElement));
        this.switches = new LayerSwitches(byId("gap-layers", HTMLElement), () => this.redraw());
        this.clock = new Clock(byId("gap-controls", HTMLElement), time => {
            this.solid.time = time;
            this.solid.redraw();
            this.plan.redraw();
        });
        this.cell = NaN;
        this.seed = 1;
        /** @type {{from?: number[], to?: number[]}} */
        this.ends = {};
        /**
         * Tiles' centres, by their text.
         * @type {Record<"wall" | "floor" | "interest", Map<string, number[]>>}
         */
        this.painted = { wall: new Map(), floor: new Map(), interest: new Map() };
        /** @type {Labelled | undefined} */
        this.shown = undefined;
        /** Whether an answer is awaited, and whether something has changed since it was asked for. */
        this.busy = this.stale = false;
        this.map.append(...data.maps.map(name => make("option", {}, name)));
        this.listen();
    }

    listen() {
        this.map.onchange = () => this.open();
        for (const control of [this.slider, byId("likelihood", HTMLElement), ...this.styles])
            control.oninput = () => this.update();
        const aim = () => byId("plan", HTMLElement).classList.toggle("aiming", this.tool().value !== "pan");
        byId("tools", HTMLElement).onchange = aim;
        aim();
        byId("reroll", HTMLElement).onclick = () => {
            this.seed++;
            this.update();
        };
        byId("unpaint", HTMLElement).onclick = () => {
            Object.values(this.painted).forEach(tiles => tiles.clear());
            this.update();
        };
        byId("save-gap", HTMLElement).onclick = () => ask("gap", { ...this.request(), save: true })
            .then(reply => reply.saved, problem => problem).then(news => tell(this.message, news));
        this.plan.onPress = event => this.press(event);
        this.plan.onBackground = context => {
            this.layers().forEach(layer => drawLayer(context, this.plan, layer));
            this.drawGrid(context);
        };
        this.plan.onDraw = context => {
            const { plan, solid: { volume, showsRoutes, time } } = this;
            context.beginPath();
            for (const route of volume && showsRoutes && time > 0 ? volume.routes : []) {
                const place = routeAt(route, time);
                addMarker(context, "dot", plan.screenX(place[0]), plan.screenY(place[1]), 6);
                paintPath(context, { fill: route.colour, stroke: "#fff", width: 1.6 });
            }
        };
    }

    /** @param {boolean} shown */
    reveal(shown) {
        this.root.hidden = !shown;
        this.clock.play(false);
        if (shown && isNaN(this.cell))
            this.open();
    }

    async open() {
        try {
            const { cell, ends, shortest, interests } = await ask("explore", { map: this.map.selectedIndex });
            this.cell = cell;
            this.ends = { from: ends[0], to: ends[1] };
            Object.values(this.painted).forEach(tiles => tiles.clear());
            for (const place of interests)
                this.painted.interest.set(String(this.centreOf(place)), place);
            this.slider.max = String(shortest + SLIDER_ROOM);
            this.slider.valueAsNumber = shortest + 6;
            this.shown = undefined;
            await this.update();
        } catch (problem) {
            tell(this.message, problem);
        }
    }

    tool() {
        return /** @type {HTMLInputElement} */ (this.root.querySelector("#tools :checked"));
    }

    /** @param {number[]} place */
    centreOf(place) {
        return place.map(value => (Math.floor(value / this.cell) + 0.5) * this.cell);
    }

    /**
     * Follows a stroke of the chosen tool.
     * @param {PointerEvent} event
     */
    press(event) {
        const tool = this.tool().value, { canvas } = this.plan;
        if (tool === "pan" || event.button !== 0 || !this.shown)
            return false;
        let last = this.plan.toMap(event.offsetX, event.offsetY);
        const erasing = this.painted.interest.has(String(this.centreOf(last)));
        /** @param {PointerEvent} moved */
        const follow = moved => {
            const from = last, to = last = this.plan.toMap(moved.offsetX, moved.offsetY);
            const parts = Math.ceil(2 * Math.hypot(to[0] - from[0], to[1] - from[1]) / this.cell) || 1;
            for (let part = 1; part <= parts; part++) {
                const place = from.map((value, axis) => value + (to[axis] - value) * part / parts);
                this.apply(tool, this.centreOf(place), erasing);
            }
            this.update();
        };
        canvas.setPointerCapture(event.pointerId);
        canvas.onpointermove = follow;
        canvas.onpointerup = canvas.onpointercancel = () => {
            canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
            // After the start comes the end.
            if (tool === "from")
                /** @type {HTMLElement} */ (this.root.querySelector("#tools [value=to]")).click();
        };
        follow(event);
        return true;
    }

    /** @type {(tool: string, centre: number[], erasing: boolean) => void} */
    apply(tool, centre, erasing) {
        const { painted } = this, key = String(centre);
        if (tool === "from" || tool === "to") {
            this.ends[tool] = centre;
        } else if (tool === "wall" || tool === "floor") {
            painted[tool === "wall" ? "floor" : "wall"].delete(key);
            painted[tool].set(key, centre);
        } else if (erasing) {
            painted.interest.delete(key);
        } else {
            painted.interest.set(key, centre);
        }
    }

    request() {
        const [walls, floors, interests] = Object.values(this.painted).map(tiles => [...tiles.values()]);
        return {
            map: this.map.selectedIndex, walls, floors, interests, ...this.ends, seed: this.seed,
            steps: this.slider.valueAsNumber, likelihood: byId("likelihood", HTMLInputElement).checked,
            styles: Object.fromEntries(this.styles.map(box => [box.name, box.checked])),
        };
    }

    /** Changes that come faster than the answers are asked about together. */
    async update() {
        byId("dt-value", HTMLElement).textContent = `${shortNumber(this.slider.valueAsNumber * this.cell)} s`;
        this.stale = true;
        if (this.busy)
            return;
        this.busy = true;
        while (this.stale) {
            this.stale = false;
            await ask("gap", this.request()).then(reply => this.show(reply), problem => tell(this.message, problem));
        }
        this.busy = false;
    }

    /** @param {Labelled} labelled */
    show(labelled) {
        const { scene, volume, shortest, problem } = labelled;
        if (!this.shown)
            this.frameLevel(scene);
        this.shown = labelled;
        tell(this.message, problem ? new Error(problem) : "");
        if (shortest !== undefined)
            this.slider.max = String(Math.max(2 * shortest, shortest + SLIDER_ROOM, this.slider.valueAsNumber));
        this.showFigures(labelled);
        this.switches.list(scene.layers.filter(layer => layer.x.length > 0));
        const end = volume ? volume.t2 : 0;
        this.clock.pace = end / Math.min(Math.max(end / 2, 4), 12);
        this.clock.step = this.cell;
        this.clock.span(0, end);
        this.redraw();
    }

    /** The whole level, or the gap's surroundings if its tiles would be too small to aim at.
     * @param {Scene} scene */
    frameLevel({ view, yDown }) {
        const { plan, ends: { from } } = this;
        plan.show(view, yDown);
        plan.drawNow();
        if (from && plan.zoom * this.cell < LEAST_TILE_PIXELS) {
            plan.centre = [...from];
            plan.zoomBy(2 * LEAST_TILE_PIXELS / (plan.zoom * this.cell), plan.width / 2, plan.height / 2);
        }
    }

    /** @param {Labelled} labelled */
    showFigures({ shortest, tiles, log10Walks = 0, routes }) {
        const walks = log10Walks < 9 ? Math.round(10 ** log10Walks).toLocaleString("en") :
            `about 10^${Math.round(log10Walks)}`;
        byId("gap-figures", HTMLElement).textContent =
            (shortest === undefined ? "" : `Shortest walk: ${shortNumber(shortest * this.cell)} s\n`) +
            (tiles ? `Possible tiles: ${tiles}\nFeasible walks: ${walks}` : "");
        for (const box of this.styles) {
            const route = routes.find(({ style }) => style === box.name);
            Object.assign(/** @type {Element} */ (box.nextElementSibling), {
                textContent: route ? `${route.moves} moves, ${route.waits} waits` : "",
                title: route ? route.note || `${route.turns} turns` : "",
            });
        }
    }

    layers() {
        return this.shown ? this.shown.scene.layers.filter(layer => this.switches.isOn(layer.name)) : [];
    }

    redraw() {
        this.solid.showsColumns = this.switches.isOn("gaps");
        this.solid.showsRoutes = this.switches.isOn("routes");
        this.solid.volume = undefined;
        if (this.shown && this.shown.volume)
            this.solid.show(this.shown.volume, this.layers(), this.shown.scene.yDown);
        this.solid.redraw();
        this.plan.redrawBackground();
    }

    /** Faint lines between the tiles, when they are large enough to aim at.
     * @param {CanvasRenderingContext2D} context */
    drawGrid(context) {
        const { plan, cell } = this, [left, low, right, high] = plan.box;
        if (!(cell * plan.zoom >= LEAST_TILE_PIXELS))
            return;
        context.fillStyle = `${THEME.ink}12`;
        const x = plan.screenX(left), y = plan.screenY(low);
        for (let col = Math.ceil(left / cell); col * cell <= right; col++)
            context.fillRect(plan.screenX(col * cell) - 0.5, y, 1, plan.screenY(high) - y);
        for (let row = Math.ceil(low / cell); row * cell <= high; row++)
            context.fillRect(x, plan.screenY(row * cell) - 0.5, plan.screenX(right) - x, 1);
    }
}
