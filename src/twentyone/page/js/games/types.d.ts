// What the rest of the page may ask of a game. A member that starts with a capital is a component.

import type { KeptKind } from "../learn/progress-file.js";
import type { Odds, RulesQuery, Spot } from "../learn/types.js";
import type { Lazy } from "../parts/lazy.js";
import type { Draft, Hand, Message, Result, Round, Scene, Setup, Table, Wager } from "../types.js";

/** A hand, once for each person with a bet on it. */
export type PlayerHand = Hand & { player: string };
export type Celebration = { title: string; note?: string; name: string; cards: (string | null)[] };
export type Badge = { icon: string; label: string };
/** A state of the dock. One that `grows` is as tall as its words need. */
export type Face = { name: string; Draw: unknown; grows?: boolean };
/** `table` is drawn in place of `lines` once the round is over. While `partial`, a hand of mine is still to settle. */
export type Outcome = { net: number; lines: string[]; table?: unknown; partial?: boolean };
export type PastLine = Hand & { name: string; reasons: string[]; net: number };
export type Side = { name: string; cards: (string | null)[] };
export type Part = { name: string; help: string; amount: number };
/** A way to play in which the page deals nothing. The table's `setting` has this `value`, and `preset` is one that has it. */
export type Way = { setting: string; value: string; preset: string; label: string };
export type Field = { name: string; given: Setup["table"]; onChange(given: Setup["table"]): void };

export type Game = Playing & Betting & Around & Studying;

type Playing = {
  name: string;
  /** Whether a person's cards are secret, so that "press to peek" applies. */
  hiddenHands: boolean;
  /** By verb, in the order that drills show them. A verb that names one of `sheets` opens that. */
  moves: Record<string, { shortcut: string; look?: string }>;
  /** A move's words, on its button and in hints. `kind` is the decision's. */
  moveName(move: { verb: string; target?: string | null }, kind: string): string;
  /** The hand that everyone plays against. A dealer's has no `player`. */
  houseHand(round: Round): Hand & { player?: string };
  playerHands(round: Round): PlayerHand[];
  /** The hands that a screen reader is told, each under the name of its `player`. */
  spokenHands(scene: Scene): PlayerHand[];
  /** The hand to celebrate among results that have just come, if any. */
  celebration(scene: Scene, results: Result[]): Celebration | undefined;
  /** The `id` of the `Wager` that this result's chips fly to or from. */
  wagerId(result: Result): string;
  myOutcome(scene: Scene): Outcome | null;
  pastLines(round: Round): PastLine[];
  /** All that lies on the felt, with a `Deck`. A `wide` one has room for a real table's seating. */
  Felt(props: { scene: Scene; wide: boolean }): unknown;
  /** A face of its own for the dock, between rounds. */
  useFace?(scene: Scene): Face | false;
  /** Buttons in place of the usual ones under a round's outcome. */
  onward?(scene: Scene): unknown;
  /** The line under "Your turn". */
  turnDetail?(scene: Scene): string;
  /** Keys of `page.help`, the most pressing first. `allowed` are the verbs that I may play. */
  moveHelp(scene: Scene, kind: string, allowed: string[]): string[];
  faceHelp(scene: Scene, face: string): string[];
};

type Betting = {
  BetStatus(props: { scene: Scene; detail: string }): unknown;
  costOf(bets: Wager[]): number;
  /** A bet as a draft holds it, with each of its amounts changed. */
  withAmounts(bet: Wager, change: (amount: number) => number): Wager;
  /** The bet that my next chip goes to, new or from the draft, with the field and its lowest amount. Or else why none. */
  nextChip(scene: Scene): { bet: Wager; field: string; least: number } | string;
  /** A draft is dropped when this changes. */
  draftKey?(table: Table): unknown;
  /** What a draft takes for granted. When that changes, `refitDraft` puts it right, with a line on each difference. */
  draftBasis?(table: Table, me: string): unknown;
  refitDraft?(draft: Draft, was: unknown, now: unknown): { draft: Draft; lines: string[] };
  betsToSend?(scene: Scene, bets: Wager[]): Wager[];
  insteadOfPass?(scene: Scene): unknown;
  /** More on the bets that I have placed. With a `title`, they need my attention, and `action` is the remedy. */
  placedNote?(scene: Scene): { detail: string | false; title?: string; action?: unknown };
  /** The person whom the deal waits for before all others. */
  heldFor?(table: Table): string | null;
  waitingText?(table: Table, names: string[]): string | false;
};

type Around = {
  /** The front page's tile: the cards that it shows, and how many bots its table starts with. */
  tile: { cards: string[]; bots: number };
  /** Lessons besides the game's own: the preset of each, and the codes of its texts on the front page. */
  moreLessons?: { rules: string; title: string; help: string }[];
  /** Offered beside dealing on the phones, on the front page and at the top of the set-up form. */
  ways?: Way[];
  /** Draws a table setting in its own way. `draw` does it the usual way, with any other wording. */
  drawSetting?(field: Field, draw: (words?: { name: string; help: string }) => unknown): unknown;
  /** Members that replace these at a table of a special kind. The table is shown once they have loaded. */
  mode?(table: Table): Lazy<{ mode: Partial<Game> }> | null;
  /** In place of the felt and the dock. The page then deals nothing, so it has no bots, hints or pace. */
  Board?(props: { scene: Scene; offline: boolean; screen: boolean }): unknown;
  /** Whether the table is for one person, with rules that stay as they are. */
  solitary?: boolean;
  /** By the name that `openSheet` takes. `bet` is for a typed bet. */
  sheets: { bet: unknown; [name: string]: unknown };
  badgeOf?(table: Table, name: string): Badge | undefined;
  /** `Banner` is repeated on top of every sheet, and `Bar` is not. */
  Banner?(props: { scene: Scene }): unknown;
  Bar?(props: { scene: Scene }): unknown;
  /** In place of the game's name, above the felt. */
  title?(table: Table): string | false;
  /** In place of Invite. */
  HeaderButton?(): unknown;
  MenuSettings?(): unknown;
  HostButtons?(props: { scene: Scene }): unknown;
  /** Another way to end the evening: the `when` of the command, its button, and what it would wait for. */
  laterEnding?(table: Table): { when: string; label: string; note: string } | false;
  endingText?(table: Table): string | false;
  /** Rounds that were not dealt. Every game is asked, as an evening may have changed its game. */
  OtherRounds?(props: { scene: Scene }): unknown;
  /** What a notice of its own is about, so that a later one can replace it. */
  subjectsOf?(notice: Message): string[] | undefined;
  /** Whether this screen says a notice already. */
  shows?(notice: Message, scene: Scene): boolean;
  /** By a notice's code, that of its words for the person whom it names. */
  aboutMe?: Record<string, string>;
};

type Studying = {
  /** What its own pages keep in storage, for a file of progress to carry. */
  kept?: KeptKind[];
  /** The numbers of players that the set-up form gives an edge for. With more than one, the odds depend on it. */
  edgesFor: number[];
  edgeCondition(players: number): string;
  /** The code of the text for an edge against the players. */
  edgeAgainst: string;
  oddsNotes(odds: Odds): string[];
  /** Its own part of the question whether chips will last. */
  seating?: {
    /** At a table with these settings. */
    at(table: Setup["table"]): Setup["table"];
    Fields(props: { given: Setup["table"]; usual: Setup["table"]; onChange(given: Setup["table"]): void }): unknown;
    inWords(given: Setup["table"], players: number): string;
  };
  /** The calculator's controls for what my hand is up against, and their fields of the question. */
  useOpponent(query: RulesQuery | null): { controls: unknown; fields: object };
  /** What a decision is up against, and what I am called. The players of a made-up hand have numbers for names. */
  spotSides(spot: Spot, madeUp?: boolean): { against: Side[]; me: string };
  /** In place of the usual parts of my result other than luck, with more to draw below them. */
  reviewed?(review: object): { parts: Part[]; more: unknown } | undefined;
};
