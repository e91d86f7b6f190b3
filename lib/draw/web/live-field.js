// The field on which a game runs. It sends the time that has passed and what is pressed; liveview
// steps the engine, and sends back scenes to draw.
/* global byId, ask, tell, followSave, MapView, drawLayer, LayerSwitches, listenToKeys */
/* exported Playfield */
"use strict";

/**
 * @typedef {object} Started as lib/live/game.c writes it
 * @property {number} game
 * @property {number} map
 * @property {"watch" | Team} role
 * @property {Scene} backdrop
 */

/**
 * @typedef {object} LiveMoment as lib/live/status.c writes it
 * @property {number} time
 * @property {number} duration
 * @property {number} alert
 * @property {number} sightings
 * @property {number} caught
 * @property {boolean} ended
 * @property {boolean} seen
 * @property {boolean} out
 * @property {boolean} kept whether it is saved, or about to be
 * @property {string} outcome empty while the player is in the game
 * @property {string} task what the player is to do next
 * @property {Scene} scene
 */

/** @typedef {LiveMoment & SaveNews} LiveFrame */

/**
 * Right and down on the screen, by KeyboardEvent.code.
 * @type {Record<string, [number, number]>}
 */
const STEERING = {
    ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
    KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1],
};

/** Milliseconds for which a finger stays down to look instead of walking. */
const LONG_PRESS = 450;

/** @param {Look} look */
function isUnderWalls({ name, kind }) {
    return name.endsWith("cones") || kind === "cells";
}

class Playfield {
    constructor() {
        this.root = byId("game", HTMLElement);
        this.message = byId("game-message", HTMLElement);
        this.view = new MapView(byId("field", HTMLElement));
        this.switches = new LayerSwitches(byId("game-layers", HTMLElement), () => this.view.redrawBackground());
        /** @type {Started | undefined} */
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
        /** The game's seconds in one of ours. */
        this.pace = 1;
        this.ownEyes = false;
        this.running = false;
        /** Whether liveview no longer has the game. */
        this.gone = false;
        this.lastStep = 0;
        /**
         * Requests go one at a time, in order.
         * @type {Promise<unknown>}
         */
        this.queue = Promise.resolve();
        this.stepQueued = false;

        byId("run", HTMLElement).onclick = () => this.run(!this.running);
        this.view.onBackground = context => this.draw(context, this.started && this.started.backdrop);
        this.view.onDraw = context => this.draw(context, this.frame && this.frame.scene);
        this.view.onTap = (event, milliseconds) => this.point(event, milliseconds);
        this.view.canvas.oncontextmenu = () => !this.plays();
        listenToKeys(this.view.canvas, event => this.pressKey(event));
        addEventListener("keyup", event => this.held.delete(event.code), true);
        addEventListener("blur", () => this.held.clear());
        // A paused game learns that liveview has stopped only by asking.
        setInterval(() => this.frame && !this.frame.ended && !this.gone && !this.root.hidden && this.step(), 2000);
    }

    plays() {
        return this.started !== undefined && this.started.role !== "watch";
    }

    /** @param {() => Promise<void>} work */
    enqueue(work) {
        this.queue = this.queue.then(work).catch(problem => {
            this.run(false);
            tell(this.message, problem);
        });
    }

    /**
     * Shows a game, new or not. One that is played waits for the player.
     * @param {Started} started
     */
    async adopt(started) {
        const { backdrop } = started, sameMap = this.started && this.started.map === started.map;
        Object.assign(this, { started, frame: undefined, orders: {}, gone: false, running: false });
        this.held.clear();
        this.looks.clear();
        byId("field", HTMLElement).classList.toggle("aiming", this.plays());
        if (!sameMap)
            this.view.show(backdrop.view, backdrop.yDown);
        this.view.walls = backdrop.layers.find(layer => layer.name === "walls");
        this.view.redrawBackground();
        await this.exchange(0);
        this.run(!this.plays() && !this.root.hidden);
    }

    /** @param {boolean} running */
    run(running) {
        this.running = running && this.frame !== undefined && !this.frame.ended && !this.gone;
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
                await this.exchange(seconds * this.pace);
            if (this.running)
                requestAnimationFrame(() => this.step());
        });
    }

    /** @param {number} seconds of the game's time */
    async exchange(seconds) {
        const keys = [0, 0], { orders, started, ownEyes } = this;
        for (const code of this.held) {
            keys[0] += STEERING[code][0];
            keys[1] += STEERING[code][1] * this.view.up;
        }
        this.orders = {};
        /** @type {LiveFrame} */
        const frame = await ask("step", { game: started && started.game, seconds, keys, ownEyes, ...orders })
            .catch(problem => {
                this.gone = true;
                throw problem;
            });
        this.frame = frame;
        this.listLayers(started ? [started.backdrop, frame.scene] : []);
        this.showStatus();
        this.view.redraw();
        if (frame.ended) {
            this.run(false);
            this.finish(frame);
        }
    }

    /**
     * What is done with the last frame.
     * @param {LiveFrame} frame
     */
    finish(frame) {
        if (frame.saved || frame.saving || frame.unsaved)
            this.follow(frame);
    }

    /** @param {SaveNews} news */
    async follow(news) {
        // A game that could not be saved can be again, which its next frame says.
        if (!await followSave(this.message, news) && news.saving)
            this.step();
    }

    /** @param {KeyboardEvent} event */
    pressKey({ code, repeat, ctrlKey, metaKey }) {
        const steers = code in STEERING && this.plays();
        if (ctrlKey || metaKey || (!steers && code !== "Space"))
            return false;
        if (steers)
            this.held.add(code);
        if (!repeat && !(steers && this.running))
            this.run(!this.running);
        return true;
    }

    /** @type {(event: PointerEvent, milliseconds: number) => void} */
    point(event, milliseconds) {
        if (!this.plays())
            return;
        const place = this.view.toMap(event.offsetX, event.offsetY);
        const looks = event.button === 2 || event.shiftKey ||
            (event.pointerType === "touch" && milliseconds > LONG_PRESS);
        this.orders = looks ? { face: place } : { go: place };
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
            if (!this.looks.has(layer.label))
                this.looks.set(layer.label, layer);
        if (this.looks.size > known)
            this.switches.list([...this.looks.values()]);
    }

    /** @type {(context: CanvasRenderingContext2D, scene: Scene | undefined) => void} */
    draw(context, scene) {
        const layers = scene ? scene.layers.filter(layer => this.switches.isOn(layer)) : [];
        layers.forEach((layer, i) => {
            // The level's own marks are in the background, and must show through.
            context.globalCompositeOperation = layer.kind === "cells" ? "multiply" : "source-over";
            drawLayer(context, this.view, layer);
            context.globalCompositeOperation = "source-over";
            if (isUnderWalls(layer) && !(layers[i + 1] && isUnderWalls(layers[i + 1])))
                this.view.coverWalls(context);
        });
    }

    /** @param {LiveFrame} frame */
    headline(frame) {
        if (frame.outcome && (frame.ended || !this.gone))
            return frame.outcome;
        if (this.gone)
            return "This game cannot go on";
        if (this.plays() && !this.running)
            return frame.time > 0 ? "Paused" : "Press a key or click to begin";
        return frame.seen && this.started && this.started.role === "hider" ? "You are seen" : "";
    }

    showStatus() {
        const { frame } = this, banner = byId("banner", HTMLElement);
        banner.textContent = frame ? this.headline(frame) : "";
        banner.hidden = !banner.textContent;
        byId("run", HTMLButtonElement).disabled = !frame || frame.ended || this.gone;
        if (!frame)
            return;
        banner.classList.toggle("alarm", banner.textContent === "You are seen");
        byId("task", HTMLElement).textContent = frame.task;
        Object.assign(byId("progress", HTMLProgressElement), { max: frame.duration, value: frame.time });
        byId("score", HTMLElement).textContent = `${frame.time.toFixed(1)} s · alert ${frame.alert.toFixed(1)}% · ` +
            `sightings ${frame.sightings} · caught ${frame.caught}`;
    }
}
