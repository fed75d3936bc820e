// What the coach sends. docs/protocol.md describes it.

import type { Message, Param, Round, Value } from "../types.js";

/** The rules that a question is about, and how many people play against the house hand. */
export type RulesQuery = { rules: string; set: Record<string, Value>; players: number };
export type Odds = { player_ev: number; approximate: boolean };
export type RuleValue = { option: string; value: Value; instead_of: Value; worth: number };
export type Spot = { kind: string; cards: string[]; hand: Message; stake: number };
export type ValuedMove = { verb: string; target: string | null; value: number; share: number; cost: number };
export type Hint = {
  spot: Spot;
  moves: ValuedMove[];
  reason: Message;
  earlier: Hint | null;
  planned: string | null;
  cases: { title: Message; hint: Hint }[];
};
export type Question = { hand: string };
/** `exceptions` are added by the page: other moves, each with when to make them. */
export type Cell = {
  key: string;
  moves: string[];
  share: number;
  questions: Question[];
  longer?: Longer[];
  exceptions?: Exception[];
};
/** The moves with this many cards or more. */
export type Longer = { cards: number; moves: string[] };
export type Exception = { moves: string[]; when: string };
export type Grid = {
  title: Message;
  across: Message;
  /** Only in a grid for longer hands: their fewest cards. */
  cards?: number;
  columns: Param[];
  rows: { label: Param; cells: (Cell | null)[] }[];
};
export type Mistake = { round: number; verb: string; target: string | null; cost: number; hint: Hint; end: Round };
export type Review = {
  rounds: number;
  decisions: number;
  mistakes: number;
  result: number;
  expected: number;
  cost: number;
  luck: number;
  worst: Mistake[];
};
export type TripEnd = { end: "broke" | "down" | "up" | "goal"; rounds: number; chips: number };
export type TripQuestion = RulesQuery &
  Record<"bankroll" | "bet", number> & {
    hours?: number;
    goal?: number;
    progression?: string;
    seating?: Record<string, Value>;
  };
export type Trip = Record<"broke" | "reached_goal" | "ahead" | "mean" | "staked", number> & {
  rounds: number[];
  bands: Swing["bands"];
  ends: TripEnd[];
  evenings: (TripEnd & { path: number[] })[];
};
export type Swing = {
  stake: number;
  rounds: number[];
  bands: Record<"5" | "25" | "50" | "75" | "95", number[]>;
  evenings: number[][];
  outlook: { rounds: number; ahead: number; expected: number }[];
};
