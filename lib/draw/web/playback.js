// Looks up any moment of a recorded episode. Needs data.js.
/* global countUpTo */
/* exported Playback */
"use strict";

/** Times are packed to the microsecond. */
const TIME_SLACK = 1e-6;

/** @typedef {PlaybackData["tracks"][0] & {first: number, states: Remark[]}} Track */

/** An overlay's values at any time, reached from those last asked for. */
class Overlay {
    /** @param {OverlayData} data */
    constructor(data) {
        this.data = data;
        this.values = new Float64Array(data.count);
        /** How many of its times, and of its changes, have been applied. */
        this.frames = this.changes = 0;
    }

    /**
     * How many times it has changed by then.
     * @param {number} time
     */
    frameAt(time) {
        const { times } = this.data;
        return countUpTo(times.length, i => times[i], time + TIME_SLACK);
    }

    /**
     * Each item's value. The array is reused.
     * @param {number} time
     */
    valuesAt(time) {
        const { counts, items, changes } = this.data, { values } = this, wanted = this.frameAt(time);
        /** @type {(index: number, sign: number) => void} */
        const apply = (index, sign) => {
            values[items[index]] = Math.round(100 * values[items[index]] + sign * changes[index]) / 100;
        };
        while (this.frames < wanted)
            for (let left = counts[this.frames++]; left > 0; left--)
                apply(this.changes++, 1);
        while (this.frames > wanted)
            for (let left = counts[--this.frames]; left > 0; left--)
                apply(--this.changes, -1);
        return values;
    }
}

class Playback {
    /** @param {PlaybackData} data */
    constructor(data) {
        this.data = data;
        let first = 0;
        /** @type {Track[]} */
        this.tracks = data.tracks.map(track => ({ ...track, first: (first += track.count) - track.count, states: [] }));
        this.byName = new Map(this.tracks.map(track => [track.team + track.id, track]));
        this.poseTimes = Float64Array.from(data.poses.frame, frame => data.times[frame]);
        this.overlays = data.overlays.map(overlay => new Overlay(overlay));
        for (const remark of data.remarks.filter(({ kind }) => kind === "state")) {
            const track = this.byName.get(remark.team + remark.agent);
            if (track)
                track.states.push(remark);
        }
    }

    /**
     * The index of the track's last pose at or before the time.
     * @type {(track: Track, time: number) => number}
     */
    poseBefore({ first, count }, time) {
        return first - 1 + countUpTo(count, i => this.poseTimes[first + i], time + TIME_SLACK);
    }

    /**
     * Nothing before the agent's first row or after its last.
     * @type {(track: Track, time: number) => Agent | undefined}
     */
    agentAt(track, time) {
        const { x, y, heading, seen } = this.data.poses, times = this.poseTimes;
        const last = track.first + track.count - 1, from = this.poseBefore(track, time);
        if (from < track.first || time > times[last] + TIME_SLACK)
            return undefined;
        const to = Math.min(from + 1, last);
        const share = to > from ? (time - times[from]) / (times[to] - times[from]) : 0;
        const turned = heading[from] + share * (heading[to] - heading[from]);
        const { states } = track, latest = states.length === 0 ? undefined :
            states[countUpTo(states.length, i => states[i].t, time + TIME_SLACK) - 1];
        return {
            team: track.team,
            id: track.id,
            x: x[from] + share * (x[to] - x[from]),
            y: y[from] + share * (y[to] - y[from]),
            heading: turned - 360 * Math.ceil(turned / 360 - 0.5),
            seen: seen[from] === 1,
            sight: track.sight || this.data.sight[track.team],
            name: track.name,
            camera: track.camera,
            state: latest && latest.text,
        };
    }

    /** @type {(team: Team, id: number, time: number) => Agent | undefined} */
    find(team, id, time) {
        const track = this.byName.get(team + id);
        return track && this.agentAt(track, time);
    }

    /** @type {(time: number) => Agent[]} */
    agentsAt(time) {
        const agents = [];
        for (const track of this.tracks) {
            const agent = this.agentAt(track, time);
            if (agent)
                agents.push(agent);
        }
        return agents;
    }

    /**
     * The values of the overlay of that name; none if there is no such overlay.
     * @type {(name: string, time: number) => Numbers}
     */
    valuesAt(name, time) {
        const overlay = this.overlays.find(({ data }) => data.name === name);
        return overlay ? overlay.valuesAt(time) : [];
    }

    /** @param {number} time */
    beliefAt(time) {
        return this.valuesAt("belief", time);
    }

    /** @type {(team: Team, id: number) => string} */
    nameOf(team, id) {
        const track = this.byName.get(team + id);
        return (track && track.name) || `${team} ${id}`;
    }

    /**
     * The latest remarks up to the time, latest first: at most `most`, from the last `seconds`.
     * @type {(time: number, seconds: number, most: number) => Remark[]}
     */
    remarksBefore(time, seconds, most) {
        const { remarks } = this.data;
        /** @param {number} limit */
        const upTo = limit => countUpTo(remarks.length, i => remarks[i].t, limit + TIME_SLACK);
        const end = upTo(time);
        return remarks.slice(Math.max(upTo(time - seconds), end - most), end).reverse();
    }

    /**
     * The stretches of time for which each hider was seen.
     * @returns {[number, number][]}
     */
    alerts() {
        /** @type {[number, number][]} */
        const spans = [];
        for (const { first, count } of this.tracks.filter(track => track.team === "hider"))
            for (let i = first; i + 1 < first + count; i++)
                if (this.data.poses.seen[i])
                    spans.push([this.poseTimes[i], this.poseTimes[i + 1]]);
        return spans;
    }
}
