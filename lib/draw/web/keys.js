// Who gets a key. Keys belong to the page, whichever control was last clicked. A field keeps them
// while one types in it, up to Enter or Escape, and a control that was reached with Tab keeps those
// that it has a use for, so that the page can be worked by keyboard alone.
/* exported listenToKeys */
"use strict";

/** How the focus was last moved, and whether a key has been pressed since the last click. */
const focusing = { byTab: false, typed: false };

/** @param {EventTarget | null} control */
function isField(control) {
    return control instanceof HTMLInputElement && (control.type === "text" || control.type === "number");
}

/** @param {KeyboardEvent} event */
function controlKeeps({ target, key }) {
    const type = target instanceof HTMLInputElement ? target.type : "", arrow = key.startsWith("Arrow");
    if (isField(target))
        return true;
    if (type === "range")
        return arrow && !(/** @type {Element} */ (target)).closest(".timeline");
    return focusing.byTab && (target instanceof HTMLSelectElement || (type === "radio" && arrow) ||
        (key === " " && (type !== "" || target instanceof HTMLButtonElement)));
}

function releaseFocus() {
    if (document.activeElement instanceof HTMLElement)
        document.activeElement.blur();
}

/**
 * @param {HTMLElement} part of the page, which gets no keys while it is hidden
 * @param {(event: KeyboardEvent) => boolean} use returns whether it used the key
 */
function listenToKeys(part, use) {
    addEventListener("keydown", event => {
        if (part.closest("[hidden]") || event.altKey || controlKeeps(event) || !use(event))
            return;
        event.preventDefault();
        // Or else a button would be pressed as the key comes up.
        if (!focusing.byTab)
            releaseFocus();
    }, true);
}

addEventListener("pointerdown", () => focusing.byTab = focusing.typed = false, true);

addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
    focusing.typed = true;
    focusing.byTab = focusing.byTab || (key === "Tab" && !altKey && !ctrlKey && !metaKey);
    if (key === "Escape" || (key === "Enter" && isField(target) && !(/** @type {Element} */ (target)).closest("form")))
        releaseFocus();
});

// A number that was changed with its little arrows is not being typed in.
addEventListener("change", ({ target }) => {
    if (isField(target) && !focusing.typed && target === document.activeElement)
        releaseFocus();
});
