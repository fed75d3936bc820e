// Requests to the host, and hooks for their answers.

/** @import { Message, Progress } from "./types.js" */
import { host } from "./host/index.js";
import { ownerKey, tokenFor } from "./storage.js";
import { message, say, t } from "./text.js";
import { useEffect, useRef, useState } from "./ui.js";

const RETRY_MS = 3000;

export class Refused extends Error {
  /** @param {Message} reason */
  constructor(reason) {
    super(say(reason));
    this.reason = reason;
  }
}

/** @typedef {(progress: Progress) => boolean} OnWait Is told how a slow job stands, and says whether to wait on. */

/**
 * @param {string} path
 * @param {object} [body] A file, or else data for JSON.
 * @param {OnWait} [onWait] For a route that waits for the solver, which may take longer than a request can last.
 * @param {string} [token] For a route that names no table, or else the token for the table that it names.
 * @returns {Promise<any>}
 */
export async function ask(path, body, onWait, token) {
  const code = path.match(/^\/tables\/(\w+)/)?.[1];
  const request = { path, body, key: ownerKey(), token: token ?? (code && tokenFor(code)), polling: !!onWait };
  for (;;) {
    /** @type {{ status: number, body: any }} */
    const { status, body: answer } = await host.request(request).catch(() => ({ status: 0, body: null }));
    if (!answer || status >= 300) throw new Refused(answer?.reason ?? message("page.unreachable"));
    if (status !== 202) return answer;
    if (!onWait?.(answer.waiting)) throw new Refused(message("page.coach.thinking"));
  }
}

/** @type {(path: string, text?: string) => Promise<void>} `text` is the file's content, if the page has it already. */
export async function saveFile(path, text) {
  const href = await host.file(path, text);
  // A server names the file itself.
  const download = href.split("#")[1] ?? path.split("?")[0].split("/").pop();
  Object.assign(document.createElement("a"), { href, download }).click();
}

/** @param {Progress} [progress] What to say while the solver works. */
export function progressText(progress) {
  if (!progress) return t("page.coach.thinking");
  const { ahead, seconds } = progress;
  return t(ahead ? "page.coach.queued" : "page.coach.still_thinking", { ahead, seconds: Math.round(seconds) });
}

/**
 * `retry` comes with an error that was no fault of the request, and asks again.
 * @template T
 * @typedef {{ value?: T, error?: string, retry?: () => void, progress?: Progress }} Answer
 */

/** @param {Refused} error Whether the same request may yet succeed. */
export const isPassing = ({ reason }) =>
  /^(page\.unreachable|refusal\.server\.(busy|no_answer|too_fast|fault))$/.test(reason?.code);

/** @type {<T>(request: Promise<T>, retry: () => void) => Promise<Answer<T>>} */
const answerOf = (request, retry) =>
  request.then(
    (value) => ({ value }),
    (error) => ({
      // Worded when it is drawn, as the language may change meanwhile.
      get error() {
        return error.reason ? say(error.reason) : error.message;
      },
      retry: isPassing(error) ? retry : undefined,
    }),
  );

/**
 * The answer of `load`, which runs again when `keys` change, and by itself after a failure that may pass.
 * @type {<T>(load: () => Promise<T>, keys: unknown[]) => Answer<T>}
 */
export function useAnswer(load, keys) {
  const [answer, setAnswer] = useState({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let wanted = true;
    const retry = () => {
      setAnswer({});
      setTries(tries + 1);
    };
    let timer = 0;
    answerOf(load(), retry).then((outcome) => {
      if (!wanted) return;
      setAnswer(outcome);
      if (outcome.retry) timer = setTimeout(() => setTries(tries + 1), RETRY_MS);
    });
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [...keys, tries]);
  return answer;
}

/**
 * The answer of a costly route, whose `body` may change many times a second. One request is out at a time, and only
 * the latest body follows it. An answer to an earlier body is never given.
 * @param {string | null} path Null asks nothing.
 * @param {object} [body]
 * @param {boolean} [patient] Whether to see a job out even when the body has changed, so that no others pile up behind it.
 * @returns {Answer<any>}
 */
export function useSolved(path, body, patient) {
  const key = JSON.stringify([path, body]);
  const [answer, setAnswer] = useState(/** @type {Answer<any> & { key?: string }} */ ({}));
  const asking = useRef(false);
  const wanted = useRef("");
  useEffect(() => {
    wanted.current = key;
    return () => {
      wanted.current = "";
    };
  }, [key]);
  useEffect(() => {
    if (asking.current || answer.key === key) return;
    asking.current = true;
    let abandoned = false;
    /** @type {OnWait} */
    const onWait = (progress) => {
      abandoned = patient ? !wanted.current : wanted.current !== key;
      setAnswer({ progress });
      return !abandoned;
    };
    answerOf(path ? ask(path, body, onWait) : Promise.resolve(null), () => setAnswer({})).then((outcome) => {
      asking.current = false;
      setAnswer(abandoned ? {} : Object.assign(outcome, { key }));
    });
  }, [key, answer]);
  return answer.key === key ? answer : { progress: answer.progress };
}
