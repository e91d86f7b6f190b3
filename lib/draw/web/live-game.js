// Watching and playing. It sends the time that has passed and what is pressed; liveview steps the
// engine, and sends back scenes to draw.
/* global byId, make, ask, tell, MapView, drawLayer, LayerSwitches */
/* exported LiveGame */
"use strict";

/**
 * @typedef {object} LiveData as tools/liveview/session.c writes it
 * @property {boolean} explore
 * @property {string[]} maps
 * @property {Record<string, string>} settings
 * @property {[string, string][]} search names and summaries
 * @property {[string, string][]} hide
 */

/**
 * @typedef {object} LiveFrame as tools/liveview/frame.c writes it
 * @property {number} time
 * @property {number} duration
 * @property {number} alert
 * @property {number} sightings
 * @property {number} caught
 * @property {boolean} ended
 * @property {boolean} seen
 * @property {boolean} out
 * @property {Scene} scene
 * @property {string} [saved]
 */

/**
 * Right and down on the screen, by KeyboardEvent.code.
 * @type {Record<string, [number, number]>}
 */
const STEERING = {
    ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
    KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1],
};

class LiveGame {
    /** @param {LiveData} data */
    constructor(data) {
        this.root = byId("game", HTMLElement);
        this.message = byId("game-message", HTMLElement);
        this.role = byId("role", HTMLSelectElement);
        this.map = byId("game-map", HTMLSelectElement);
        this.episode = byId("episode", HTMLInputElement);
        this.ownEyes = byId("own-eyes", HTMLInputElement);
        this.fields = /** @type {HTMLInputElement[]} */ ([...this.root.querySelectorAll("#settings [name]")]);
        this.view = new MapView(byId("field", HTMLElement));
        this.switches = new LayerSwitches(byId("game-layers", HTMLElement), () => this.view.redrawBackground());
        /** @type {{game: number, backdrop: Scene, map: number} | undefined} */
        this.started = undefined;
        /** @type {LiveFrame | undefined} */
        this.frame = undefined;
        /**
         * Every look that this game has shown, by label.
         * @type {Map<string | undefined, Look>}
         */
        this.looks = new Map();
        /** @type {Set<string>} */
        this.held = new Set();
        /**
         * For the next step.
         * @type {{go?: number[], face?: number[]}}
         */
        this.orders = {};
        this.running = false;
        this.lastStep = 0;
        /**
         * Requests go one at a time, in order.
         * @type {Promise<unknown>}
         */
        this.queue = Promise.resolve();
        this.stepQueued = false;
        this.fillForm(data);
        this.listen();
    }

    /** @param {LiveData} data */
    fillForm(data) {
        this.map.append(...data.maps.map(name => make("option", {}, name)));
        for (const field of this.fields) {
            if (field.name === "search" || field.name === "hide")
                field.append(...data[field.name].map(([value, title]) => make("option", { value, title }, value)));
            field.value = data.settings[field.name];
        }
    }

    listen() {
        for (const control of [...this.fields, this.role, this.map, this.episode])
            control.onchange = () => {
                // The arrow keys are for steering from here on.
                if (control instanceof HTMLSelectElement && this.plays())
                    control.blur();
                this.start();
            };
        this.ownEyes.onchange = () => this.step();
        byId("run", HTMLElement).onclick = () => this.run(!this.running);
        byId("restart", HTMLElement).onclick = () => this.start();
        byId("next", HTMLElement).onclick = () => {
            this.episode.stepUp();
            this.start();
        };
        byId("save-game", HTMLElement).onclick = () => this.save();
        this.view.onBackground = context => this.draw(context, this.started && this.started.backdrop);
        this.view.onDraw = context => this.draw(context, this.frame && this.frame.scene);
        this.view.onTap = event => this.point(event);
        this.view.canvas.oncontextmenu = () => !this.plays();
        addEventListener("keydown", event => this.pressKey(event), true);
        addEventListener("keyup", event => this.held.delete(event.code), true);
        addEventListener("blur", () => this.held.clear());
    }

    plays() {
        return this.role.value !== "watch";
    }

    /** @param {boolean} shown */
    reveal(shown) {
        this.root.hidden = !shown;
        if (!shown)
            this.run(false);
        else if (!this.started)
            this.start();
    }

    /** @param {() => Promise<void>} work */
    enqueue(work) {
        this.queue = this.queue.then(work).catch(problem => {
            this.run(false);
            tell(this.message, problem);
        });
    }

    start() {
        this.run(false);
        byId("playing", HTMLElement).hidden = !this.plays();
        byId("field", HTMLElement).classList.toggle("aiming", this.plays());
        const map = this.map.selectedIndex, request = {
            map, role: this.role.value, episode: Math.floor(this.episode.valueAsNumber) || 0,
            settings: Object.fromEntries(this.fields.map(field => [field.name, field.value])),
        };
        this.enqueue(async () => {
            const before = this.started;
            this.frame = undefined;
            this.orders = {};
            this.view.redraw();
            const reply = await ask("start", request);
            this.started = { ...reply, map };
            tell(this.message, reply.notes.join("; "));
            this.looks.clear();
            if (!before || before.map !== map)
                this.view.show(reply.backdrop.view, reply.backdrop.yDown);
            this.view.redrawBackground();
            await this.exchange(0);
            this.run(!this.plays() && !this.root.hidden);
        });
    }

    /** @param {boolean} running */
    run(running) {
        this.running = running && this.frame !== undefined && !this.frame.ended;
        byId("run", HTMLElement).textContent = this.running ? "Pause" : "Play";
        this.lastStep = performance.now();
        this.showStatus();
        if (this.running)
            this.step();
    }

    step() {
        if (this.stepQueued)
            return;
        this.stepQueued = true;
        this.enqueue(async () => {
            this.stepQueued = false;
            const now = performance.now();
            // A tab that was hidden carries on from where it was.
            const seconds = this.running ? Math.min((now - this.lastStep) / 1000, 0.25) : 0;
            this.lastStep = now;
            if (this.frame)
                await this.exchange(seconds * Number(byId("pace", HTMLSelectElement).value));
            if (this.running)
                requestAnimationFrame(() => this.step());
        });
    }

    /** @param {number} seconds of the game's time */
    async exchange(seconds) {
        const keys = [0, 0], { orders, started } = this;
        for (const code of this.held) {
            keys[0] += STEERING[code][0];
            keys[1] += STEERING[code][1] * this.view.up;
        }
        this.orders = {};
        /** @type {LiveFrame} */
        const frame = await ask("step",
            { game: started && started.game, seconds, keys, ownEyes: this.ownEyes.checked, ...orders });
        this.frame = frame;
        if (frame.saved)
            tell(this.message, frame.saved);
        if (frame.ended)
            this.run(false);
        this.listLayers(started ? [started.backdrop, frame.scene] : []);
        this.showStatus();
        this.view.redraw();
    }

    save() {
        this.run(false);
        this.enqueue(async () => {
            tell(this.message, (await ask("save", { game: this.started && this.started.game })).saved);
            await this.exchange(0);
        });
    }

    /** @param {KeyboardEvent} event */
    pressKey(event) {
        const focus = event.target;
        const typing = focus instanceof HTMLSelectElement ||
            (focus instanceof HTMLInputElement && focus.type !== "checkbox");
        if (this.root.hidden || typing || event.altKey || event.ctrlKey || event.metaKey)
            return;
        if (event.code in STEERING && this.plays()) {
            this.held.add(event.code);
            if (!this.running)
                this.run(true);
        } else if (event.code === "Space" && focus === document.body) {
            this.run(!this.running);
        } else {
            return;
        }
        event.preventDefault();
        event.stopPropagation();
    }

    /** @param {PointerEvent} event */
    point(event) {
        if (!this.plays())
            return;
        const place = this.view.toMap(event.offsetX, event.offsetY);
        this.orders = event.button === 2 || event.shiftKey ? { face: place } : { go: place };
        if (!this.running)
            this.run(true);
    }

    /**
     * A row stays once it has shown, so that the list holds still.
     * @param {Scene[]} scenes
     */
    listLayers(scenes) {
        const known = this.looks.size;
        for (const layer of scenes.flatMap(scene => scene.layers))
            if (layer.x.length > 0 && !this.looks.has(layer.label))
                this.looks.set(layer.label, layer);
        if (this.looks.size > known)
            this.switches.list([...this.looks.values()]);
    }

    /** @type {(context: CanvasRenderingContext2D, scene: Scene | undefined) => void} */
    draw(context, scene) {
        for (const layer of scene ? scene.layers : [])
            if (this.switches.isOn(layer.name))
                drawLayer(context, this.view, layer);
    }

    /** @param {LiveFrame} frame */
    headline(frame) {
        if (frame.out)
            return "You were caught";
        if (frame.ended)
            return frame.caught > 0 && frame.time < frame.duration ? `${frame.caught} caught` : "The episode is over";
        if (this.plays() && !this.running)
            return frame.time > 0 ? "Paused" : "Press a key or click to begin";
        return frame.seen && this.role.value === "hider" ? "You are seen" : "";
    }

    showStatus() {
        const { frame } = this, banner = byId("banner", HTMLElement);
        banner.textContent = frame ? this.headline(frame) : "";
        banner.hidden = !banner.textContent;
        byId("run", HTMLButtonElement).disabled = !frame || frame.ended;
        byId("save-game", HTMLButtonElement).disabled = !frame || (frame.time === 0 && !frame.ended);
        if (!frame)
            return;
        banner.classList.toggle("alarm", frame.out || (frame.seen && this.running));
        Object.assign(byId("progress", HTMLProgressElement), { max: frame.duration, value: frame.time });
        byId("score", HTMLElement).textContent = `${frame.time.toFixed(1)} s · alert ${frame.alert.toFixed(1)}% · ` +
            `sightings ${frame.sightings} · caught ${frame.caught}`;
    }
}
