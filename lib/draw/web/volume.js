// A gap's space-time volume in 3D, with time rising from the map. Needs view.js and scene.js.
/* global Surface, FONT, roundBelow, shortNumber, addOutlines, addMarker, paintPath, itemFill, countUpTo */
/* exported VolumeView, routeAt */
"use strict";

/**
 * Where a route is at a time.
 * @type {(route: Volume["routes"][0], time: number) => [number, number]}
 */
function routeAt({ x, y, t }, time) {
    const from = Math.max(countUpTo(t.length, i => t[i], time) - 1, 0), to = Math.min(from + 1, t.length - 1);
    const share = to > from ? Math.max((time - t[from]) / (t[to] - t[from]), 0) : 0;
    return [x[from] + share * (x[to] - x[from]), y[from] + share * (y[to] - y[from])];
}

/** Drag to turn it. The projection is the one in lib/draw/solid.c. */
class VolumeView extends Surface {
    /**
     * @param {HTMLElement} stage
     * @param {[number, number]} angles the eye's degrees round the map, and above it
     */
    constructor(stage, angles = [30, 28]) {
        super(stage, "The gap in space and time. Drag to turn it, and scroll to zoom.");
        this.home = angles;
        this.azimuth = angles[0];
        this.elevation = angles[1];
        this.closeness = 1;
        /** @type {Volume | undefined} */
        this.volume = undefined;
        /**
         * Drawn on the ground: areas and walls.
         * @type {Layer[]}
         */
        this.floor = [];
        this.yDown = false;
        /** Where the routes' walkers are; NaN for none. */
        this.time = NaN;
        /**
         * The plan's heat map, whose colours the columns take. Without one there are no columns.
         * @type {Layer | undefined}
         */
        this.heat = undefined;
    }

    /** @type {(volume: Volume | undefined, layers: Layer[], yDown: boolean) => void} */
    show(volume, layers, yDown) {
        this.volume = volume;
        this.floor = layers.filter(layer => layer.kind === "area" || layer.kind === "outside");
        this.heat = layers.find(layer => layer.kind === "cells" && layer.scale);
        this.yDown = yDown;
        this.redraw();
    }

    fit() {
        [this.azimuth, this.elevation] = this.home;
        this.closeness = 1;
        this.redraw();
    }

    /** @type {(x: number, y: number) => void} */
    dragBy(x, y) {
        this.azimuth -= 0.4 * x;
        this.elevation = Math.min(Math.max(this.elevation + 0.3 * y, 0), 90);
        this.redraw();
    }

    /** @param {number} factor */
    zoomBy(factor) {
        this.closeness = Math.min(Math.max(this.closeness * factor, 0.3), 20);
        this.redraw();
    }

    /**
     * Gives a point's place on the screen, and how far from the eye it stands.
     * @param {Volume} volume
     * @returns {(x: number, y: number, time: number) => [number, number, number]}
     */
    projection({ ground, t1, t2 }) {
        const width = ground[2] - ground[0], depth = ground[3] - ground[1];
        const tall = 0.6 * Math.max(width, depth), across = Math.hypot(width, depth);
        const turn = this.azimuth * Math.PI / 180, tilt = this.elevation * Math.PI / 180;
        const [cosTurn, sinTurn, cosTilt, sinTilt] = [Math.cos(turn), Math.sin(turn), Math.cos(tilt), Math.sin(tilt)];
        const zoom = this.closeness * Math.min(0.92 * this.width / across,
            0.9 * this.height / (across * sinTilt + tall * cosTilt));
        return (x, y, time) => {
            const east = x - ground[0] - width / 2, north = (y - ground[1] - depth / 2) * (this.yDown ? -1 : 1);
            const away = north * cosTurn - east * sinTurn, up = tall * (((time - t1) / (t2 - t1) || 0) - 0.5);
            return [this.width / 2 + 12 + zoom * (east * cosTurn + north * sinTurn),
                this.height / 2 - zoom * (away * sinTilt + up * cosTilt), away];
        };
    }

    /** @param {CanvasRenderingContext2D} context */
    paint(context) {
        const { volume } = this;
        if (!volume)
            return;
        const project = this.projection(volume);
        /** @type {(x: number, y: number, time: number) => void} */
        const lineTo = (x, y, time) => {
            const [screenX, screenY] = project(x, y, time);
            context.lineTo(screenX, screenY);
        };
        const brush = { context, volume, project, lineTo };
        context.beginPath();
        this.drawFloor(brush);
        this.drawTimeAxis(brush);
        if (this.heat)
            this.drawColumns(brush, this.heat);
        this.drawRoutes(brush);
    }

    /**
     * @typedef {object} Brush
     * @property {CanvasRenderingContext2D} context
     * @property {Volume} volume
     * @property {(x: number, y: number, time: number) => [number, number, number]} project
     * @property {(x: number, y: number, time: number) => void} lineTo
     */

    /**
     * Adds a rectangle of the map, at a time, to the path.
     * @type {(brush: Brush, box: Box, time: number) => void}
     */
    addLevel({ context, project, lineTo }, [left, low, right, high], time) {
        const [x, y] = project(left, high, time);
        context.moveTo(x, y);
        lineTo(left, low, time);
        lineTo(right, low, time);
        lineTo(right, high, time);
        context.lineTo(x, y);
    }

    /** @param {Brush} brush */
    drawFloor(brush) {
        const { context, volume, project } = brush, { ground, t1, columns, cell } = volume;
        context.save();
        this.addLevel(brush, ground, t1);
        context.clip();
        context.beginPath();
        for (const layer of this.floor) {
            if (layer.kind === "outside")
                context.rect(-9, -9, this.width + 18, this.height + 18);
            addOutlines(context, layer, (x, y) => /** @type {[number, number]} */ (project(x, y, t1).slice(0, 2)));
            paintPath(context, { ...layer, width: 0.7 }, "evenodd");
        }
        context.restore();
        for (let i = 0; i < columns.x.length; i++) {
            const x = columns.x[i], y = columns.y[i], half = 0.46 * cell;
            this.addLevel(brush, [x - half, y - half, x + half, y + half], t1);
            paintPath(context, { fill: THEME.ramps.tiles[16] + "90" });
        }
        this.addLevel(brush, ground, t1);
        paintPath(context, { stroke: THEME.faint, width: 1 });
    }

    /** @param {Brush} brush */
    drawTimeAxis(brush) {
        const { context, project, lineTo, volume: { ground, t1, t2 } } = brush;
        const [left, low, right, high] = ground, corners = [[left, low], [right, low], [right, high], [left, high]];
        const [x, y] = corners.sort((a, b) => project(a[0], a[1], t1)[0] - project(b[0], b[1], t1)[0])[0];
        const [screenX, top] = project(x, y, t2), room = project(x, y, t1)[1] - top;
        if (this.time > t1) {
            this.addLevel(brush, ground, this.time);
            paintPath(context, { fill: THEME.ink + "08", stroke: THEME.ink + "50", width: 0.8, dash: 4 });
        }
        if (room < 30)
            return;
        lineTo(x, y, t1);
        lineTo(x, y, t2);
        context.font = `11px ${FONT}`;
        context.fillStyle = THEME.ink;
        context.textAlign = "right";
        const step = roundBelow((t2 - t1) * Math.min(70 / room, 1));
        for (let tick = Math.ceil(t1 / step); tick * step <= t2 + step / 1e6; tick++) {
            const height = project(x, y, tick * step)[1];
            context.moveTo(screenX, height);
            context.lineTo(screenX - 4, height);
            context.fillText(shortNumber(tick * step), screenX - 7, height);
        }
        context.textAlign = "center";
        context.fillText("time, s", screenX, top - 14);
        paintPath(context, { stroke: THEME.ink, width: 1 });
    }

    /**
     * Far ones first. The columns are narrower than their tiles, to leave a view between them.
     * @param {Brush} brush
     * @param {Layer} heat
     */
    drawColumns(brush, heat) {
        const { context, project, lineTo, volume: { columns, cell } } = brush, half = 0.24 * cell;
        const order = Array.from(columns.x, (x, i) => ({ i, away: project(x, columns.y[i], 0)[2] }));
        /** @type {(x: number, y: number) => string} */
        const columnOver = (x, y) => `${Math.floor(x / cell)},${Math.floor(y / cell)}`;
        const tiles = new Map(Array.from(heat.x, (x, i) => [columnOver(x, heat.y[i]), i]));
        const nearX = project(-1, 0, 0)[2] < project(1, 0, 0)[2] ? -half : half;
        const nearY = project(0, -1, 0)[2] < project(0, 1, 0)[2] ? -half : half;
        for (const { i } of order.sort((a, b) => b.away - a.away || a.i - b.i)) {
            const x = columns.x[i], y = columns.y[i], from = columns.t1[i], to = columns.t2[i];
            const fill = itemFill(heat, tiles.get(columnOver(x, y)) || 0);
            const paint = { fill: fill + "c0", stroke: THEME.ink + "50", width: 0.5 };
            for (const [farX, farY] of to > from ? [[-nearX, nearY], [nearX, -nearY]] : []) {
                lineTo(x + nearX, y + nearY, from);
                lineTo(x + farX, y + farY, from);
                lineTo(x + farX, y + farY, to);
                lineTo(x + nearX, y + nearY, to);
                context.closePath();
                paintPath(context, paint);
            }
            this.addLevel(brush, [x - half, y - half, x + half, y + half], to);
            paintPath(context, { ...paint, fill });
        }
    }

    /** @param {Brush} brush */
    drawRoutes({ context, project, lineTo, volume }) {
        for (const route of volume.routes) {
            for (const paint of [{ stroke: "#fff", width: 4.6 }, { stroke: route.colour, width: 2.6 }]) {
                for (let i = 0; i < route.t.length; i++)
                    lineTo(route.x[i], route.y[i], route.t[i]);
                paintPath(context, paint);
            }
        }
        for (const route of isNaN(this.time) ? [] : volume.routes) {
            const [x, y] = routeAt(route, this.time), [screenX, screenY] = project(x, y, this.time);
            lineTo(x, y, volume.t1);
            lineTo(x, y, this.time);
            paintPath(context, { stroke: route.colour, width: 1, dash: 3 });
            addMarker(context, "dot", screenX, screenY, 6);
            paintPath(context, { fill: route.colour, stroke: "#fff", width: 1.6 });
        }
    }
}
