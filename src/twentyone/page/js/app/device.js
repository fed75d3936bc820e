// The host that is this phone.

/** @import { Host, Request } from "../host/types.js" */
import { Refused } from "../api.js";
import { ownerKey } from "../storage.js";
import { asset } from "../ui.js";
import { keepStorage } from "./install.js";
import { connect, request } from "./service.js";
import { isKept, noteRound } from "./updates.js";

const ADDRESS = "this phone";
const FILE_MS = 60_000;

/** @param {Request} asked */
const ask = async ({ path, body, key, token = "", polling }) =>
  request({
    address: ADDRESS,
    guest_of: "",
    method: body ? "POST" : "GET",
    path,
    body: new Uint8Array(await (body instanceof Blob ? body : new Blob([JSON.stringify(body) ?? ""])).arrayBuffer()),
    key,
    token,
    polling,
  });

/** @param {Uint8Array} json */
const parse = (json) => JSON.parse(new TextDecoder().decode(json));

/** @param {string} language A guest's page loads its texts in the same way. */
export async function siteTexts(language) {
  const response = await fetch(asset(`text/${language}.json`));
  if (!response.ok) throw new Error(`no texts for ${language}`);
  return response.json();
}

/** @type {Host} */
export const device = {
  takesGuests: false,
  simulates: false,
  hasSolver: isKept,
  texts: siteTexts,

  async request(asked) {
    const { status, body } = await ask(asked);
    if (status === 201) keepStorage();
    return { status, body: parse(body) };
  },

  async file(path) {
    const { status, body, mediaType, filename } = await ask({ path, key: ownerKey(), polling: false });
    if (status >= 300) throw new Refused(parse(body).reason);
    const address = URL.createObjectURL(new Blob([body], { type: mediaType }));
    setTimeout(() => URL.revokeObjectURL(address), FILE_MS);
    return filename ? `${address}#${filename}` : address;
  },

  connect(code, { onOpen, onMessage, onClose }) {
    /** @param {string} text */
    const onText = (text) => {
      const message = JSON.parse(text);
      if (message.type === "view") noteRound(code, message.table.phase === "playing");
      onMessage(message);
    };
    const line = connect(code, ADDRESS, { onOpen, onText, onClose });
    return { send: (message) => line.send(JSON.stringify(message)), close: line.close };
  },
};
