// Watching and playing, with a form of settings. The address holds those that were changed, and the
// tab's history holds the number of its game, which liveview keeps over a reload.
/* global byId, make, ask, tell, readAddress, writeAddress, Playfield */
/* exported LiveGame */
"use strict";

/**
 * @typedef {object} LiveData as lib/live/session.c writes it
 * @property {boolean} explore
 * @property {string[]} maps
 * @property {Record<string, [string, string][]>} choices names and summaries, by setting
 */

/**
 * @typedef {object} GameNews
 * @property {number} episode
 * @property {Record<string, string>} settings as the game has them
 * @property {Record<string, string>} changed those that the page chose
 * @property {Record<string, string>} unplayable why not, by strategy
 * @property {string[]} notes
 * @property {{game: number, time: number}} [unfinished] another game, in which someone played
 */

class LiveGame extends Playfield {
    /** @param {LiveData} data */
    constructor(data) {
        super();
        this.maps = data.maps;
        this.role = byId("role", HTMLSelectElement);
        this.map = byId("game-map", HTMLSelectElement);
        this.episode = byId("episode", HTMLInputElement);
        this.fields = /** @type {HTMLInputElement[]} */ ([...this.root.querySelectorAll("#settings [name]")]);
        this.map.append(...data.maps.map(name => make("option", {}, name)));
        for (const field of this.fields.filter(({ name }) => name in data.choices))
            field.append(...data.choices[field.name].map(([value, title]) => make("option", { value, title }, value)));
        this.listen();
    }

    listen() {
        for (const control of [...this.fields, this.role, this.map, this.episode])
            control.onchange = () => this.change(control);
        const ownEyes = byId("own-eyes", HTMLInputElement), pace = byId("pace", HTMLSelectElement);
        ownEyes.onchange = pace.onchange = () => {
            writeAddress({ "own-eyes": ownEyes.checked ? "yes" : "", speed: pace.value === "1" ? "" : pace.value });
            this.readView();
            this.step();
        };
        byId("restart", HTMLElement).onclick = () => this.start();
        byId("next", HTMLElement).onclick = () => {
            this.episode.stepUp();
            this.change(this.episode);
        };
        byId("save-game", HTMLElement).onclick = () => this.save();
    }

    /** Takes from the address how the game is shown. */
    readView() {
        const address = readAddress(), pace = byId("pace", HTMLSelectElement);
        this.ownEyes = byId("own-eyes", HTMLInputElement).checked = address["own-eyes"] === "yes";
        pace.value = [...pace.options].some(({ value }) => value === address.speed) ? address.speed : "1";
        this.pace = Number(pace.value);
    }

    /** @param {boolean} shown */
    reveal(shown) {
        this.root.hidden = !shown;
        if (!shown)
            this.run(false);
        else if (!this.started)
            this.start({}, history.state && history.state.game);
    }

    /** @param {HTMLInputElement | HTMLSelectElement} control */
    change(control) {
        const name = control === this.map ? "map" : control.name || control.id;
        if (control.value === "")
            this.refuse(new Error(`--${name} needs ${control.type === "number" ? "a number" : "a value"}`), control);
        else
            this.start({ [name]: control.value }, undefined, control);
    }

    /**
     * Starts a game with the address's settings and these changes. The one on show goes on unless
     * liveview accepts them.
     * @param {Record<string, string>} changes
     * @param {number} [resume] a game to go back to instead, if it is still there
     * @param {HTMLElement} [control] the one that was changed
     */
    start(changes = {}, resume = undefined, control = undefined) {
        this.enqueue(async () => {
            const { map, role, episode, ...settings } = Object.assign(readAddress(), changes);
            const request = {
                map: map === undefined ? 0 : this.maps.indexOf(map), role, episode: Number(episode || 0), settings,
                resume, replaces: this.started ? this.started.game : 0,
            };
            const slow = setTimeout(() => tell(this.message, "Preparing the level for these strategies…"), 500);
            /** @type {(Started & GameNews) | undefined} */
            let started = await ask("start", request).catch(problem => this.refuse(problem, control));
            clearTimeout(slow);
            // An address that is refused must not leave the page empty.
            if (!started && !this.started)
                started = await ask("start", { replaces: 0 });
            else if (started)
                this.announce(started);
            if (!started)
                return;
            this.fillForm(started);
            await this.adopt(started);
        });
    }

    /** @param {GameNews} news */
    announce({ notes, unfinished }) {
        const words = notes.map(note => this.reword(note));
        if (unfinished)
            words.push(`a game stands unfinished at ${unfinished.time.toFixed(1)} s`);
        tell(this.message, words.join("; "),
            unfinished && { label: "Go back to it", onclick: () => this.start({}, unfinished.game) });
        this.markRefused(undefined);
    }

    /** @param {Started & GameNews} started */
    fillForm({ game, map, role, episode, settings, changed, unplayable }) {
        this.map.selectedIndex = map;
        this.role.value = role;
        this.episode.valueAsNumber = episode;
        for (const field of this.fields)
            field.value = settings[field.name];
        for (const option of this.root.querySelectorAll("option"))
            if (option.closest("[name=search], [name=hide]"))
                Object.assign(option, {
                    disabled: option.value in unplayable,
                    textContent: option.value + (option.value in unplayable ? ` (${unplayable[option.value]})` : ""),
                });
        byId("playing", HTMLElement).hidden = role === "watch";
        writeAddress({
            map: map ? this.maps[map] : "", role: role === "watch" ? "" : role, episode: String(episode || ""),
            ...Object.fromEntries(this.fields.map(({ name }) => [name, changed[name] || ""])),
        }, { game });
        this.readView();
    }

    /**
     * The engine's messages name flags, which this form has labels for.
     * @param {string} message
     */
    reword(message) {
        return message.replace(/--([a-z-]+)/g, (flag, name) => {
            const field = name === "episode" ? this.episode : this.fields.find(other => other.name === name);
            const label = field && field.labels && field.labels[0].firstChild;
            return label ? String(label.textContent).trim() : `liveview's ${flag}`;
        });
    }

    /** @type {(problem: Error, control: HTMLElement | undefined) => undefined} */
    refuse(problem, control) {
        const reworded = new Error(this.reword(problem.message));
        tell(this.message, reworded);
        this.markRefused(control);
        if (control) {
            const beside = make("p", { id: "refusal", className: "bad" }, reworded.message);
            /** @type {Element} */ (control.parentElement).after(beside);
            beside.scrollIntoView({ block: "nearest" });
        }
        return undefined;
    }

    /** @param {HTMLElement | undefined} control */
    markRefused(control) {
        this.root.querySelectorAll("#refusal").forEach(line => line.remove());
        for (const other of this.root.querySelectorAll(".form input, .form select"))
            other.setAttribute("aria-invalid", String(other === control));
    }

    save() {
        this.run(false);
        this.enqueue(async () => {
            const news = await ask("save", { game: this.started && this.started.game });
            this.follow(news);
            await this.exchange(0);
        });
    }

    showStatus() {
        const { frame } = this;
        super.showStatus();
        Object.assign(byId("save-game", HTMLButtonElement), {
            disabled: !frame || frame.kept || this.gone || (frame.time === 0 && !frame.ended),
            textContent: frame && frame.ended ? "Save" : "End and save",
        });
    }
}
