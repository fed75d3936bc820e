// Several seats on one device: whose it is now, and the curtain between people.

/** @import { Scene, Send, View } from "../types.js" */
import { Avatar } from "../felt/plate.js";
import { t } from "../text.js";
import { classes, html, useEffect, useListener, useRef, useState, useUnchanged } from "../ui.js";
import { hasSecrets } from "./curtain.js";
import { isChangingPhase, seatOf } from "./lookups.js";

// The curtain's button ignores touches for this long, so that the last person's double tap cannot lift it.
const SETTLE_MS = 700;

/** @type {(view: View, send: Send) => Send} Commands name their seat, so that one sent again cannot reach another. */
export const forShownSeat = (view, send) => (command, handle) =>
  send(view.device && view.you ? { seat: view.you.name, ...command } : command, handle);

/** @type {(scene: Scene, view: View) => string[]} The seats here that the table waits for. */
function dueHere({ game }, { table, device }) {
  const due = table.waiting.filter((name) => device?.seats.includes(name) && !seatOf(table, name)?.stand_in);
  const first = table.game === game.name && game.heldFor?.(table);
  return first && due.includes(first) ? [first] : due;
}

/** @param {Scene} scene Follows the turn. While cards are hidden, only a person's own tap shows theirs. */
export function useSharedDevice(scene) {
  const { view, displayed, send } = scene;
  const { table, device, you } = view;
  const shown = device?.shown ?? null;
  const secret = hasSecrets(view);
  const changing = isChangingPhase(scene);
  const due = dueHere(scene, changing ? view : displayed);
  const [asked, setAsked] = useState(/** @type {string | null} */ (null));
  const show = (/** @type {string | null} */ name) => send({ type: "show_seat", name });
  const cover = () => {
    setAsked(null);
    show(null);
  };

  // A card that ends the turn by itself, such as a fifth, must still be seen.
  const drew = useRef(false);
  if (table.last_move && table.last_move.player === shown) drew.current = table.last_move.verb === "hit";

  useEffect(() => {
    setAsked(null);
    if (!device || changing || (shown && due.includes(shown))) return;
    if (!secret && due.length) show(due[0]);
    if (secret && shown && !drew.current) show(null);
  }, [table.number, table.phase, JSON.stringify(due), changing, !!device]);

  // Whoever wakes the device may be someone else.
  useListener("visibilitychange", () => secret && document.hidden && cover());

  if (!device || scene.game.Board || table.phase === "ended") return null;
  return {
    seats: device.seats,
    due,
    current: secret ? shown : you?.name,
    passTo:
      secret && !shown && !changing && !table.paused
        ? (device.seats.find((name) => name === asked) ?? due[0])
        : undefined,
    /** @param {string} name */
    choose(name) {
      if (!secret) return void show(name);
      setAsked(name === shown ? null : name);
      // Even with no cards up, as a lifting of the curtain may still be on its way to the server.
      show(null);
    },
    /** @param {string} name */
    lift(name) {
      drew.current = false;
      setAsked(name);
      show(name);
    },
    hide: secret && shown && !due.includes(shown) ? cover : null,
  };
}

/** @typedef {{ scene: Scene, device: NonNullable<ReturnType<typeof useSharedDevice>> }} Props */

/** @param {Pick<Props, "device">} props */
export function SeatTabs({ device }) {
  const tabs = useRef(/** @type {HTMLElement | null} */ (null));
  // A phone shows only a few, so they follow the turn.
  const followed = device.seats.indexOf(device.current ?? device.passTo ?? "");
  useEffect(() => tabs.current?.children[followed]?.scrollIntoView({ block: "nearest", inline: "center" }), [followed]);
  return html`<nav ref=${tabs} class="hstack seat-tabs" aria-label=${t("page.device.seats")}>
    ${device.seats.map(
      (name) => html`<button type="button" key=${name} class=${classes(device.due.includes(name) && "due")}
        aria-pressed=${name === device.current} onClick=${() => device.choose(name)}><bdi>${name}</bdi></button>`,
    )}
  </nav>`;
}

/** @param {Pick<Props, "device">} props For the dock, while someone looks at their cards with nothing to decide. It needs no connection. */
export const HideCards = ({ device }) =>
  device.hide &&
  html`<div class="actions"><button type="button" class="primary" aria-disabled="false" onClick=${device.hide}>${t("page.device.hide")}</button></div>`;

/** @param {Props & { name: string }} props */
export function Curtain({ scene, device, name }) {
  const { table } = scene.view;
  const settled = useUnchanged(name, SETTLE_MS);
  const button = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => button.current?.focus(), [name]);
  const place = table.seats.findIndex((seat) => seat.name === name);
  return html`<section class="curtain" aria-live="polite" aria-label=${t("page.device.curtain")}>
    <${Avatar} seat=${table.seats[place]} name=${name} place=${place} badge=${scene.game.badgeOf?.(scene.displayed.table, name)} />
    <h2>${t("page.device.pass_to", { name })}</h2>
    <p class="quiet">${t("page.device.look_away")}</p>
    <button type="button" ref=${button} class="primary" aria-disabled=${!settled} onClick=${() => settled && device.lift(name)}>
      ${t("page.device.lift", { name })}
    </button>
  </section>`;
}
