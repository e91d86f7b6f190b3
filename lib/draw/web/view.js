// Canvases that fill an element, and a map's view with pan and zoom. Needs data.js.
/* global make, addOutlines */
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
        /**
         * Returns a stroke to take a press for itself, instead of a drag.
         * @type {(event: PointerEvent) => Stroke | undefined}
         */
        this.onPress = () => undefined;
        /**
         * A press that did not move, and how long it lasted.
         * @type {(event: PointerEvent, milliseconds: number) => void}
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

    /** One pointer taps, drags or makes a stroke. A second finger takes that back, and zooms. */
    followPointers() {
        /** @type {Map<number, [number, number]>} */
        const pressed = new Map();
        /** @type {Stroke | undefined} */
        let stroke;
        let tapping = false, since = 0;
        this.canvas.addEventListener("pointerdown", event => {
            this.canvas.setPointerCapture(event.pointerId);
            pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
            if (stroke)
                stroke.cancel();
            stroke = pressed.size === 1 ? this.onPress(event) : undefined;
            tapping = pressed.size === 1 && !stroke;
            since = event.timeStamp;
            if (stroke)
                stroke.move(event);
        });
        this.canvas.addEventListener("pointermove", event => {
            const last = pressed.get(event.pointerId), x = event.offsetX, y = event.offsetY;
            if (!last || (tapping && Math.hypot(x - last[0], y - last[1]) < (event.pointerType === "touch" ? 12 : 4)))
                return;
            const other = [...pressed.values()].find(place => place !== last);
            pressed.set(event.pointerId, [x, y]);
            tapping = false;
            if (stroke)
                stroke.move(event);
            else if (other)
                this.zoomBy((Math.hypot(x - other[0], y - other[1]) + 1) /
                    (Math.hypot(last[0] - other[0], last[1] - other[1]) + 1), ...other);
            else
                this.dragBy(x - last[0], y - last[1]);
        });
        this.canvas.onpointerup = this.canvas.onpointercancel = event => {
            if (pressed.delete(event.pointerId) && tapping && event.type === "pointerup")
                this.onTap(event, event.timeStamp - since);
            if (stroke)
                stroke.end();
            stroke = undefined;
        };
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
        /**
         * The rings of the sight layer, for coverWalls.
         * @type {Rings | undefined}
         */
        this.walls = undefined;
        /** The background where it is wall, and clear elsewhere. */
        this.cover = /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d"));
        this.coverIsFresh = false;
        /**
         * The boxes of the texts on show, which a later one must not cover: left, top, right, bottom.
         * @type {Box[]}
         */
        this.notes = [];
        this.backgroundNotes = 0;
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
        if (key !== this.backgroundKey) {
            this.notes = [];
            this.clear(this.background);
            this.onBackground(this.background);
            this.backgroundNotes = this.notes.length;
            this.coverIsFresh = false;
        }
        if (key !== this.backgroundKey || middleKey !== this.drawnMiddleKey) {
            this.clear(this.middle);
            this.copy(this.middle, this.background);
            this.onMiddle(this.middle);
        }
        this.backgroundKey = key;
        this.drawnMiddleKey = middleKey;
        this.notes.length = this.backgroundNotes;
        this.copy(context, this.middle);
        this.onDraw(context);
        this.drawScaleBar(context);
    }

    /** @type {(target: CanvasRenderingContext2D, source: CanvasRenderingContext2D) => void} */
    copy(target, { canvas }) {
        target.drawImage(canvas, 0, 0, canvas.width / this.ratio, canvas.height / this.ratio);
    }

    /**
     * Puts the background back wherever there is wall, over cones whose outlines cut its corners.
     * @param {CanvasRenderingContext2D} context
     */
    coverWalls(context) {
        const { cover, walls } = this;
        if (!walls)
            return;
        if (!this.coverIsFresh) {
            cover.globalCompositeOperation = "source-over";
            this.clear(cover);
            this.copy(cover, this.background);
            cover.globalCompositeOperation = "destination-out";
            cover.beginPath();
            addOutlines(cover, walls, (x, y) => [this.screenX(x), this.screenY(y)]);
            cover.fill("evenodd");
            this.coverIsFresh = true;
        }
        this.copy(context, cover);
    }

    /**
     * Takes room for a text at the first of a point's four corners where it covers no other.
     * @type {(x: number, y: number, away: number, width: number, height: number) => Box | undefined}
     */
    placeNote(x, y, away, width, height) {
        for (let corner = 0; corner < 4; corner++) {
            const left = corner % 2 ? x - away - width : x + away, top = corner < 2 ? y - away - height : y + away;
            const right = left + width, bottom = top + height;
            if (this.holds(left, top, 0) && this.holds(right, bottom, 0) &&
                this.notes.every(other => other[0] > right || other[1] > bottom || other[2] < left || other[3] < top))
                return this.notes[this.notes.push([left, top, right, bottom]) - 1];
        }
        return undefined;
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
