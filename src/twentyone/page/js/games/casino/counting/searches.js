// A plan's searches for indices and bets. They run in turn, as each builds on what the last one found.

/** @import { Answer } from "../../../api.js" */
/** @import { Search, TabProps, Work } from "./types.js" */
import { progressText, useSolved } from "../../../api.js";
import { Waiting } from "../../../learn/waiting.js";
import { toast } from "../../../parts/toasts.js";
import { t } from "../../../text.js";
import { html, useEffect, useState } from "../../../ui.js";

const TAB_OF = { indices: "indices", ramp: "bets" };

/**
 * The queue is kept with the plan, so a search outlasts a reload or a look at other rules.
 * @param {object} asked The plan, as the routes take it.
 * @param {Work} work
 * @param {(change: Partial<Work>) => void} keep
 * @param {string} tab The one that is open. A search of another tab tells of its end.
 * @returns {Pick<TabProps, "find" | "searching"> & { answers: number }} `answers` counts those that have come.
 */
export function useSearches(asked, work, keep, tab) {
  const queue = work.searches ?? [];
  const [running, ...waiting] = queue;
  const [ended, setEnded] = useState(/** @type {Record<string, Answer<unknown> | undefined>} */ ({}));
  const [answers, setAnswers] = useState(0);
  const answer = useSolved(running ? `/counting/${running.what}` : null, running && { ...asked, ...running.options });
  useEffect(() => {
    if (!running || !(answer.value || answer.error)) return;
    keep({ searches: waiting, ...(answer.value && changeBy(running, answer.value, work)) });
    if (answer.value) setAnswers(answers + 1);
    setEnded({ ...ended, [running.what]: answer });
    if (tab !== TAB_OF[running.what])
      toast(answer.error ?? t(`counting.${TAB_OF[running.what]}.found`), !!answer.error);
  }, [answer.value, answer.error]);

  return {
    answers,
    find(what, options) {
      const place = queue.findIndex((search) => search.what === what);
      const searches = [...queue];
      searches[place < 0 ? queue.length : place] = { what, options };
      keep({ searches });
      setEnded({ ...ended, [what]: undefined });
    },
    searching(what) {
      if (running?.what === what) return html`<${Searching} answer=${answer} />`;
      if (waiting.some((search) => search.what === what))
        return html`<p class="quiet" role="status">${t(`counting.${TAB_OF[what]}.queued`)}</p>`;
      const error = ended[what]?.error;
      return error && html`<${Waiting} answer=${{ error }} />`;
    },
  };
}

/** @type {(search: Search, found: any, work: Work) => Partial<Work>} */
function changeBy({ what, options }, found, work) {
  const { count, ...figures } = found;
  if (what === "ramp") return { count, ramp: found, asked: options, indices: found.indices ?? work.indices };
  // A ramp's figures are for the plays that it was simulated with.
  return { count, indices: figures, ramp: figures.changed ? undefined : work.ramp };
}

/** @param {{ answer: Answer<unknown> }} props */
const Searching = ({ answer: { progress } }) => html`<div class="searching">
  <progress aria-label=${progressText(progress)} value=${progress?.share ?? 0}></progress>
  <${Waiting} answer=${{ progress }} />
</div>`;
