// Plain look-ups in a view. No rule of either game is worked out in the page.

/** @import { BanLuckHand, Result, Round, Seat, Table, View } from "../types.js" */

/** @param {Seat} seat */
export const isPresent = (seat) => seat.status === "playing" || seat.status === "sitting_out";

/** @type {(table: Table, name: string | null | undefined) => Seat | undefined} */
export const seatOf = (table, name) => table.seats.find((seat) => seat.name === name);

/** @param {View} view The number of the round whose cards the view holds. */
export const roundNumber = ({ table }) => (table.phase === "playing" ? table.number : table.number - 1);

/** @type {(round: Round | null) => BanLuckHand[]} */
export const banLuckHands = (round) => (round?.game === "banluck" ? [...round.players, round.banker] : []);

/** @type {(round: Round | null, name: string | undefined) => boolean} */
export const isInRound = (round, name) =>
  round?.game === "casino"
    ? round.boxes.some((box) => box.bets.some((bet) => bet.player === name))
    : banLuckHands(round).some((hand) => hand.player === name);

/** @type {(table: Table, box: number | null) => string | undefined} */
export const holderOf = (table, box) => table.casino?.holders.find((held) => held.box === box)?.name;

/** @param {number[]} amounts */
export const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

/** @param {Result[]} results */
export const netOf = (results) => sum(results.map((result) => result.net));

/** @param {{ stake: number, pairs: number }[]} bets */
export const costOf = (bets) => sum(bets.map((bet) => bet.stake + bet.pairs));

/** @param {Table} table Its last words stay a little longer than its stacked rounds. */
export const isInLesson = ({ lesson, number }) => !!lesson && number <= lesson.rounds;
