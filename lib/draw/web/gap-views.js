// One gap from above and in 3D, with switches for its layers and a clock that walks its routes.
/* global MapView, VolumeView, LayerSwitches, Clock, drawLayer, addMarker, paintPath, routeAt */
/* exported GapViews */
"use strict";

class GapViews {
    /**
     * @param {Record<"plan" | "solid" | "layers" | "controls", HTMLElement>} hosts
     * @param {[number, number]} [angles]
     */
    constructor(hosts, angles) {
        /** @type {{scene: Scene, volume?: Volume} | undefined} */
        this.gap = undefined;
        this.plan = new MapView(hosts.plan);
        this.solid = new VolumeView(hosts.solid, angles);
        this.switches = new LayerSwitches(hosts.layers, () => this.applySwitches());
        this.clock = new Clock(hosts.controls, time => {
            this.solid.time = time;
            this.solid.redraw();
            this.plan.redraw();
        });
        this.plan.onBackground = context => this.drawPlan(context);
        this.plan.onDraw = context => this.drawWalkers(context);
    }

    /** @param {{scene: Scene, volume?: Volume}} gap */
    showGap(gap) {
        const { t1, t2 } = gap.volume || { t1: 0, t2: 0 };
        this.gap = gap;
        this.switches.list(gap.scene.layers);
        this.applySwitches();
        // Any gap takes between four and twelve seconds to watch.
        this.clock.pace = (t2 - t1) / Math.min(Math.max((t2 - t1) / 2, 4), 12);
        this.clock.step = (t2 - t1) / 100 || 1;
        this.clock.span(t1, t2);
    }

    /** @param {Volume["routes"][0]} route */
    showsRoute({ style }) {
        return this.switches.isOn({ name: "routes", label: style });
    }

    /** Those that are switched on. A pause has its route's number as its value, and goes with it. */
    layers() {
        const { scene, volume } = this.gap || {};
        return (scene ? scene.layers : []).filter(layer => this.switches.isOn(layer)).map(layer => {
            if (layer.label !== "pause" || !volume)
                return layer;
            /** @type {(place: number, item: number) => boolean} */
            const kept = (_, item) => this.showsRoute(volume.routes[layer.values ? layer.values[item] : 0]);
            return { ...layer, x: Array.from(layer.x).filter(kept), y: Array.from(layer.y).filter(kept) };
        });
    }

    applySwitches() {
        if (!this.gap)
            return;
        const { scene, volume } = this.gap;
        this.solid.show(volume && { ...volume, routes: volume.routes.filter(route => this.showsRoute(route)) },
            this.layers(), scene.yDown);
        this.plan.redrawBackground();
    }

    /** @param {CanvasRenderingContext2D} context */
    drawPlan(context) {
        this.layers().forEach(layer => drawLayer(context, this.plan, layer));
    }

    /** @param {CanvasRenderingContext2D} context */
    drawWalkers(context) {
        context.beginPath();
        for (const route of this.solid.volume ? this.solid.volume.routes : []) {
            const [x, y] = routeAt(route, this.clock.time);
            addMarker(context, "dot", this.plan.screenX(x), this.plan.screenY(y), 6);
            paintPath(context, { fill: route.colour, stroke: "#fff", width: 1.6 });
        }
    }
}
