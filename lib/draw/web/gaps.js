// Path gaps from above and in 3D, with their routes animated in both.
/* global byId, make, loadData, showProblem, MapView, drawLayer, addMarker, paintPath, LayerSwitches,
   Clock, VolumeView, routeAt */
/* exported gapsReady */
"use strict";

/** @typedef {{scene: Scene, volume: Volume}} ShownGap as lib/draw/replay.c writes it */

class GapPage {
    /** @param {{gaps: ShownGap[], angles: [number, number]}} data */
    constructor({ gaps, angles }) {
        this.gap = gaps[0];
        this.plan = new MapView(byId("map", HTMLElement));
        this.solid = new VolumeView(byId("volume", HTMLElement), angles);
        this.switches = new LayerSwitches(byId("layers", HTMLElement), () => this.applySwitches());
        this.plan.onBackground = context => this.layers().forEach(layer => drawLayer(context, this.plan, layer));
        this.plan.onDraw = context => this.drawWalkers(context);
        this.clock = new Clock(byId("controls", HTMLElement), time => {
            this.solid.time = time;
            this.solid.redraw();
            this.plan.redraw();
        });
        const choice = byId("gap", HTMLSelectElement);
        choice.append(...gaps.map(({ scene }) => make("option", {}, `${scene.title}, ${scene.subtitle}`)));
        choice.onchange = () => this.show(gaps[choice.selectedIndex]);
        byId("choice", HTMLElement).hidden = gaps.length === 1;
        this.show(gaps[0]);
        this.plan.drawNow();
        this.solid.drawNow();
    }

    layers() {
        return this.gap.scene.layers.filter(layer => this.switches.isOn(layer.name));
    }

    /** @param {ShownGap} gap */
    show(gap) {
        const { scene, volume: { t1, t2 } } = this.gap = gap;
        byId("title", HTMLElement).textContent = scene.title;
        byId("subtitle", HTMLElement).textContent = scene.subtitle;
        this.switches.list(scene.layers);
        this.plan.show(scene.view, scene.yDown);
        this.applySwitches();
        // Any gap takes between four and twelve seconds to watch.
        this.clock.pace = (t2 - t1) / Math.min(Math.max((t2 - t1) / 2, 4), 12);
        this.clock.step = (t2 - t1) / 100 || 1;
        this.clock.span(t1, t2);
    }

    applySwitches() {
        this.solid.showsColumns = this.switches.isOn("gaps");
        this.solid.showsRoutes = this.switches.isOn("routes");
        this.solid.show(this.gap.volume, this.layers(), this.gap.scene.yDown);
        this.plan.redrawBackground();
    }

    /** @param {CanvasRenderingContext2D} context */
    drawWalkers(context) {
        context.beginPath();
        for (const route of this.switches.isOn("routes") ? this.gap.volume.routes : []) {
            const [x, y] = routeAt(route, this.clock.time);
            addMarker(context, "dot", this.plan.screenX(x), this.plan.screenY(y), 6);
            paintPath(context, { fill: route.colour, stroke: "#fff", width: 1.6 });
        }
    }
}

const gapsReady = loadData().then(data => new GapPage(data)).catch(showProblem);
