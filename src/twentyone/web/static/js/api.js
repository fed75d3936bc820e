// The server's HTTP routes.

/** @import { Message } from "./types.js" */
import { ownerKey, tokenFor } from "./storage.js";
import { message, say } from "./text.js";
import { useEffect, useRef, useState } from "./ui.js";

export class Refused extends Error {
  /** @param {Message} reason */
  constructor(reason) {
    super(say(reason));
    this.reason = reason;
  }
}

/**
 * @param {string} path
 * @param {object} [body] Makes it a POST: a file as it is, anything else as JSON.
 */
async function request(path, body) {
  const code = path.match(/^\/tables\/(\w+)/)?.[1];
  const headers = { "x-owner-key": ownerKey(), ...(code ? { "x-seat-token": tokenFor(code) } : {}) };
  const content = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`/api${path}`, { headers, ...content }).catch(() => null);
  if (response?.ok) return response;
  const answer = await response?.json().catch(() => null);
  throw new Refused(answer?.reason ?? message("page.unreachable"));
}

/** @type {(path: string, body?: object) => Promise<any>} */
export const ask = async (path, body) => (await request(path, body)).json();

/** @type {(content: Blob, name: string) => void} */
export function saveFile(content, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @type {(path: string, name: string) => Promise<void>} */
export const download = async (path, name) => saveFile(await (await request(path)).blob(), name);

/**
 * The answer of `load`, which runs again when `keys` change.
 * @template T
 * @param {() => Promise<T>} load
 * @param {unknown[]} keys
 * @returns {{ value?: T, error?: string }}
 */
export function useAnswer(load, keys) {
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setAnswer({ value }),
      (error) => wanted && setAnswer({ error: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, keys);
  return answer;
}

/**
 * As `useAnswer`, for answers that are costly and may be asked for in a flurry: one request is out at a time, and
 * only the latest wish follows it. Meanwhile the last answer stays, marked stale.
 * @template T
 * @param {() => Promise<T>} load
 * @param {string} key
 * @returns {{ value?: T, error?: string, stale: boolean }}
 */
export function useLatestAnswer(load, key) {
  const [answer, setAnswer] = useState(/** @type {{ key?: string, value?: T, error?: string }} */ ({}));
  const asking = useRef(false);
  useEffect(() => {
    if (asking.current || answer.key === key) return;
    asking.current = true;
    load()
      .then(
        (value) => ({ value }),
        (error) => ({ error: error.message }),
      )
      .then((outcome) => {
        asking.current = false;
        setAnswer({ key, ...outcome });
      });
  }, [key, answer]);
  return { value: answer.value, error: answer.error, stale: answer.key !== key };
}
