// The shapes that the host sends. docs/protocol.md describes them. Amounts are hundredths of a chip.
// Each game adds its own fields, in its own types.d.ts.

import type { Game } from "./games/types.js";

export type Param = string | number | Message | Param[];
export type Message = { code: string; params: Record<string, Param> };
export type Value = string | number | boolean;
export type Setup = { rules: string; set: Record<string, Value>; table: Record<string, Value> };

export type Card = { card: string | null; order: number };
export type Total = { points: number; kind: string; text: Message; counted?: number[]; ace?: Message | null };
/** `shown` is for a game of hidden hands: whether this one is face up to all. */
export type Hand = { cards: Card[]; total: Total | null; shown?: boolean };
export type Result = { player: string; net: number; reason: Message };
export type Round = { game: string; phase: string; to_move: string | null; dealt: number; results: Result[] };

export type Wager = { stake: number };
export type Repeat = { bets: Wager[]; changes: Message[] };
export type Seat = {
  id: number;
  name: string;
  bot: boolean;
  status: "playing" | "sitting_out" | "left" | "removed";
  online: boolean;
  device: number | null;
  clock: number | null;
  chips: number;
  rebuys: number;
  ready: boolean;
  stand_in: boolean;
  withheld: boolean;
  countdown: number | null;
};
export type Table = {
  code: string;
  game: string;
  setup: Setup;
  phase: "betting" | "playing" | "ended";
  number: number;
  paused: boolean;
  ending: string | null;
  host: string | null;
  host_gone_in: number;
  capacity: number;
  limits: { least: number; most: number };
  seats: Seat[];
  bets: (Wager & { player: string })[];
  waiting: string[];
  clock: number | null;
  last_move: { step: number; player: string; verb: string; amount: number | null; target: string | null } | null;
  notices: { number: number; text: Message }[];
  chip_value: ChipValue | null;
  coach: boolean;
  lesson: { rounds: number; text: Message; afterword: Message | null } | null;
};
export type Offer = { verb: string; refusal: Message | null; least: number; most: number; targets: string[] };
export type Decision = { id: string; kind: string; offers: Offer[] };
export type Claim = { number: number; name: string; yours: boolean; approve: boolean };
export type View<T extends Table = Table> = {
  version: number;
  table: T;
  trouble: Message | null;
  round: Round | null;
  you: {
    id: number;
    name: string;
    decision: Decision | null;
    repeat: Repeat | null;
    absence: "dealt_out" | "away" | "chosen" | null;
    may_rebuy: boolean;
    withheld: boolean;
  } | null;
  device: { seats: string[]; shown: string | null } | null;
  owner: boolean;
  claims: Claim[];
  /** Added by the page: when the view came, by `performance.now()`. */
  received: number;
};

export type Kind =
  | { kind: "flag" | "ratio" }
  | { kind: "whole"; least: number; most: number }
  | { kind: "choice"; choices: (string | number)[] }
  | { kind: "odds"; word: string; examples: string[]; most: number };
export type Preset = {
  name: string;
  game: string;
  kinds: Record<string, Kind>;
  options: Record<string, Value>;
  groups: Record<string, string>;
  needs: Record<string, Record<string, Value[]>>;
  table_kinds: Record<string, Kind>;
  table_groups: Preset["groups"];
  table_needs: Preset["needs"];
  table: Record<string, Value>;
};
export type CardSection = {
  title: Message;
  lines: Message[];
  specials: { cards: string; name: Message; pays: Message }[];
};
export type Described = { setup: Setup; capacity: number; card: CardSection[]; file: string };
export type Summary = {
  code: string;
  game: string;
  rules: string;
  phase: string;
  rounds: number;
  people: string[];
  present: string[];
};
export type Standing = {
  name: string;
  house: boolean;
  result: number;
  bought: number;
  rebuys: number;
  chips: number;
  graph: number[];
};
/** `amount` is in hundredths of the currency. */
export type ChipValue = { amount: number; sign: string };
export type Transfer = { payer: string; payee: string; amount: number; paid: boolean };
export type Ledger = {
  rounds: number;
  time: number | null;
  graph_rounds: number[];
  standings: Standing[];
  transfers: Transfer[];
  fewest: boolean;
};
export type PastRound = { number: number; time: number; net: { name: string; net: number }[]; round: Round };
export type Invite = { open: boolean; urls: string[]; name_url: string | null; public_urls: string[]; system: string };
export type Progress = { ahead: number; seconds: number; share: number };

// The page's own.

export type Command = { type: string; [field: string]: unknown };
/** Resolves to whether the table carried the command out. A refusal is shown, unless `handle` returns true for it. */
export type Send = (command: Command, handle?: (refusal: Message) => boolean) => Promise<boolean>;
/** The chips that I have put down, and have yet to bet. `earlier` is what Undo goes back through. */
export type Draft = { bets: Wager[]; earlier: Wager[][] };
/** What the felt, the dock and the sheets all draw from. */
export type Scene<R extends Round = Round, T extends Table = Table, D extends Draft = Draft> = {
  game: Game;
  /** The latest view. Its cards appear one by one, up to `cardsShown`. */
  view: View<T>;
  /** The latest view whose cards have all landed, so that no result comes before its card. */
  displayed: View<T>;
  cardsShown: number;
  /** The cards after this one are in the air, each for `flight` milliseconds. */
  cardsLanded: number;
  flight: number;
  /** The table waits for a bot or a stand-in, and I may hurry it. */
  botsThinking: boolean;
  /** Skips what is only for show. Null when nothing is. */
  hurry: (() => void) | null;
  dealing: boolean;
  /** The round on the felt, or null once it has been cleared for bets. */
  round: R | null;
  results: R["results"];
  me: Seat | null;
  /** Whether the host's seat is mine, or shares my device. */
  hosting: boolean;
  /** My cards are face down, until I press them or squeeze them open. */
  covered: boolean;
  /** The `order` of the last card that I have squeezed open. */
  squeezedTo: number;
  squeezeTo: (order: number) => void;
  draft: D;
  setDraft(draft: D): void;
  clearFelt: () => void;
  setPeeking: (peeking: boolean) => void;
  send: Send;
  openSheet: (name: string | null) => void;
};
export type SheetProps<S = Scene> = { scene: S; close: () => void };
