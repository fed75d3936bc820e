// What the counting routes send, and what a phone keeps of it. docs/protocol.md describes them.

import type { RulesQuery } from "../../../learn/types.js";
import type { Message, Param } from "../../../types.js";

/** A counter's moves from `index` up, or else `below` it. */
export type Departure = { moves: string[]; index: number; below: boolean };
/** What a plan does before a deal. */
export type Stake = { bet: number; boxes: number; away: "watch" | "leave" | null };
/** A ramp that an earlier release kept has no `boxes`. */
export type Step = { count: number; bet: number; boxes?: number };
type Counts = { running: number; decks_left: number; count: number; aces_left: number | null; betting_count: number };
export type Practice = Counts & {
  system: Param;
  true_count: string;
  fractions: boolean;
  start: number;
  bet: number | null;
  boxes: number;
  away: Stake["away"];
  leaves: boolean;
  miss: number | null;
  shuffling: boolean;
  new_shoe: Counts | null;
};
export type Reviewed = {
  quizzes: number;
  right: number;
  errors: { kind: string; mistakes: number; cost: number }[];
  bets: { round: number; kind: string; count: number; faults: Message[]; times: number; cost: number }[];
};
export type System = { key: string; name: string; balanced: boolean };
export type PlayQuestion = {
  cards: string[];
  hand: Message;
  up: string;
  moves: string[];
  above: string;
  below: string;
  answers: [count: number, verb: string][];
};
export type Play = {
  key: string;
  index: number;
  questions: PlayQuestion[];
};
export type Plan = {
  system: Param;
  tags: Record<string, number>;
  true_count: string;
  decks: number;
  /** The cards of one deck. */
  deck: string[];
  /** What a Spanish deck does to the count. */
  about_deck: Message[];
  start: number;
  trays: {
    decks_left: number;
    counts: [running: number, count: number][];
    aces: [running: number, left: number, count: number][];
  }[];
  insurance: number | null;
  plays: Play[];
  bets: Step[];
  /** The side count, and when to enter and leave. */
  betting: Message[];
  side_count: boolean;
  hops: boolean;
  stakes: (Stake & { count: number; entered: boolean })[];
  warnings: string[];
  /** Those of the chart that the indices change, by key. */
  cells: Record<string, { moves: string[]; departures: Departure[] }>;
  /** Whether the cells for two cards can stand for longer hands too. */
  folded: boolean;
  /** What Save writes. */
  file: string;
  other_game: boolean;
  shuffled: boolean;
};
export type Indices = {
  plays: { hand: string; up: string; index: number; above: string; below: string; gain: number }[];
  insurance_gain: number;
  /** Whether they were ranked at a flat bet. */
  flat: boolean;
};
/** One that an earlier release kept has only its figures. */
export type Ramp = Record<string, number> & {
  beatable: boolean;
  safe: boolean;
  objective: string;
  /** The counting file with these bets. */
  count: string;
  steps: Step[];
  betting?: Message[];
  alternative?: Ramp | null;
};

export type Opened = {
  count: string;
  system: string | null;
  setup: Omit<RulesQuery, "players"> | null;
  penetration: number | null;
  notes: string[];
};
export type Search = { what: "indices" | "ramp"; options: Record<string, unknown> };

/** A counting file's text, with the answers that made it, and the searches that are still to end. */
export type Work = {
  count: string;
  indices?: Indices;
  ramp?: Ramp;
  searches?: Search[];
  /** What `ramp` is the answer to. */
  asked?: Search["options"];
  withPlays?: boolean;
  boxes?: number;
  side_count?: boolean;
  table_hop?: boolean;
};

/** What every tab of the page is given. */
export type TabProps = {
  query: RulesQuery;
  game: string;
  /** A share of the shoe. */
  penetration: number;
  /** The rules and the system, in words. */
  details: string[];
  /** Tells this plan from every other that the phone keeps. */
  name: string;
  plan: Plan;
  work: Work;
  keepWork: (change: Partial<Work>) => void;
  /** Starts the search for the indices or the ramp, once any other has ended. */
  find: (what: Search["what"], options: Search["options"]) => void;
  /** The progress or the refusal of that search, if there is either. */
  searching: (what: Search["what"]) => unknown;
  openTab: (tab: string) => void;
};
