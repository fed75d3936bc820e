// All that the page asks of whatever runs the tables. docs/protocol.md has the paths, without `/api`, and the messages.

export type Request = {
  path: string;
  /** Without one, the request only reads. A Blob goes as it is, and anything else as JSON. */
  body?: object;
  key: string;
  token?: string;
  /** Whether a slow job may answer with status 202 and its progress, to be asked for again. */
  polling: boolean;
};

/** One attempt at a connection. Its listener is not called before `connect` returns, or after `close`. */
export type Channel = { send(message: object): void; close(): void };
export type ChannelListener = {
  onOpen(): void;
  onMessage(message: object): void;
  onClose(): void;
  /** For a host that keeps trying by itself: each second until the next `onOpen`, with the cause if it is known. */
  onWait(reason: import("../types.js").Message | null): void;
};

export type Host = {
  /** Whether other phones can join a table. */
  takesGuests: boolean;
  /** Whether it has the compiled simulator, which finding a counter's bets needs. */
  simulates: boolean;
  /** For a host that must download its solver: whether that is done. */
  hasSolver?: { use(): boolean | null };
  /** Rejects only if no answer came. A refusal is an answer. */
  request(request: Request): Promise<{ status: number; body: unknown }>;
  /** An address from which a file can be saved or shown. Its fragment, if any, is the file's name. */
  file(path: string, contentIfKnown?: string): Promise<string>;
  /** `table/connection.js` does the hello, the pings, reconnecting and resending. It sends only after `onOpen`. */
  connect(code: string, listener: ChannelListener): Channel;
  texts(language: string): Promise<Record<string, string>>;
};
