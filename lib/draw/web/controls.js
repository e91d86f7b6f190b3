// Switches for layers that double as a legend, and a clock that plays and scrubs.
// Needs data.js, keys.js, view.js and scene.js.
/* global make, drawSwatch, shortNumber, listenToKeys */
/* exported LayerSwitches, Clock */
"use strict";

class LayerSwitches {
    /**
     * @param {HTMLElement} host
     * @param {() => void} onChange
     */
    constructor(host, onChange) {
        this.host = host;
        this.onChange = onChange;
        /**
         * The names of the layers that start switched off.
         * @type {Set<string>}
         */
        this.hidden = new Set();
        /**
         * The rows that have been switched, by label.
         * @type {Map<string, boolean>}
         */
        this.switched = new Map();
        /** @type {Look[]} */
        this.rows = [];
        host.classList.add("switches");
    }

    /**
     * A look without a label goes with the first row of its name.
     * @param {{name: string, label?: string}} look
     */
    isOn(look) {
        const { label = "" } = look.label ? look : this.rows.find(({ name }) => name === look.name) || look;
        const switched = this.switched.get(label);
        return switched === undefined ? !this.hidden.has(look.name) : switched;
    }

    /**
     * Lists a row for each label.
     * @param {Look[]} looks
     */
    list(looks) {
        this.rows = [...new Map(looks.filter(look => look.label).map(look => [look.label, look])).values()];
        this.host.replaceChildren(...this.rows.flatMap(look => this.row(look)));
    }

    /**
     * @param {Look} look
     * @returns {HTMLElement[]}
     */
    row(look) {
        const box = make("input", { type: "checkbox", name: look.name, value: look.label, checked: this.isOn(look) });
        box.onchange = () => {
            this.switched.set(box.value, box.checked);
            this.onChange();
        };
        const swatch = make("canvas");
        drawSwatch(swatch, look);
        const label = make("label", {}, box, swatch, look.label || "");
        if (!look.scale)
            return [label];
        const bar = make("div", { className: "bar" });
        bar.style.background = `linear-gradient(to right, ${THEME.ramps[look.scale.ramp].join()})`;
        const ends = [look.scale.low, look.scale.high].map(end => make("span", {}, shortNumber(end)));
        return [label, make("div", { className: "ramp" }, bar, make("div", { className: "ends" }, ...ends))];
    }
}

/** Fills a footer with play and pause, steps, a timeline and a choice of speed. Space plays and pauses,
 * the arrow keys step, and with shift they leap. */
class Clock {
    /**
     * @param {HTMLElement} footer
     * @param {(time: number) => void} onTime
     */
    constructor(footer, onTime) {
        this.onTime = onTime;
        this.start = this.end = this.time = 0;
        /** The seconds that an arrow key moves. */
        this.step = 1;
        /** The seconds that pass in a second at 1×. */
        this.pace = 1;
        this.playing = false;
        this.frameRequest = 0;

        this.button = make("button", { id: "play", className: "primary" }, "Play");
        this.button.onclick = () => this.play(!this.playing);
        this.slider = make("input", { id: "time", type: "range", step: "any" });
        this.slider.setAttribute("aria-label", "Time in seconds");
        this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
        /** Behind the slider, for marks. */
        this.marks = make("canvas");
        this.marks.style.background = THEME.rule;
        this.readout = make("span", { id: "clock", className: "figures" });
        this.speed = make("select", { id: "speed", title: "Speed" }, ...[0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 64]
            .map(speed => make("option", { value: String(speed), selected: speed === 1 }, `${speed}×`)));
        /** @type {(id: string, title: string, direction: number) => HTMLElement} */
        const stepper = (id, title, direction) => make("button",
            { id, title, onclick: event => this.stepBy(direction, event.shiftKey) }, direction < 0 ? "‹" : "›");
        footer.prepend(this.button, stepper("back", "A step back (←)", -1), stepper("forward", "A step on (→)", 1),
            make("div", { className: "timeline" }, this.marks, this.slider), this.readout, this.speed);
        listenToKeys(footer, event => this.pressKey(event));
    }

    /** @type {(start: number, end: number) => void} */
    span(start, end) {
        Object.assign(this, { start, end });
        Object.assign(this.slider, { min: start, max: end });
        this.seek(start);
    }

    /** @param {number} time */
    seek(time) {
        this.time = Math.min(Math.max(time, this.start), this.end);
        this.slider.valueAsNumber = this.time;
        const end = this.end.toFixed(2);
        // Figure spaces keep the width, and so the timeline, still.
        this.readout.textContent = `${this.time.toFixed(2).padStart(end.length, "\u2007")} / ${end} s`;
        this.onTime(this.time);
    }

    /** @param {boolean} playing */
    play(playing) {
        this.playing = playing;
        this.button.textContent = playing ? "Pause" : "Play";
        cancelAnimationFrame(this.frameRequest);
        if (!playing) {
            this.onTime(this.time);
            return;
        }
        if (this.time >= this.end)
            this.seek(this.start);
        let last = NaN;
        /** @param {number} now in milliseconds */
        const advance = now => {
            // A tab that was hidden carries on from where it was.
            const seconds = Math.min((now - last) / 1000, 0.25) || 0;
            last = now;
            this.frameRequest = requestAnimationFrame(advance);
            this.seek(this.time + seconds * this.pace * Number(this.speed.value));
            if (this.time >= this.end)
                this.play(false);
        };
        this.frameRequest = requestAnimationFrame(advance);
    }

    /** @type {(direction: number, far: boolean) => void} */
    stepBy(direction, far) {
        const stride = far ? (this.end - this.start) / 50 || 1 : this.step;
        this.play(false);
        this.seek(this.start + (Math.round((this.time - this.start) / stride) + direction) * stride);
    }

    /** @param {KeyboardEvent} event */
    pressKey({ key, repeat, shiftKey, ctrlKey, metaKey }) {
        if (ctrlKey || metaKey || !["ArrowLeft", " ", "ArrowRight"].includes(key))
            return false;
        if (key !== " ")
            this.stepBy(key === "ArrowLeft" ? -1 : 1, shiftKey);
        else if (!repeat)
            this.play(!this.playing);
        return true;
    }
}
