// The page of the gaps that gaplabel found.
/* global byId, make, loadData, showProblem, GapViews */
/* exported gapsReady */
"use strict";

/** @typedef {{scene: Scene, volume: Volume}} ShownGap as lib/draw/replay.c writes it */

class GapPage extends GapViews {
    /** @param {{gaps: ShownGap[], angles: [number, number], note: string}} data */
    constructor({ gaps, angles, note }) {
        const [plan, solid, layers, controls] = ["map", "volume", "layers", "controls"]
            .map(id => byId(id, HTMLElement));
        super({ plan, solid, layers, controls }, angles);
        const choice = byId("gap", HTMLSelectElement);
        choice.append(...gaps.map(({ scene }) => make("option", {}, `${scene.title}, ${scene.subtitle}`)));
        choice.onchange = () => this.show(gaps[choice.selectedIndex]);
        byId("choice", HTMLElement).hidden = gaps.length === 1;
        byId("note", HTMLElement).textContent = note;
        this.show(gaps[0]);
        this.plan.drawNow();
        this.solid.drawNow();
    }

    /** @param {ShownGap} gap */
    show(gap) {
        byId("title", HTMLElement).textContent = gap.scene.title;
        byId("subtitle", HTMLElement).textContent = gap.scene.subtitle;
        this.plan.show(gap.scene.view, gap.scene.yDown);
        this.showGap(gap);
    }
}

const gapsReady = loadData().then(data => new GapPage(data)).catch(showProblem);
