// Canvases that fill an element, and a map's view with pan and zoom. Needs data.js.
/* global make */
/* exported Surface, MapView, FONT, roundBelow, shortNumber */
"use strict";

const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";

/**
 * The largest of 1, 2 or 5 times a power of ten that is at most `limit`.
 * @param {number} limit
 */
function roundBelow(limit) {
    const power = 10 ** Math.floor(Math.log10(limit));
    return power * (5 * power <= limit ? 5 : 2 * power <= limit ? 2 : 1);
}

/** @param {number} value */
function shortNumber(value) {
    return String(Number(value.toPrecision(4)));
}

/** @param {HTMLCanvasElement} canvas */
function opaqueContext(canvas) {
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}

/** A sharp canvas in a .stage element, drawn in CSS pixels, that reports drags and zooms. */
class Surface {
    /**
     * @param {HTMLElement} stage
     * @param {string} description for those who cannot see it
     */
    constructor(stage, description) {
        this.canvas = make("canvas");
        this.canvas.setAttribute("role", "img");
        this.canvas.setAttribute("aria-label", description);
        this.context = opaqueContext(this.canvas);
        this.width = this.height = this.ratio = 1;
        /**
         * Draws a frame.
         * @type {(context: CanvasRenderingContext2D) => void}
         */
        this.onDraw = () => {};
        /** Returns true to take a press for itself, instead of a drag.
         * @type {(event: PointerEvent) => boolean} */
        this.onPress = () => false;
        /**
         * A press that did not move.
         * @type {(event: PointerEvent) => void}
         */
        this.onTap = () => {};
        this.waiting = false;

        /** @type {(text: string, title: string, onclick: () => void) => HTMLElement} */
        const button = (text, title, onclick) => make("button", { title, onclick }, text);
        /** @type {(factor: number) => () => void} */
        const zoomer = factor => () => this.zoomBy(factor, this.width / 2, this.height / 2);
        stage.append(this.canvas, make("div", { className: "tools" },
            button("+", "Zoom in", zoomer(1.5)), button("−", "Zoom out", zoomer(1 / 1.5)),
            button("Fit", "Show it all", () => this.fit())));
        this.followPointers();
        this.canvas.addEventListener("wheel", event => {
            event.preventDefault();
            const pixels = event.deltaY * (event.deltaMode ? 16 : 1);
            this.zoomBy(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
        }, { passive: false });
        new ResizeObserver(() => this.redraw()).observe(stage);
    }

    followPointers() {
        /** @type {Map<number, [number, number]>} */
        const pressed = new Map();
        let travel = 0;
        this.canvas.addEventListener("pointerdown", event => {
            if (this.onPress(event))
                return;
            this.canvas.setPointerCapture(event.pointerId);
            pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
            travel = 0;
        });
        this.canvas.addEventListener("pointermove", event => {
            const last = pressed.get(event.pointerId);
            if (!last)
                return;
            const other = [...pressed.values()].find(place => place !== last);
            const x = event.offsetX, y = event.offsetY;
            pressed.set(event.pointerId, [x, y]);
            travel += Math.hypot(x - last[0], y - last[1]);
            if (other)
                this.zoomBy((Math.hypot(x - other[0], y - other[1]) + 1) /
                    (Math.hypot(last[0] - other[0], last[1] - other[1]) + 1), ...other);
            else
                this.dragBy(x - last[0], y - last[1]);
        });
        this.canvas.addEventListener("pointerup", event => {
            if (pressed.delete(event.pointerId) && travel < 4)
                this.onTap(event);
        });
        this.canvas.addEventListener("pointercancel", event => pressed.delete(event.pointerId));
    }

    /**
     * Each kind of view says what this, zoomBy and fit do.
     * @param {number} _x
     * @param {number} _y
     */
    dragBy(_x, _y) {}

    /**
     * @param {number} _factor
     * @param {number} _x the place on the screen that stays still
     * @param {number} _y
     */
    zoomBy(_factor, _x, _y) {}

    fit() {}

    /** @param {CanvasRenderingContext2D} context */
    paint(context) {
        this.onDraw(context);
    }

    /** Asks for a frame; any number of calls give one. */
    redraw() {
        if (this.waiting)
            return;
        this.waiting = true;
        requestAnimationFrame(() => this.waiting && this.drawNow());
    }

    drawNow() {
        this.waiting = false;
        this.width = Math.max(this.canvas.clientWidth, 1);
        this.height = Math.max(this.canvas.clientHeight, 1);
        this.ratio = devicePixelRatio;
        this.clear(this.context);
        this.paint(this.context);
    }

    /**
     * Makes a canvas white, and of this one's size and scale.
     * @param {CanvasRenderingContext2D} context
     */
    clear(context) {
        const width = Math.ceil(this.width * this.ratio), height = Math.ceil(this.height * this.ratio);
        if (context.canvas.width !== width || context.canvas.height !== height)
            Object.assign(context.canvas, { width, height });
        context.setTransform(this.ratio, 0, 0, this.ratio, 0, 0);
        context.fillStyle = "#fff";
        context.fillRect(0, 0, this.width + 1, this.height + 1);
        context.lineCap = context.lineJoin = "round";
        context.textBaseline = "middle";
    }
}

/** A map from above. `onBackground` draws what seldom changes, and `onDraw` the rest over it. */
class MapView extends Surface {
    /** @param {HTMLElement} stage */
    constructor(stage) {
        super(stage, "The map from above. Drag to move it, and scroll to zoom.");
        /** @type {Box} */
        this.box = [0, 0, 1, 1];
        this.up = -1;
        this.centre = [0.5, 0.5];
        this.closeness = 1;
        /** Pixels to a map unit. */
        this.zoom = 1;
        /** @type {(context: CanvasRenderingContext2D) => void} */
        this.onBackground = () => {};
        /** Over the background, for what changes now and then: whenever `middleKey` gives something new.
         * @type {(context: CanvasRenderingContext2D) => void} */
        this.onMiddle = () => {};
        /** @type {() => unknown} */
        this.middleKey = () => "";
        this.background = opaqueContext(make("canvas"));
        this.middle = opaqueContext(make("canvas"));
        this.backgroundKey = "";
        /** @type {unknown} */
        this.drawnMiddleKey = undefined;
    }

    /** @type {(box: Box, yDown: boolean) => void} */
    show(box, yDown) {
        this.box = box;
        this.up = yDown ? 1 : -1;
        this.fit();
        this.redrawBackground();
    }

    redrawBackground() {
        this.backgroundKey = "";
        this.redraw();
    }

    /** @param {number} x */
    screenX(x) {
        return this.width / 2 + (x - this.centre[0]) * this.zoom;
    }

    /** @param {number} y */
    screenY(y) {
        return this.height / 2 + (y - this.centre[1]) * this.zoom * this.up;
    }

    /**
     * The place on the map under an event's offsetX and offsetY.
     * @type {(x: number, y: number) => [number, number]}
     */
    toMap(x, y) {
        return [this.centre[0] + (x - this.width / 2) / this.zoom,
            this.centre[1] + (y - this.height / 2) / this.zoom * this.up];
    }

    /**
     * Whether a point on the screen is in view, or within `margin` pixels of it.
     * @type {(x: number, y: number, margin: number) => boolean}
     */
    holds(x, y, margin) {
        return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
    }

    fit() {
        this.centre = [(this.box[0] + this.box[2]) / 2, (this.box[1] + this.box[3]) / 2];
        this.closeness = 1;
        this.redraw();
    }

    /** @type {(x: number, y: number) => void} */
    dragBy(x, y) {
        this.centre = this.toMap(this.width / 2 - x, this.height / 2 - y);
        this.redraw();
    }

    /** @type {(factor: number, x: number, y: number) => void} */
    zoomBy(factor, x, y) {
        const fixed = this.toMap(x, y);
        const closeness = Math.min(Math.max(this.closeness * factor, 0.05), 1000);
        this.zoom *= closeness / this.closeness;
        this.closeness = closeness;
        const moved = this.toMap(x, y);
        this.centre = this.centre.map((value, axis) => value + fixed[axis] - moved[axis]);
        this.redraw();
    }

    /** @param {CanvasRenderingContext2D} context */
    paint(context) {
        const [left, low, right, high] = this.box;
        const fitted = Math.min(this.width / (right - left), this.height / (high - low));
        this.zoom = 0.94 * (isFinite(fitted) ? fitted : 1) * this.closeness;
        const key = [this.width, this.height, this.ratio, this.zoom, this.centre].join();
        const middleKey = this.middleKey();
        /** @type {(target: CanvasRenderingContext2D, source: CanvasRenderingContext2D) => void} */
        const copy = (target, { canvas }) =>
            target.drawImage(canvas, 0, 0, canvas.width / this.ratio, canvas.height / this.ratio);
        if (key !== this.backgroundKey) {
            this.clear(this.background);
            this.onBackground(this.background);
        }
        if (key !== this.backgroundKey || middleKey !== this.drawnMiddleKey) {
            this.clear(this.middle);
            copy(this.middle, this.background);
            this.onMiddle(this.middle);
        }
        this.backgroundKey = key;
        this.drawnMiddleKey = middleKey;
        copy(context, this.middle);
        this.onDraw(context);
        this.drawScaleBar(context);
    }

    /** @param {CanvasRenderingContext2D} context */
    drawScaleBar(context) {
        const length = roundBelow(120 / this.zoom), pixels = length * this.zoom, y = this.height - 15;
        const label = `${shortNumber(length)}   x → y ${this.up < 0 ? "↑" : "↓"}`;
        context.font = `11px ${FONT}`;
        context.fillStyle = "#ffffffd0";
        context.fillRect(6, y - 10, pixels + context.measureText(label).width + 18, 20);
        context.fillStyle = THEME.ink;
        context.fillRect(12, y + 2, pixels, 1);
        context.fillRect(12, y - 3, 1, 5);
        context.fillRect(11 + pixels, y - 3, 1, 5);
        context.textAlign = "left";
        context.fillText(label, 18 + pixels, y + 1);
    }
}
