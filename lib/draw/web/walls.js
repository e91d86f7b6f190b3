// Cuts view cones at the walls and the shut doors, for drawing only: who sees whom is the engine's to say.
/* exported Walls */
"use strict";

/** Radians between the points of an arc that looks round. */
const SMOOTH_STEP = 0.025;

/** A map's walls, sorted into a grid of square bins. */
class Walls {
    /**
     * @param {Rings} rings the sight layer, which has free space on the left of each wall
     */
    constructor({ x, y, counts = [] }) {
        this.x = x;
        this.y = y;
        /**
         * The doors that are shut, each as x1, y1, x2, y2.
         * @type {number[][]}
         */
        this.doors = [];
        /** Set by a cone whose outline joins rays, and so may cut across a wall. */
        this.rough = false;
        /** Wall i runs from point i to this one. */
        this.next = new Int32Array(x.length);
        for (let ring = 0, first = 0; ring < counts.length; first += counts[ring++])
            for (let i = 0; i < counts[ring]; i++)
                this.next[first + i] = first + (i + 1) % counts[ring];

        let left = Infinity, low = Infinity, right = -Infinity, high = -Infinity;
        for (let i = 0; i < x.length; i++) {
            left = Math.min(left, x[i]);
            right = Math.max(right, x[i]);
            low = Math.min(low, y[i]);
            high = Math.max(high, y[i]);
        }
        this.size = Math.max(right - left, high - low);
        /** More than rounding can have moved an agent or a wall. */
        this.slack = this.size * 2e-5;
        this.side = Math.min(Math.ceil(Math.sqrt(x.length)), 512) + 1;
        this.cell = this.size / (this.side - 1);
        this.left = left - this.cell / 2;
        this.low = low - this.cell / 2;
        /** @type {number[][]} */
        this.bins = Array.from({ length: this.side * this.side }, () => []);
        for (let wall = 0; wall < x.length; wall++)
            this.addToBins(wall);
    }

    /** @param {number} offset from the grid's edge */
    binAt(offset) {
        return Math.min(Math.max(Math.floor(offset / this.cell), 0), this.side - 1);
    }

    /** @param {number} wall */
    addToBins(wall) {
        const ax = this.x[wall] - this.left, bx = this.x[this.next[wall]] - this.left;
        const ay = this.y[wall] - this.low, by = this.y[this.next[wall]] - this.low;
        const { slack, cell } = this;
        /** @param {number} y */
        const xAt = y => ax + (bx - ax) * Math.min(Math.max((y - ay) / (by - ay), 0), 1);
        const lastRow = this.binAt(Math.max(ay, by) + slack);
        for (let row = this.binAt(Math.min(ay, by) - slack); row <= lastRow; row++) {
            const ends = ay === by ? [ax, bx] : [xAt(row * cell - slack), xAt((row + 1) * cell + slack)];
            const last = this.binAt(Math.max(...ends) + slack);
            for (let column = this.binAt(Math.min(...ends) - slack); column <= last; column++)
                this.bins[row * this.side + column].push(wall);
        }
    }

    /**
     * Agents hug walls, and rounding may put them just inside. This moves an eye clear.
     * @type {(x: number, y: number) => [number, number]}
     */
    standClear(x, y) {
        let pushX = 0, pushY = 0;
        for (const wall of this.bins[this.binAt(y - this.low) * this.side + this.binAt(x - this.left)]) {
            const dx = this.x[this.next[wall]] - this.x[wall], dy = this.y[this.next[wall]] - this.y[wall];
            const px = x - this.x[wall], py = y - this.y[wall], length = Math.sqrt(dx * dx + dy * dy);
            const share = Math.min(Math.max((px * dx + py * dy) / (length * length), 0), 1);
            if ((px - share * dx) ** 2 + (py - share * dy) ** 2 < this.slack ** 2) {
                pushX -= dy / length;
                pushY += dx / length;
            }
        }
        const factor = 2 * this.slack / (Math.sqrt(pushX * pushX + pushY * pushY) || 1);
        return [x + factor * pushX, y + factor * pushY];
    }

    /**
     * How far a ray gets along the unit vector (dx, dy), up to `range`.
     * @type {(x: number, y: number, dx: number, dy: number, range: number) => number}
     */
    cast(x, y, dx, dy, range) {
        const { cell, side } = this;
        let column = this.binAt(x - this.left), row = this.binAt(y - this.low), reach = range;
        let toColumn = dx ? (this.left + (column + Number(dx > 0)) * cell - x) / dx : Infinity;
        let toRow = dy ? (this.low + (row + Number(dy > 0)) * cell - y) / dy : Infinity;
        for (let i = 0; i < this.doors.length; i++) {
            const door = this.doors[i];
            const ax = door[0] - x, ay = door[1] - y, bx = door[2] - x, by = door[3] - y;
            const startSide = dx * ay - dy * ax, endSide = dx * by - dy * bx;
            // Its ends are given the slack, or rounding would let rays by.
            const along = startSide / (startSide - endSide), distance = (ax * by - ay * bx) / (endSide - startSide);
            if (Math.abs(along - 0.5) <= 0.5 + this.slack / Math.hypot(bx - ax, by - ay) && distance >= 0)
                reach = Math.min(reach, distance);
        }
        while (column >= 0 && row >= 0 && column < side && row < side) {
            const bin = this.bins[row * side + column];
            for (let i = 0; i < bin.length; i++) {
                const ax = this.x[bin[i]] - x, bx = this.x[this.next[bin[i]]] - x;
                const ay = this.y[bin[i]] - y, by = this.y[this.next[bin[i]]] - y;
                // A wall that faces the eye runs from the ray's right to its left.
                const startSide = dx * ay - dy * ax, endSide = dx * by - dy * bx;
                if (startSide > 0 || endSide < 0 || startSide === endSide)
                    continue;
                const distance = (ax * by - ay * bx) / (endSide - startSide);
                if (distance >= 0 && distance < reach)
                    reach = distance;
            }
            if (reach <= Math.min(toColumn, toRow))
                break;
            if (toColumn < toRow) {
                column += Math.sign(dx);
                toColumn += cell / Math.abs(dx);
            } else {
                row += Math.sign(dy);
                toRow += cell / Math.abs(dy);
            }
        }
        return reach;
    }

    /**
     * Reports the offset from (x, y) of each corner in range, and of each place where a wall leaves
     * the range: all the places at which the outline of a view can bend.
     * @type {(x: number, y: number, range: number, report: (dx: number, dy: number) => void) => void}
     */
    findBends(x, y, range, report) {
        for (const door of this.doors)
            for (const end of [0, 2].filter(at => Math.hypot(door[at] - x, door[at + 1] - y) < range))
                report(door[end] - x, door[end + 1] - y);
        const [first, last] = [x - range, x + range].map(edge => this.binAt(edge - this.left));
        for (let row = this.binAt(y - range - this.low); row <= this.binAt(y + range - this.low); row++)
            for (let column = first; column <= last; column++)
                for (const wall of this.bins[row * this.side + column]) {
                    const ax = this.x[wall] - x, ay = this.y[wall] - y;
                    const dx = this.x[this.next[wall]] - x - ax, dy = this.y[this.next[wall]] - y - ay;
                    const beyond = ax * ax + ay * ay - range * range, square = dx * dx + dy * dy;
                    const along = ax * dx + ay * dy, root = Math.sqrt(along * along - square * beyond);
                    if (beyond <= 0)
                        report(ax, ay);
                    for (const share of [(-along - root) / square, (-along + root) / square])
                        if (share > 0 && share < 1)
                            report(ax + share * dx, ay + share * dy);
                }
    }

    /**
     * The rays, in radians past `start`, that pass just to either side of each bend in a view, and
     * enough others for a smooth arc.
     * @type {(x: number, y: number, range: number, start: number, span: number) => number[]}
     */
    exactAngles(x, y, range, start, span) {
        const whole = 2 * Math.PI, hair = 1e-6, steps = Math.ceil(span / SMOOTH_STEP);
        const angles = Array.from({ length: steps + 1 }, (_, i) => span * i / steps);
        this.findBends(x, y, range, (dx, dy) => {
            const angle = ((Math.atan2(dy, dx) - start) % whole + whole) % whole;
            if (angle > hair && angle < span - hair)
                angles.push(angle - hair, angle + hair);
        });
        return angles.sort((a, b) => a - b);
    }

    /**
     * The outline of what an agent sees, as x, y, x, y...
     * @param {Agent} agent
     * @param {Eyesight} sight
     * @param {number} rays how many to spread evenly, unless the outline is cheap to find exactly
     * @returns {number[]}
     */
    cone(agent, sight, rays) {
        const [x, y] = this.standClear(agent.x, agent.y), allRound = sight.fov >= 360;
        const range = Math.min(sight.range, 2 * this.size), span = sight.fov * Math.PI / 180;
        const start = agent.heading * Math.PI / 180 - span / 2;
        const isFan = sight.rays > 1 && sight.rays <= Math.max(rays, 32);
        const likelyCorners = this.x.length * Math.min(2 * range / this.size, 1) ** 2;
        const angles = !isFan && rays > span / SMOOTH_STEP && likelyCorners < 4 * rays ?
            this.exactAngles(x, y, range, start, span) : undefined;
        const steps = angles ? angles.length - 1 :
            isFan ? sight.rays - Number(!allRound) : Math.ceil(Math.max(rays, sight.fov / 30));
        this.rough = this.rough || !angles;
        const outline = allRound ? [] : [x, y];
        for (let i = 0; i <= steps; i++) {
            const angle = start + (angles ? angles[i] : span * i / steps);
            const dx = Math.cos(angle), dy = Math.sin(angle), reach = this.cast(x, y, dx, dy, range);
            outline.push(x + reach * dx, y + reach * dy);
        }
        return outline;
    }
}
