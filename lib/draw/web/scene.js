// Draws the layers of a scene (see lib/draw/scene.h) on a MapView. Needs view.js.
/* global FONT */
/* exported drawLayer, rampColour, itemFill, addMarker, paintPath, addOutlines, drawNote, drawSwatch */
"use strict";

/**
 * @param {string[]} ramp
 * @param {number} share from 0 to 1
 */
function rampColour(ramp, share) {
    return ramp[Math.round(Math.min(Math.max(share || 0, 0), 1) * (ramp.length - 1))];
}

/**
 * Dark or white, whichever reads better on a colour, as in lib/draw/theme.c.
 * @param {string} ground
 */
function colourForText(ground) {
    const [red, green, blue] = [1, 3, 5].map(at => parseInt(ground.slice(at, at + 2), 16) / 255);
    return 0.299 * red + 0.587 * green + 0.114 * blue > 0.47 ? THEME.ink : "#fff";
}

/**
 * Adds a marker to the current path.
 * @param {CanvasRenderingContext2D} context
 * @param {Marker} marker
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} [angle] in radians on the screen: where an agent points, or how far round a gauge goes
 */
function addMarker(context, marker, x, y, radius, angle = 0) {
    if (marker === "dot") {
        context.moveTo(x + radius, y);
        context.arc(x, y, radius, 0, 2 * Math.PI);
    } else if (marker === "agent") {
        context.moveTo(x + 1.9 * radius * Math.cos(angle), y + 1.9 * radius * Math.sin(angle));
        context.arc(x, y, radius, angle + 1, angle - 1);
        context.closePath();
    } else if (marker === "gauge") {
        context.moveTo(x, y - radius);
        context.arc(x, y, radius, -Math.PI / 2, angle - Math.PI / 2);
    } else if (marker !== "speech" && marker !== "name") {
        const [corners, even, odd, turn] = {
            square: [4, 1.25, 1.25, 0.125], diamond: [4, 1.25, 1.25, 0], triangle: [3, 1.4, 1.4, 0],
            star: [10, 1.5, 0.65, 0], cross: [8, 1.5, 0.45, 0.125],
        }[marker];
        for (let i = 0; i <= corners; i++) {
            const spoke = 2 * Math.PI * (turn + i / corners), reach = radius * (i % 2 ? odd : even);
            context[i ? "lineTo" : "moveTo"](x + reach * Math.sin(spoke), y - reach * Math.cos(spoke));
        }
    }
}

/**
 * Fills and strokes the current path, and starts another.
 * @param {CanvasRenderingContext2D} context
 * @param {{fill?: string, stroke?: string, width?: number, dash?: number}} paint
 * @param {CanvasFillRule} [rule]
 */
function paintPath(context, paint, rule = "nonzero") {
    if (paint.fill) {
        context.fillStyle = paint.fill;
        context.fill(rule);
    }
    if (paint.stroke) {
        context.strokeStyle = paint.stroke;
        context.lineWidth = paint.width || 1;
        if (paint.dash)
            context.setLineDash([paint.dash]);
        context.stroke();
        if (paint.dash)
            context.setLineDash([]);
    }
    context.beginPath();
}

/**
 * Adds each ring or line of a layer to the current path.
 * @param {CanvasRenderingContext2D} context
 * @param {Rings} layer
 * @param {(x: number, y: number) => [number, number]} project from the map to the screen
 * @param {() => void} [afterEach]
 */
function addOutlines(context, layer, project, afterEach) {
    const counts = layer.counts || [], closed = layer.kind !== "lines";
    for (let item = 0, first = 0; item < counts.length; first += counts[item++]) {
        // A ring returns to its start by a line, because closePath is slow in a long path.
        for (let i = 0; i < counts[item] + Number(closed); i++) {
            const at = first + i % counts[item];
            context[i ? "lineTo" : "moveTo"](...project(layer.x[at], layer.y[at]));
        }
        if (afterEach)
            afterEach();
    }
}

/**
 * 1, or less for a layer so dense on the screen that full strokes would clog.
 * @param {MapView} view
 * @param {Layer} layer
 */
function layerWeight(view, layer) {
    let shown = 1;
    for (let i = 0; i < layer.x.length; i++)
        shown += Number(view.holds(view.screenX(layer.x[i]), view.screenY(layer.y[i]), 0));
    const roomy = layer.kind === "marks" ? 14 * (layer.size || 1) : 16;
    return Math.min(Math.max(Math.sqrt(view.width * view.height / shown) / roomy, 0.3), 1);
}

/**
 * @param {Layer} layer
 * @param {number} item
 */
function itemShare(layer, item) {
    const { scale, values } = layer;
    return scale && values ? (values[item] - scale.low) / (scale.high - scale.low) : 0;
}

/** @type {(layer: Layer, item: number) => string | undefined} */
function itemFill(layer, item) {
    return layer.scale ? rampColour(THEME.ramps[layer.scale.ramp], itemShare(layer, item)) : layer.fill;
}

/** @type {(context: CanvasRenderingContext2D, view: MapView, layer: Layer) => void} */
function drawCells(context, view, layer) {
    const side = (layer.size || 1) * view.zoom, { texts } = layer;
    const rule = texts && side > 8 ? 1 / view.ratio : 0;
    const letters = texts ? texts.reduce((most, text) => Math.max(most, text.length), 1) : Infinity;
    const type = Math.min(2.05 * side / letters, 13);
    /**
     * Edges on whole pixels leave no seams.
     * @param {number} place
     */
    const snap = place => Math.round(place * view.ratio) / view.ratio;
    context.font = `${type}px ${FONT}`;
    context.textAlign = "center";
    for (let i = 0; i < layer.x.length; i++) {
        const x = view.screenX(layer.x[i]), y = view.screenY(layer.y[i]);
        if (!view.holds(x, y, side))
            continue;
        const left = snap(x - side / 2), top = snap(y - side / 2);
        const ground = context.fillStyle = itemFill(layer, i) || THEME.ink;
        context.fillRect(left, top, snap(x + side / 2) - left - rule, snap(y + side / 2) - top - rule);
        if (texts && type >= 7) {
            context.fillStyle = colourForText(ground);
            context.fillText(texts[i], x, top + 0.75 * type);
        }
    }
}

/**
 * A text beside a mark, or in a bubble for speech. It gives up rather than cover another.
 * @type {(context: CanvasRenderingContext2D, view: MapView, look: Look, x: number, y: number, text: string) => void}
 */
function drawNote(context, view, look, x, y, text) {
    const speech = look.marker === "speech", margin = speech ? 6 : 2, longest = 48;
    const shown = text.length > longest ? text.slice(0, longest) + "…" : text;
    context.font = `${speech ? 12 : 11}px ${FONT}`;
    if (look.marker === "name") {
        Object.assign(context, { textAlign: "center", fillStyle: THEME.faint }).fillText(shown, x, y);
        return;
    }
    const width = context.measureText(shown).width + 2 * margin, height = speech ? 20 : 13;
    const away = speech ? 11 : 0.8 * (look.size || 3) + 1;
    // A bubble that finds no room stands further off, on a longer stalk.
    const box = view.placeNote(x, y, away, width, height) ||
        (speech ? view.placeNote(x, y, away + height + 1, width, height) : undefined);
    if (!box)
        return;
    const [left, top, right, bottom] = box;
    context.beginPath();
    context.rect(left, top, width, height);
    if (speech) {
        context.moveTo(x + 5 * Math.sign(left - x), y + 5 * Math.sign(top - y));
        context.lineTo(left > x ? left : right, top > y ? top : bottom);
    }
    paintPath(context, speech ? look : { fill: "#ffffffcc" });
    context.textAlign = "left";
    context.fillStyle = THEME.ink;
    context.fillText(shown, left + margin, top + height / 2 + 1);
}

/** @type {(context: CanvasRenderingContext2D, view: MapView, layer: Layer) => void} */
function drawMarks(context, view, layer) {
    const weight = layerWeight(view, layer), radius = (layer.size || 3) * weight;
    const paint = { stroke: layer.stroke, width: (layer.width || 1) * weight, fill: layer.fill };
    for (let i = 0; i < layer.x.length; i++) {
        const x = view.screenX(layer.x[i]), y = view.screenY(layer.y[i]);
        if (!view.holds(x, y, 20))
            continue;
        const value = layer.values ? layer.values[i] : 0;
        const angle = Math.PI * (layer.marker === "gauge" ? 2 * value : view.up * value / 180);
        addMarker(context, layer.marker || "dot", x, y, radius, angle);
        paint.fill = itemFill(layer, i);
        paintPath(context, paint);
        if (layer.texts && layer.texts[i] && weight === 1)
            drawNote(context, view, layer, x, y, layer.texts[i]);
    }
}

/** @type {(context: CanvasRenderingContext2D, view: MapView, layer: Layer) => void} */
function drawOutlines(context, view, layer) {
    /** @type {(x: number, y: number) => [number, number]} */
    const project = (x, y) => [view.screenX(x), view.screenY(y)];
    const weight = layerWeight(view, layer);
    const paint = { ...layer, width: (layer.width || 1) * weight };
    if (layer.cased) {
        addOutlines(context, layer, project);
        paintPath(context, { stroke: "#fff", width: paint.width + 1.8 * weight });
    }
    if (layer.kind === "outside")
        context.rect(-9, -9, view.width + 18, view.height + 18);
    const apart = layer.kind === "patches" || layer.kind === "lines";
    let item = 0;
    const paintItem = () => {
        if (layer.scale)
            paint[layer.kind === "lines" ? "stroke" : "fill"] = itemFill(layer, item++);
        paintPath(context, paint);
    };
    addOutlines(context, layer, project, apart ? paintItem : undefined);
    paintPath(context, paint, "evenodd");
}

/** @type {(context: CanvasRenderingContext2D, view: MapView, layer: Layer) => void} */
function drawLayer(context, view, layer) {
    context.beginPath();
    if (layer.kind === "cells")
        drawCells(context, view, layer);
    else if (layer.kind === "marks")
        drawMarks(context, view, layer);
    else
        drawOutlines(context, view, layer);
}

/**
 * Draws a look's key on a canvas that is 22 by 16 CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {Look} look
 */
function drawSwatch(canvas, look) {
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    Object.assign(canvas, { width: 44, height: 32 });
    context.scale(2, 2);
    const dark = look.scale && rampColour(THEME.ramps[look.scale.ramp], 0.7);
    if (look.kind === "lines") {
        context.moveTo(2, 8);
        context.lineTo(20, 8);
    } else if (look.kind === "marks") {
        addMarker(context, look.marker || "dot", 10, 8, Math.min(Math.max(look.size || 3, 2.5), 5),
            look.marker === "gauge" ? 4.4 : 0);
    } else {
        context.rect(3, 3, 16, 10);
    }
    paintPath(context, !dark ? look : look.kind === "lines" ? { ...look, stroke: dark } : { fill: dark });
}
