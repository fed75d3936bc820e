// A modal sheet. The browser's own dialog holds the focus and answers to Escape.

import { IconButton } from "../art/icons.js";
import { t } from "../text.js";
import { html, useLayoutEffect, useRef } from "../ui.js";
import { Toasts } from "./toasts.js";

/** @param {{ title: string, onClose: () => void, children: unknown }} props */
export function Sheet({ title, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.focus();
    return () => void setTimeout(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  /** @param {MouseEvent} event */
  const onBackdrop = (event) => event.target === dialog.current && onClose();
  return html`<dialog ref=${dialog} class="sheet" tabindex="-1" aria-label=${title} onClose=${onClose} onClick=${onBackdrop}>
    <header><h2>${title}</h2><${IconButton} icon="close" label=${t("page.close")} onClick=${onClose} /></header>
    <div class="sheet-body">${children}</div>
    <${Toasts} />
  </dialog>`;
}

/** @param {{ error?: string, waiting?: string }} props What shows until an answer comes, or in its place. */
export const Pending = ({ error, waiting }) =>
  html`<p class=${error ? "problem" : "quiet"} role="status">${error ?? waiting ?? t("page.loading")}</p>`;
