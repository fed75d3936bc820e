// Keeps a keyboard's place. When the control that has the focus goes, a browser drops the focus to the top of the page.

/** Where the focus goes instead, the first that there is. From there, Tab reaches the next thing to do. */
const HOMES = ["dialog[open]", ".dock", "main"];

/** @type {HTMLElement | null} */
let focused = null;
/** @type {HTMLElement | null} The last control to have the focus outside a sheet, so the one that opened it. */
let outside = null;

/** @type {(element: HTMLElement | null) => boolean} */
const usable = (element) => !!element?.isConnected && !element.matches(":disabled");

function restore() {
  if (!focused || usable(focused)) return;
  const home = HOMES.map((selector) => document.querySelector(selector)).find(Boolean);
  const next = usable(outside) && !home?.matches("dialog") ? outside : home;
  if (!(next instanceof HTMLElement)) return;
  if (next === home) next.tabIndex = -1;
  next.focus({ preventScroll: true });
}

/** A browser takes a control under a form's sticky bar to be in view, and so does not scroll to it. */
function uncover() {
  const bar = focused?.closest("dialog, form")?.querySelector(".submit");
  if (!focused || !bar || bar.contains(focused)) return;
  if (focused.getBoundingClientRect().bottom > bar.getBoundingClientRect().top)
    focused.scrollIntoView({ block: "center" });
}

/** @param {HTMLElement} root */
export function keepFocusWithin(root) {
  root.addEventListener("focusin", ({ target }) => {
    focused = /** @type {HTMLElement} */ (target);
    if (!focused.closest("dialog")) outside = focused;
  });
  root.addEventListener("keyup", ({ key }) => key === "Tab" && uncover());
  new MutationObserver(restore).observe(root, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}
