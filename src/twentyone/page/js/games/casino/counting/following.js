// Once there are bets, they follow the form as it is typed in, from the cards that were dealt for the first answer.

/** @import { TabProps } from "./types.js" */
import { useSolved } from "../../../api.js";
import { useEffect, useLayoutEffect, useState, useUnchanged } from "../../../ui.js";

/** Longer than the gap between two digits, so that the 5 of 5000 is not refused. */
const PAUSE_MS = 300;

/**
 * Nothing is asked before an edit, as the limits are shared by all plans and a look at one must not change it.
 * @param {TabProps} props
 * @param {Record<string, unknown>} question The form, as the route takes it.
 * @param {string} objective
 */
export function useFollowing({ query, penetration, work, keepWork }, question, objective) {
  const [edited, setEdited] = useState("");
  const following = !!edited && !!work.ramp && !work.searches?.length;
  const stale = following && Object.entries(question).some(([name, value]) => work.asked?.[name] !== value);
  const asking = useUnchanged(JSON.stringify(question), PAUSE_MS) && stale;
  const body = { rules: query.rules, set: query.set, penetration, count: work.count, ...question, objective };
  const answer = useSolved(asking ? "/counting/ramp" : null, asking ? { ...body, deal: false } : undefined);
  useEffect(() => {
    if (answer.value) keepWork({ count: answer.value.count, ramp: answer.value, asked: question });
  }, [answer.value]);

  // The answer above the form changes its height, and Safari would let the field slide from under the finger.
  const top = () => document.querySelector(`[data-field="${edited}"]`)?.getBoundingClientRect().top ?? 0;
  const before = top();
  useLayoutEffect(() => {
    if (following) scrollBy(0, top() - before);
  });
  return { beside: following ? edited : "", setEdited, stale, answer };
}
