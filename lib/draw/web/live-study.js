// A study's page. liveview knows where the participant has got to, and this shows that step; the
// address holds only the participant's code.
/* global byId, make, loadData, showProblem, ask, tell, followSave, readAddress, writeAddress, Playfield */
/* exported studyReady */
"use strict";

/**
 * @typedef {object} StudyStep as lib/live/study.c writes it
 * @property {"play" | "rate" | "done"} step
 * @property {number} round from 1; 0 is the practice
 * @property {number} rounds
 * @property {string} [aim]
 * @property {string} [outcome] of the game to rate
 * @property {Started & {time: number}} [started]
 */

/** @typedef {{question: string, points: number, participant: string | null}} StudyData */

class Study extends Playfield {
    /** @param {StudyData} data */
    constructor({ question, points, participant }) {
        super();
        this.code = readAddress().participant || participant || "";
        this.round = 0;
        byId("code", HTMLInputElement).value = this.code;
        const keys = byId("keys", HTMLElement).cloneNode(true).childNodes;
        byId("keys-beside", HTMLElement).append(make("ul", {}, ...keys));
        byId("question", HTMLElement).textContent = question;
        byId("scale", HTMLElement).append(...Array.from({ length: points }, (_, i) => make("label", {},
            make("input", { type: "radio", name: "rating", value: String(i + 1), required: true }), String(i + 1),
            make("small", {}, i === 0 ? "not at all" : i === points - 1 ? "very" : ""))));
        this.listen();
        this.showCard("welcome");
        if (this.code)
            this.advance({});
    }

    listen() {
        const rate = byId("rate", HTMLFormElement);
        byId("welcome", HTMLElement).onsubmit = event => {
            event.preventDefault();
            this.code = byId("code", HTMLInputElement).value.trim();
            this.advance({});
        };
        rate.onsubmit = event => {
            event.preventDefault();
            this.advance({ round: this.round, rating: Number(new FormData(rate).get("rating")) });
        };
        byId("go", HTMLElement).onclick = () => this.showCard("");
        byId("end-practice", HTMLElement).onclick = () => this.advance({ practised: true });
        byId("another", HTMLElement).onclick = () => {
            writeAddress({ participant: "" });
            byId("code", HTMLInputElement).value = "";
            this.showCard("welcome");
        };
    }

    /** @param {string} id of the card to show, or "" for the game */
    showCard(id) {
        const card = byId("card", HTMLElement);
        this.root.hidden = id !== "";
        card.hidden = id === "";
        for (const part of card.querySelectorAll("form, section"))
            /** @type {HTMLElement} */ (part).hidden = part.id !== id;
        this.message = byId(id ? "card-message" : "game-message", HTMLElement);
        tell(this.message, "");
        const first = id && card.querySelector(`#${id} [type=text], #${id} #go`);
        if (first instanceof HTMLElement)
            first.focus();
    }

    /** @param {object} answer to the step on show */
    advance(answer) {
        this.run(false);
        this.enqueue(async () => {
            /** @type {StudyStep & SaveNews} */
            const next = await ask("study", { participant: this.code, ...answer });
            const title = next.round ? `Game ${next.round} of ${next.rounds}` : "Practice";
            writeAddress({ participant: this.code });
            this.round = next.round;
            byId("round", HTMLElement).textContent = byId("ready-title", HTMLElement).textContent = title;
            byId("outcome", HTMLElement).textContent = next.outcome || title;
            byId("aim", HTMLElement).textContent = next.aim || "";
            byId("end-practice", HTMLElement).hidden = next.round > 0;
            byId("rate", HTMLFormElement).reset();
            this.showCard(!next.started ? next.step : next.started.time > 0 ? "" : "ready");
            if (next.saving || next.unsaved)
                this.follow(next);
            if (next.started)
                await this.adopt(next.started);
        });
    }

    /** @param {SaveNews} news */
    async follow(news) {
        // The name of a run is no business of the participant's.
        const line = byId("card-message", HTMLElement);
        if (await followSave(line, news))
            tell(line, "");
    }

    finish() {
        this.advance({});
    }
}

const studyReady = loadData().then(data => new Study(data)).catch(showProblem);
