// The table's sheets, by name.

/** @import { Scene } from "../types.js" */
import { html } from "../ui.js";
import { ClaimSheet, LessSheet, LimitSheet, OpenHandSheet } from "./choices.js";
import { InviteSheet } from "./invite.js";
import { LedgerSheet } from "./ledger.js";
import { MenuSheet } from "./menu.js";
import { ConfigureSheet, RulesSheet } from "./rules.js";

/** @type {Record<string, unknown>} */
const SHEETS = {
  claim: ClaimSheet,
  configure: ConfigureSheet,
  invite: InviteSheet,
  ledger: LedgerSheet,
  less: LessSheet,
  limit: LimitSheet,
  menu: MenuSheet,
  open: OpenHandSheet,
  rules: RulesSheet,
};

/** @param {{ name: string, scene: Scene }} props */
export const OpenSheet = ({ name, scene }) =>
  html`<${SHEETS[name]} scene=${scene} close=${() => scene.openSheet(null)} />`;
