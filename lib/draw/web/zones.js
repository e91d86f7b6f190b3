// The part of a guard's cone in which it would notice a hider, by the rule of lib/sight/vision.h. The
// method is that of lib/draw/cones.c.
/* exported Zones */
"use strict";

class Zones {
    /**
     * @param {Zone[]} zones where they overlap, the last holds
     * @param {number} close within this distance no zone hides anyone
     */
    constructor(zones, close) {
        this.zones = zones;
        this.close = close;
        this.brightest = zones.reduce((most, zone) => Math.max(most, zone.visibility), 1);
    }

    /** @type {(zones: Zone[], x: number, y: number) => number} */
    static visibilityAt(zones, x, y) {
        for (let z = zones.length - 1; z >= 0; z--) {
            const zone = zones[z];
            let inside = false;
            for (let i = 0, j = zone.x.length - 1; i < zone.x.length; j = i++)
                if ((zone.y[i] > y) !== (zone.y[j] > y) &&
                    x < zone.x[i] + (zone.x[j] - zone.x[i]) * (y - zone.y[i]) / (zone.y[j] - zone.y[i]))
                    inside = !inside;
            if (inside)
                return zone.visibility;
        }
        return 1;
    }

    /**
     * The shares of the way from the eye to a point at which an edge of a zone is crossed, with 0 and 1.
     * @type {(zones: Zone[], eye: Agent, dx: number, dy: number) => number[]}
     */
    static crossings(zones, eye, dx, dy) {
        const shares = [0, 1];
        for (const { x, y } of zones)
            for (let i = 0, j = x.length - 1; i < x.length; j = i++) {
                const ax = x[i] - eye.x, ay = y[i] - eye.y, bx = x[j] - eye.x, by = y[j] - eye.y;
                const from = dx * ay - dy * ax, to = dx * by - dy * bx, share = (ax * by - ay * bx) / (to - from);
                if ((from > 0) !== (to > 0) && share > 0 && share < 1)
                    shares.push(share);
            }
        return shares.sort((a, b) => a - b);
    }

    /**
     * Outlines of four corners each; or nothing, if no zone is near enough to matter.
     * @param {Agent} eye
     * @param {number} range the guard's own
     * @param {number[]} outline of its cone, at the range for the brightest zone
     * @returns {number[][] | undefined}
     */
    noticed(eye, range, outline) {
        const reach = range * this.brightest, pieces = [];
        const near = this.zones.filter(({ box }) =>
            box[0] < eye.x + reach && box[2] > eye.x - reach && box[1] < eye.y + reach && box[3] > eye.y - reach);
        if (this.brightest === 1 && near.every(zone => zone.visibility === 1))
            return undefined;
        for (let i = 0; i + 3 < outline.length; i += 2) {
            const [ax, ay, bx, by] = [0, 1, 2, 3].map(k => outline[i + k] - (k % 2 ? eye.y : eye.x));
            const dx = (ax + bx) / 2, dy = (ay + by) / 2, length = Math.hypot(dx, dy);
            const shares = Zones.crossings(near, eye, dx, dy);
            /** @type {number[][]} */
            const spans = [];
            for (let k = 1; k < shares.length; k++) {
                const from = shares[k - 1], middle = (from + shares[k]) / 2, last = spans[spans.length - 1];
                const visibility = Zones.visibilityAt(near, eye.x + middle * dx, eye.y + middle * dy);
                const to = Math.min(shares[k], Math.max(visibility * range, Math.min(this.close, range)) / length);
                if (to > from && last && last[1] === from)
                    last[1] = to;
                else if (to > from)
                    spans.push([from, to]);
            }
            for (const [from, to] of spans)
                pieces.push([from * ax, from * ay, to * ax, to * ay, to * bx, to * by, from * bx, from * by]
                    .map((offset, axis) => offset + (axis % 2 ? eye.y : eye.x)));
        }
        return pieces;
    }
}
