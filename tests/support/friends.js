// Phones without a page, made from the page's own modules: plain guests, and those who should be turned away.

import { dial } from "./js/friends/dial.js";
import { newInvitation } from "./js/friends/handshake.js";
import { hostId, register } from "./js/friends/signalling.js";
import { decode, encode, Wire } from "./js/friends/wire.js";
import { randomId } from "./js/storage.js";

export { decode, encode };

const PATIENCE_MS = 60_000;
const SILENT_MS = 6000;

export const now = () => performance.timeOrigin + performance.now();
const event = (emitter, name) => new Promise((resolve) => emitter.on(name, resolve));
const nextMessage = (wire) => new Promise((resolve) => (wire.onMessage = resolve));
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const hex = (buffer) => new Uint8Array(buffer).toHex();

/** A guest who has been let in. It keeps to one wire, so a wait that can have no answer fails, with the cause. */
export class Guest {
  views = [];
  asked = 0;
  waiting = new Map();
  heardAt = now();
  token = randomId();

  /** In Chromium, one new channel in thousands is mute at the host's end. As the page does, this then dials again. */
  static async arrive(table, tries = 2) {
    let problem;
    const reached = await dial(table.servers, table.link, table.version, (each) => (problem = each));
    if (!reached) throw new Error(problem);
    const { wire } = reached;
    wire.send({ kind: "pulse" });
    if (await Promise.race([nextMessage(wire), pause(SILENT_MS)])) return new Guest(wire);
    if (!wire.isOpen) throw new Error("the host hung up after its welcome");
    if (tries === 1) throw new Error("the host fell silent after its welcome");
    wire.close();
    return Guest.arrive(table, tries - 1);
  }

  constructor(wire) {
    this.wire = wire;
    setInterval(() => wire.send({ kind: "pulse" }), 2000);
    let hangUp;
    this.lost = new Promise((resolve) => (hangUp = resolve));
    wire.closed.then(() => hangUp("the wire closed"));
    wire.onMessage = (head, body) => {
      this.heardAt = now();
      if (head.kind === "answer") this.waiting.get(head.id)({ status: head.status, text: decode(body) });
      if (head.kind !== "table") return;
      const message = JSON.parse(decode(body));
      if (message.type === "refused" && !message.id) hangUp(message.text);
      if (message.type === "view") {
        this.view = message;
        this.views.push({ version: message.version, at: now() });
      }
      this.waiting.get(message.id ?? message.type)?.(message);
    };
  }

  answerTo(id, asked = id) {
    return new Promise((resolve, reject) => {
      const fail = (cause) => {
        const [table, silence] = [this.view?.table, Math.round(now() - this.heardAt)];
        const state = `version ${this.view?.version}, ${table?.phase}, waiting for [${table?.waiting}]`;
        reject(new Error(`no answer to ${asked}: ${cause}; ${state}; the host was last heard ${silence} ms ago`));
      };
      this.waiting.set(id, resolve);
      this.lost.then(fail);
      setTimeout(fail, PATIENCE_MS, "timed out");
    });
  }

  say = (message) => this.wire.send({ kind: "table", id: 1 }, encode(JSON.stringify(message)));

  enter(hello = {}) {
    this.wire.send({ kind: "enter", id: 1 });
    this.say({ type: "hello", token: this.token, ...hello });
    return this.answerTo("view");
  }

  do(type, fields = {}, id = randomId()) {
    this.say({ type, id, ...fields });
    return this.answerTo(id, type);
  }

  /** Bet the least at blackjack, or make the plainest move. */
  playOn() {
    const { table, you } = this.view;
    const offered = (verb) => you.decision.offers.some((offer) => offer.verb === verb && !offer.refusal);
    if (you.decision) return this.do("move", { decision: you.decision.id, verb: ["decline", "stand", "hit"].find(offered) });
    if (table.phase !== "betting" || !table.waiting.includes(you.name)) return null;
    const { holders } = table.casino;
    const { box } = holders.find(({ name }) => name === you.name) ?? holders[you.id % holders.length];
    return this.do("bet", { round: table.number, bets: [{ stake: table.limits.least, box }] });
  }

  ask(path, body, more = {}) {
    const id = ++this.asked;
    this.wire.send({ kind: "request", id, path, posting: !!body, token: this.token, ...more }, encode(JSON.stringify(body)));
    return this.answerTo(id, path);
  }
}

/** A data channel to the host, on which nothing has been said. */
export async function knock({ servers, link }, id = hostId(link)) {
  const peer = await register(servers, `stranger-${randomId()}`, randomId());
  await event(peer, "open");
  const connection = peer.connect(id, { serialization: "raw", reliable: true });
  await event(connection, "open");
  return { wire: new Wire(connection, 2 ** 30), connection: connection.peerConnection };
}

/** Be listed under this name, and give each caller to `onCall`. */
export async function answerAs({ servers }, id, onCall) {
  const peer = await register(servers, id, randomId());
  peer.on("connection", (connection) =>
    connection.once("open", () => onCall({ wire: new Wire(connection, 2 ** 30), connection: connection.peerConnection })),
  );
  await event(peer, "open");
}

const fingerprint = ({ sdp }) => [sdp.toLowerCase().match(/fingerprint:.*/)[0]];
const covered = (code, challenge, host, guest) =>
  encode(JSON.stringify(["twentyone", code, challenge, fingerprint(host), fingerprint(guest)]));

/** What the true host says to this challenge, from a guest who proves the secret on a connection of its own. */
async function askTheHost(table, challenge) {
  const { wire, connection } = await knock(table);
  const key = await crypto.subtle.importKey("raw", Uint8Array.fromHex(table.link.secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const text = covered(table.link.code, challenge, connection.remoteDescription, connection.localDescription);
  wire.send({ kind: "hello", version: table.version, challenge, proof: hex(await crypto.subtle.sign("HMAC", key, text)) });
  return nextMessage(wire);
}

async function signAsHost(table, hello, connection) {
  const { privateKey, publicKey } = await newInvitation(table.link.code);
  const text = covered(table.link.code, hello.challenge, connection.localDescription, connection.remoteDescription);
  const signature = hex(await crypto.subtle.sign({ name: "ECDSA", hash: "SHA-256" }, privateKey, text));
  return { kind: "welcome", publicKey, signature };
}

/** Ways for someone who has the link to answer a guest's hello. */
const TRICKS = {
  own_key: signAsHost,
  hosts_public_key: async (table, hello, connection) => ({
    ...(await signAsHost(table, hello, connection)),
    publicKey: (await askTheHost(table, "any")).publicKey,
  }),
  relay: (table, hello) => askTheHost(table, hello.challenge),
  async forward(table, hello) {
    const { wire } = await knock(table);
    wire.send(hello);
    return nextMessage(wire);
  },
};

/** Pose as the host. `heard` gets the kind of each message from a guest, and `said` each answer. */
export async function impostor(table, id, trick) {
  const [heard, said] = [[], []];
  await answerAs(table, id, ({ wire, connection }) => {
    wire.onMessage = async (head) => {
      heard.push(head.kind);
      if (head.kind !== "hello") return;
      said.push(await TRICKS[trick](table, head, connection));
      wire.send(said.at(-1));
    };
  });
  return { heard, said };
}
