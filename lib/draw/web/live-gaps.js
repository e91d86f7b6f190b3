// The gap explorer. It sends what was painted and chosen; liveview labels the gap, sends back a scene
// and a volume to draw, and keeps each map's latest request, so that a reload loses nothing.
/* global byId, make, counted, ask, tell, followSave, readAddress, writeAddress, GapViews, shortNumber, listenToKeys */
/* exported GapExplorer */
"use strict";

/**
 * @typedef {object} Sketch what undoing restores; the places are tiles' centres
 * @property {number[]} [from]
 * @property {number[]} [to]
 * @property {number[][]} walls
 * @property {number[][]} floors
 * @property {number[][]} interests
 */

/**
 * @typedef {object} Labelled as lib/live/explorer.c writes it
 * @property {Scene} scene
 * @property {Volume} [volume]
 * @property {string} [problem]
 * @property {number} [shortest] steps
 * @property {number} [tiles]
 * @property {number} [log10Walks]
 * @property {number[][]} interests where they were put
 * @property {{style: string, moves: number, waits: number, turns: number, note: string}[]} routes
 */

/** The slider reaches at least this many steps beyond the shortest walk. */
const SLIDER_ROOM = 40;
const LEAST_TILE_PIXELS = 6;
const MOST_UNDOS = 200;

class GapExplorer extends GapViews {
    /** @param {LiveData} data */
    constructor(data) {
        const [plan, solid, layers, controls] = ["plan", "solid", "gap-layers", "gap-controls"]
            .map(id => byId(id, HTMLElement));
        super({ plan, solid, layers, controls });
        this.root = byId("gaps", HTMLElement);
        this.message = byId("gap-message", HTMLElement);
        this.map = byId("gap-map", HTMLSelectElement);
        this.slider = byId("dt", HTMLInputElement);
        this.likelihood = byId("likelihood", HTMLInputElement);
        this.styles = [...byId("styles", HTMLElement).querySelectorAll("input")];
        /** The map that is open, its tiles' side, and the seconds of a step. */
        this.level = { map: -1, cell: NaN, step: NaN };
        this.seed = 1;
        /** @type {{from?: number[], to?: number[]}} */
        this.ends = {};
        /**
         * Places, by the text of their tiles' centres.
         * @type {Record<"wall" | "floor" | "interest", Map<string, number[]>>}
         */
        this.painted = { wall: new Map(), floor: new Map(), interest: new Map() };
        /**
         * By map.
         * @type {Record<"undo" | "redo", Sketch[]>[]}
         */
        this.histories = data.maps.map(() => ({ undo: [], redo: [] }));
        /** @type {Labelled | undefined} */
        this.shown = undefined;
        /** Whether an answer is awaited, and whether something has changed since it was asked for. */
        this.busy = this.stale = false;
        /** Ends when the last change has been answered. */
        this.updated = Promise.resolve();
        this.map.append(...data.maps.map(name => make("option", {}, name)));
        this.map.selectedIndex = Math.max(data.maps.indexOf(readAddress()["gap-map"]), 0);
        this.listen();
    }

    listen() {
        this.map.onchange = () => this.open();
        for (const control of [this.slider, this.likelihood, ...this.styles])
            control.oninput = () => this.update();
        const aim = () => byId("plan", HTMLElement).classList.toggle("aiming", this.tool().value !== "pan");
        byId("tools", HTMLElement).onchange = aim;
        aim();
        byId("reroll", HTMLElement).onclick = () => {
            this.seed++;
            this.update();
        };
        byId("undo", HTMLElement).onclick = () => this.travel("undo", "redo");
        byId("redo", HTMLElement).onclick = () => this.travel("redo", "undo");
        byId("unpaint", HTMLElement).onclick = () => this.clear();
        byId("save-gap", HTMLElement).onclick = () => ask("gap", { ...this.request(), save: true })
            .then(news => followSave(this.message, news), problem => tell(this.message, problem));
        this.plan.onPress = event => this.press(event);
        listenToKeys(this.root, ({ key, ctrlKey, metaKey, shiftKey }) => {
            const letter = ctrlKey || metaKey ? key.toLowerCase() : "";
            if (letter === "z" || letter === "y")
                byId(letter === "y" || shiftKey ? "redo" : "undo", HTMLElement).click();
            return letter === "z" || letter === "y";
        });
    }

    /** @param {boolean} shown */
    reveal(shown) {
        this.root.hidden = !shown;
        this.clock.play(false);
        if (shown && this.level.map < 0)
            this.open();
    }

    async open() {
        const map = this.map.selectedIndex;
        await this.updated;
        try {
            const { cell, step, ends, shortest, steps, interests, styles, kept } = await ask("explore", { map });
            const opening = kept || { from: ends[0], to: ends[1], walls: [], floors: [], interests, steps, styles };
            writeAddress({ "gap-map": map ? this.map.value : "" });
            this.level = { map, cell, step };
            this.slider.max = String(Math.max(shortest + SLIDER_ROOM, opening.steps || 0));
            this.slider.valueAsNumber = opening.steps;
            this.seed = opening.seed || 1;
            this.likelihood.checked = Boolean(opening.likelihood);
            for (const box of opening.styles ? this.styles : [])
                box.checked = Boolean(opening.styles[box.name]);
            this.shown = undefined;
            this.restore(opening);
        } catch (problem) {
            tell(this.message, problem);
        }
    }

    /** @returns {Sketch} */
    sketch() {
        const [walls, floors, interests] = Object.values(this.painted).map(tiles => [...tiles.values()]);
        return { ...this.ends, walls, floors, interests };
    }

    /** @param {number[][]} places */
    byTile(places = []) {
        return new Map(places.map(place => [String(this.centreOf(place)), place]));
    }

    /** @param {Sketch} sketch */
    restore({ from, to, walls, floors, interests }) {
        this.ends = { from, to };
        this.painted = { wall: this.byTile(walls), floor: this.byTile(floors), interest: this.byTile(interests) };
        this.update();
    }

    /** @param {Sketch} before what a change began from */
    remember(before) {
        const history = this.histories[this.level.map];
        if (JSON.stringify(before) === JSON.stringify(this.sketch()))
            return;
        history.undo = [...history.undo.slice(1 - MOST_UNDOS), before];
        history.redo = [];
        this.showButtons();
    }

    /** @type {(from: "undo" | "redo", to: "undo" | "redo") => void} */
    travel(from, to) {
        const history = this.histories[this.level.map], sketch = history && history[from].pop();
        if (!sketch)
            return;
        history[to].push(this.sketch());
        this.restore(sketch);
    }

    clear() {
        const before = this.sketch();
        if (!confirm("Clear every painted wall, floor and interest? Undo brings them back."))
            return;
        this.restore({ ...this.ends, walls: [], floors: [], interests: [] });
        this.remember(before);
    }

    showButtons() {
        const { undo, redo } = this.histories[this.level.map];
        byId("undo", HTMLButtonElement).disabled = undo.length === 0;
        byId("redo", HTMLButtonElement).disabled = redo.length === 0;
        byId("unpaint", HTMLButtonElement).disabled = Object.values(this.painted).every(tiles => tiles.size === 0);
    }

    tool() {
        return /** @type {HTMLInputElement} */ (this.root.querySelector("#tools :checked"));
    }

    /** @param {number[]} place */
    centreOf(place) {
        return place.map(value => (Math.floor(value / this.level.cell) + 0.5) * this.level.cell);
    }

    /**
     * Follows a stroke of the chosen tool.
     * @param {PointerEvent} event
     * @returns {Stroke | undefined}
     */
    press(event) {
        const tool = this.tool().value, before = this.sketch();
        if (tool === "pan" || event.button !== 0 || !this.shown)
            return undefined;
        let last = this.plan.toMap(event.offsetX, event.offsetY);
        const erasing = this.painted.interest.has(String(this.centreOf(last)));
        return {
            move: moved => {
                const from = last, to = last = this.plan.toMap(moved.offsetX, moved.offsetY);
                const parts = Math.ceil(2 * Math.hypot(to[0] - from[0], to[1] - from[1]) / this.level.cell) || 1;
                for (let part = 1; part <= parts; part++)
                    this.apply(tool, from.map((value, axis) => value + (to[axis] - value) * part / parts), erasing);
                this.update();
            },
            end: () => {
                this.remember(before);
                // After the start comes the end.
                if (tool === "from")
                    /** @type {HTMLElement} */ (this.root.querySelector("#tools [value=to]")).click();
            },
            cancel: () => this.restore(before),
        };
    }

    /**
     * Ends and interests are sent as they were clicked, since their tile's centre may be in a wall.
     * @type {(tool: string, place: number[], erasing: boolean) => void}
     */
    apply(tool, place, erasing) {
        const { painted } = this, centre = this.centreOf(place), key = String(centre);
        if (tool === "from" || tool === "to") {
            this.ends[tool] = place;
        } else if (tool === "wall" || tool === "floor") {
            painted[tool === "wall" ? "floor" : "wall"].delete(key);
            painted[tool].set(key, centre);
        } else if (erasing) {
            painted.interest.delete(key);
        } else {
            painted.interest.set(key, place);
        }
    }

    request() {
        return {
            map: this.level.map, ...this.sketch(), seed: this.seed, steps: this.slider.valueAsNumber,
            likelihood: this.likelihood.checked,
            styles: Object.fromEntries(this.styles.map(box => [box.name, box.checked])),
        };
    }

    /** Changes that come faster than the answers are asked about together. */
    update() {
        if (this.level.map < 0)
            return;
        byId("dt-value", HTMLElement).textContent = `${shortNumber(this.slider.valueAsNumber * this.level.step)} s`;
        this.showButtons();
        this.stale = true;
        if (!this.busy)
            this.updated = this.askUntilFresh();
    }

    async askUntilFresh() {
        this.busy = true;
        while (this.stale) {
            this.stale = false;
            await ask("gap", this.request()).then(reply => this.show(reply), problem => tell(this.message, problem));
        }
        this.busy = false;
    }

    /** @param {Labelled} labelled */
    show(labelled) {
        const { scene, shortest, problem, interests } = labelled;
        if (!this.shown)
            this.frameLevel(scene);
        this.shown = labelled;
        tell(this.message, problem ? new Error(problem) : "");
        if (shortest !== undefined)
            this.slider.max = String(Math.max(2 * shortest, shortest + SLIDER_ROOM, this.slider.valueAsNumber));
        if (!this.stale)
            this.painted.interest = this.byTile(interests);
        this.showFigures(labelled);
        this.showGap(labelled);
        this.clock.step = this.level.step;
    }

    /**
     * The whole level, or the gap's surroundings if its tiles would be too small to aim at.
     * @param {Scene} scene
     */
    frameLevel({ view, yDown }) {
        const { plan, ends: { from }, level: { cell } } = this;
        plan.show(view, yDown);
        plan.drawNow();
        if (from && plan.zoom * cell < LEAST_TILE_PIXELS) {
            plan.centre = [...from];
            plan.zoomBy(2 * LEAST_TILE_PIXELS / (plan.zoom * cell), plan.width / 2, plan.height / 2);
        }
    }

    /** @param {Labelled} labelled */
    showFigures({ shortest, tiles, log10Walks = 0, routes }) {
        const walks = log10Walks < 9 ? Math.round(10 ** log10Walks).toLocaleString("en") :
            `about 10^${Math.round(log10Walks)}`;
        byId("gap-figures", HTMLElement).textContent =
            (shortest === undefined ? "" : `Shortest walk: ${shortNumber(shortest * this.level.step)} s\n`) +
            (tiles ? `Possible tiles: ${tiles}\nFeasible walks: ${walks}` : "");
        for (const box of this.styles) {
            const route = routes.find(({ style }) => style === box.name);
            Object.assign(/** @type {Element} */ (box.nextElementSibling), {
                textContent: route ? `${counted(route.moves, "move")}, ${counted(route.waits, "wait")}` : "",
                title: route ? route.note || counted(route.turns, "turn") : "",
            });
        }
    }

    /**
     * Adds faint lines between the tiles, when they are large enough to aim at.
     * @param {CanvasRenderingContext2D} context
     */
    drawPlan(context) {
        const { plan, level: { cell } } = this, [left, low, right, high] = plan.box;
        super.drawPlan(context);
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
