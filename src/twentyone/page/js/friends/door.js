// On the host's phone: stays listed at the signalling server for one table, and lets in those who have its link.

/** @import { DataConnection, Peer } from "../../vendor/peerjs.js" */
/** @import { GuestService, Head, Invitation, Servers } from "./types.js" */
import { shared } from "../ui.js";
import { answerChallenge } from "./handshake.js";
import { frameAllowance, LIMITS, offerAllowance } from "./limits.js";
import { Relay, relays } from "./relay.js";
import { detach, hostId, register } from "./signalling.js";
import { Wire } from "./wire.js";

const TICK_MS = 1000;
const PATIENCE_TICKS = 8;
const RETRY_TICKS = 2;

let admitted = 0;

export class Door {
  /** Whether new guests can find this phone. Null until that is known. */
  listed = shared(/** @type {boolean | null} */ (null));
  /** @type {Peer | null} */
  #peer = null;
  #unlistedTicks = 0;
  /** @type {Set<DataConnection>} Those that have yet to prove the secret, the oldest first. */
  #strangers = new Set();
  #mayOffer = offerAllowance();
  /** 0 once it is closed. */
  #ticking;

  /**
   * @param {Invitation} invitation
   * @param {{ servers: Servers, version: string, service: GuestService, onGuests(): void }} site
   */
  constructor(invitation, site) {
    this.invitation = invitation;
    this.site = site;
    this.#ticking = setInterval(() => this.#tick(), TICK_MS);
    this.#register();
    // After a sleep or a change of network, the socket to the server can be dead and still look open.
    document.addEventListener("visibilitychange", () => document.hidden || this.#register());
    addEventListener("online", () => this.#register());
  }

  close() {
    clearInterval(this.#ticking);
    this.#ticking = 0;
    this.#peer?.destroy();
  }

  /** It asks the socket, as a server sends no `open` to a peer that takes back a name that is still listed. */
  #tick() {
    const open = !!this.#peer?.socket._wsOpen();
    this.#unlistedTicks = open ? 0 : this.#unlistedTicks + 1;
    const failed = this.#unlistedTicks >= (this.#peer?.disconnected ? RETRY_TICKS : PATIENCE_TICKS);
    if ((open || failed) && this.listed.get() !== open) this.listed.set(open);
    if (failed) this.#register();
  }

  async #register() {
    if (!this.#ticking) return;
    this.#unlistedTicks = 0;
    this.#peer?.destroy();
    const peer = await register(this.site.servers, hostId(this.invitation), this.invitation.token).catch(() => null);
    this.#peer?.destroy();
    this.#peer = peer;
    peer?.on("connection", (connection) => this.#receive(peer, connection));
    peer?.on("open", () => this.listed.set(true));
  }

  /** @type {(peer: Peer, connection: DataConnection) => void} */
  #receive(peer, connection) {
    // Each offer costs the phone a connection. In a flood it leaves the server for a moment, and play goes on.
    if (!this.#mayOffer()) return peer.destroy();
    if (connection.serialization !== "raw") return connection.close();
    const dismiss = (/** @type {DataConnection} */ stranger) => this.#strangers.delete(stranger) && stranger.close();
    this.#strangers.add(connection);
    if (this.#strangers.size > LIMITS.strangers) dismiss([...this.#strangers][0]);
    setTimeout(dismiss, LIMITS.strangerSeconds * 1000, connection);
    connection.on("close", () => dismiss(connection));
    // Chromium now and then fires `open` twice, and a second wire would hang up on the guest.
    connection.once("open", () => {
      detach(peer, connection);
      const wire = new Wire(connection, LIMITS.helloBytes);
      wire.onMessage = (hello) => {
        wire.mayReceive = () => false;
        this.#greet(connection, wire, hello).catch(() => wire.close());
      };
    });
  }

  /** @type {(connection: DataConnection, wire: Wire, hello: Head) => Promise<void>} */
  async #greet(connection, wire, hello) {
    const { version, service, onGuests } = this.site;
    // A stranger hangs up once it has read why, or else is dismissed in time.
    const refuse = (/** @type {string} */ reason) => wire.send({ kind: "refused", reason });
    if (hello.version !== version) return refuse("version");
    const signed = await answerChallenge(connection.peerConnection, this.invitation, hello);
    if (!signed) return refuse("secret");
    if (relays.size >= LIMITS.guests) return refuse("full");
    if (!this.#strangers.delete(connection)) return;
    wire.mayReceive = frameAllowance();
    new Relay(wire, { code: this.invitation.code, address: `guest ${++admitted}` }, service);
    wire.send({ kind: "welcome", away: document.hidden, ...signed });
    wire.closed.then(onGuests);
    onGuests();
  }
}
