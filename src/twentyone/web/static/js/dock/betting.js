// The dock while bets are made: a player's chips, and the banker's Deal.

/** @import { Scene, Seat, Wager } from "../types.js" */
import { Chip, chipsFor } from "../art/chips.js";
import { IconButton } from "../art/icons.js";
import { toast } from "../parts/toasts.js";
import { costOf, holderOf, isPresent } from "../table/facts.js";
import { chips, t } from "../text.js";
import { html } from "../ui.js";
import { chosenBox, myBox, repeatedBets, withChip } from "./draft.js";
import { Action, Status, Unstick, waitingText } from "./parts.js";

/** @typedef {{ scene: Scene, me: Seat }} Props */

/** @type {(scene: Scene, bets: Wager[]) => Promise<boolean>} */
const placeBets = (scene, bets) => scene.send({ type: "bet", round: scene.calm.table.number, bets });

/** @type {(scene: Scene, type: string) => () => void} */
const forRound = (scene, type) => () => scene.send({ type, round: scene.calm.table.number });

/** @param {Props & { look?: string }} props The repeat button, or a rebuy for someone who cannot bet. */
export function Repeat({ scene, me, look }) {
  if (me.chips < scene.calm.table.limits.least) {
    const rebuy = () => scene.send({ type: "rebuy", rebuys: me.rebuys });
    return html`<${Action} look="primary" label=${t("page.menu.rebuy")} onClick=${rebuy} />`;
  }
  const bets = repeatedBets(scene);
  const needed = chips(costOf(bets));
  const refusal = costOf(bets) > me.chips ? t("refusal.table.cannot_afford", { needed, chips: chips(me.chips) }) : null;
  return (
    bets.length > 0 &&
    html`<${Action} look=${look} shortcut="R" label=${t("page.bet.repeat", { amount: needed })}
    refusal=${refusal} onClick=${() => placeBets(scene, bets)} />`
  );
}

/** @param {{ scene: Scene, look?: string }} props */
export function Deal({ scene, look }) {
  const { table } = scene.calm;
  const late = table.waiting.some((name) => name !== scene.me?.name);
  const refusal = table.bets.length ? null : t("refusal.bet.none");
  return html`<${Action} look=${look} shortcut="D" label=${t(late ? "page.bet.deal_now" : "page.bet.deal")}
    refusal=${refusal} onClick=${forRound(scene, "deal")} />`;
}

/** @param {Props} props */
function BetStatus({ scene, me }) {
  const { draft, setDraft } = scene;
  const { table } = scene.calm;
  const limits = { least: chips(table.limits.least), most: chips(table.limits.most) };
  const detail =
    me.chips < table.limits.least
      ? t(me.chips < 0 ? "page.bet.in_debt" : "page.bet.broke", { amount: chips(-me.chips) })
      : t("page.bet.limits", { ...limits, chips: chips(me.chips) });
  if (!table.casino) return html`<${Status} title=${t("page.bet.place")} detail=${detail} />`;
  const box = chosenBox(scene);
  const holder = holderOf(table, box);
  const whose = !holder ? "claim" : holder === me.name ? "own" : "back";
  const title = t(`page.bet.${draft.pairs ? "on_pairs" : whose}`, { box, name: holder ?? "" });
  return html`<${Status} title=${title} detail=${detail}>
    ${
      Object.keys(table.casino.pairs_pay).length > 0 &&
      html`<button type="button" class="toggle" aria-pressed=${draft.pairs}
      aria-keyshortcuts="P" onClick=${() => setDraft({ ...draft, pairs: !draft.pairs })}>${t("page.perfect_pairs")}</button>`
    }
  <//>`;
}

/** @param {Props} props */
export function Betting({ scene, me }) {
  const { draft, setDraft } = scene;
  const { table } = scene.calm;
  const total = costOf(draft.bets);
  const box = chosenBox(scene);
  const mayMove = table.casino && !holderOf(table, box) && myBox(scene) && !total;
  const repeats = me.chips < table.limits.least || repeatedBets(scene).length > 0;
  return html`<${BetStatus} scene=${scene} me=${me} />
    <div class="rack">
      ${chipsFor(table.limits).map((chip, place) => {
        const next = withChip(scene, chip);
        const add = () => (typeof next === "string" ? toast(next, true) : setDraft({ ...draft, bets: next }));
        return html`<button type="button" aria-label=${t("page.bet.add", { amount: chips(chip) })} aria-keyshortcuts=${place + 1}
          aria-disabled=${typeof next === "string" || undefined} onClick=${add}><${Chip} amount=${chip} /></button>`;
      })}
      <${IconButton} icon="undo" label=${t("page.bet.clear")} onClick=${() => setDraft({ ...draft, bets: [], pairs: false })} />
    </div>
    <div class="actions">
      ${
        mayMove
          ? html`<${Action} look="minor" label=${t("page.bet.move_here")} onClick=${() => scene.send({ type: "claim_box", box })} />`
          : html`<${Action} look="minor" shortcut="N" label=${t("page.bet.pass")} onClick=${() => placeBets(scene, [])} />`
      }
      ${
        repeats && !total
          ? html`<${Repeat} scene=${scene} me=${me} look="primary" />`
          : html`<${Action} look="primary" shortcut="B" label=${total ? t("page.bet.bet", { amount: chips(total) }) : t("page.bet.tap_chips")}
            refusal=${total ? null : t("page.bet.tap_chips")} onClick=${() => placeBets(scene, draft.bets)} />`
      }
    </div>`;
}

/** @param {Props} props I have bet or passed, or I am sitting out. */
export function Ready({ scene, me }) {
  const { table } = scene.calm;
  const bets = table.bets.filter((bet) => bet.player === me.name);
  const out = me.status === "sitting_out";
  const change = () => {
    scene.clearFelt();
    scene.setDraft({ ...scene.draft, bets: bets.map(({ box, stake, pairs }) => ({ box, stake, pairs })) });
    forRound(scene, "unbet")();
  };
  const title = out
    ? t("page.bet.sitting_out")
    : bets.length
      ? t("page.bet.placed", { amount: chips(costOf(bets)) })
      : t("page.bet.passed");
  return html`<${Status} title=${title} detail=${waitingText(scene)} />
    <div class="actions">
      ${
        out
          ? html`<${Action} look="primary" label=${t("page.menu.sit_in")} onClick=${() => scene.send({ type: "sit_in" })} />`
          : html`<${Action} shortcut="C" label=${t("page.bet.change")} onClick=${change} />`
      }
      ${table.host === me.name && html`<${Deal} scene=${scene} />`}
      <${Unstick} scene=${scene} />
    </div>`;
}

/** @param {Props} props */
export function Banking({ scene }) {
  const { table } = scene.calm;
  if (table.seats.filter(isPresent).length < 2) return html`<${Alone} scene=${scene} />`;
  const risk = t("page.bank.worst", {
    worst: chips(table.bank?.worst ?? 0),
    at_limit: chips(table.bank?.worst_at_limit ?? 0),
  });
  return html`<${Status} title=${t("page.bank.yours")} detail=${risk} />
    <div class="actions lesser">
      <${Action} label=${t("page.bank.limit", { amount: chips(table.limits.most) })} onClick=${() => scene.openSheet("limit")} />
      <${Action} label=${t("page.bank.pass")} onClick=${forRound(scene, "pass_bank")} />
    </div>
    <div class="actions"><${Deal} scene=${scene} look="primary" /></div>`;
}

/** @param {{ scene: Scene }} props */
function Alone({ scene }) {
  return html`<${Status} title=${t("page.alone")} detail=${t("page.alone_help")} />
    <div class="actions">
      <${Action} label=${t("page.menu.add_bot")} onClick=${() => scene.send({ type: "add_bot", bots: 0 })} />
      <${Action} look="primary" label=${t("page.invite.friends")} onClick=${() => scene.openSheet("invite")} />
    </div>`;
}
