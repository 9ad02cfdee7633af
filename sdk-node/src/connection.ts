import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { notFound } from "./binary.js";
import { encode } from "./encoding.js";
import { OfficeError } from "./errors.js";
import type { CallOptions, Envelope } from "./types.js";

export interface Response {
  id: number;
  exitCode: number;
  reply: Envelope;
  images?: string[];
}

interface Pending {
  resolve(response: Response): void;
  reject(reason: unknown): void;
}

/** How long a cancelled call waits to learn whether its edit was saved. */
const VERDICT_MS = 10_000;
const UNKNOWN = "An edit that was under way is either saved whole or not at all.";
const LONGEST_TIMER = 2 ** 31 - 1;

const connections = new Map<string, Connection>();

/** The one subprocess of a program; after it has died, a new one. */
export function connectionTo(binary: string): Connection {
  const connection = connections.get(binary) ?? new Connection(binary);
  connections.set(binary, connection);
  return connection;
}

process.on("exit", () => {
  for (const connection of connections.values()) connection.child.kill();
});

export class Connection {
  readonly child: ChildProcessWithoutNullStreams;
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;
  #stderr = "";
  #partLine = "";

  constructor(private readonly binary: string) {
    this.child = spawn(binary, ["serve", "--stdio"], { windowsHide: true });
    this.child.on("error", (error) =>
      this.#end(notFound(`Cannot run ${binary}: ${error.message}.`)),
    );
    this.child.on("close", (code, signal) => {
      const cause = `${binary} ended (${signal ?? `exit ${code}`}). ${this.#stderr}`.trim();
      this.#end(new OfficeError("server_died", cause, UNKNOWN));
    });
    this.child.stdin.on("error", () => {}); // `close` follows, and says why
    this.child.stderr.on("data", (data) => {
      this.#stderr = (this.#stderr + data).slice(-2000);
    });
    // Not readline, which in later versions of Node also ends a line at U+2028.
    this.child.stdout.setEncoding("utf8").on("data", (text: string) => {
      const lines = text.split("\n");
      lines[0] = this.#partLine + lines[0];
      this.#partLine = lines.pop() as string;
      for (const line of lines) this.#receive(line);
    });
  }

  /** If cancelled, it rejects only once the subprocess has promised not to write. */
  async request(request: object, { timeout, signal }: CallOptions): Promise<Response> {
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    const line = encode({ id, cwd: process.cwd(), ...request });
    const timers: NodeJS.Timeout[] = [];
    let cancelled: { reason: unknown } | undefined;
    const giveUp = () =>
      this.#pending
        .get(id)
        ?.reject(new OfficeError("no_answer", "The program did not confirm a cancel.", UNKNOWN));
    const cancel = (reason: unknown) => {
      cancelled ??= { reason };
      this.child.stdin.write(encode({ cancel: id }));
      timers.push(setTimeout(giveUp, VERDICT_MS));
    };
    const abort = () => cancel(signal?.reason);
    const expire = () =>
      cancel(new OfficeError("timeout", `It took over ${timeout} ms; nothing was changed.`));
    if (timeout !== undefined && timeout <= LONGEST_TIMER) timers.push(setTimeout(expire, timeout));
    signal?.addEventListener("abort", abort);
    try {
      const response = await new Promise<Response>((resolve, reject) => {
        this.#pending.set(id, { resolve, reject });
        this.#holdOpen(true);
        this.child.stdin.write(line);
      });
      if (cancelled && response.reply.error?.code === "cancelled") throw cancelled.reason;
      return response;
    } finally {
      timers.forEach(clearTimeout);
      signal?.removeEventListener("abort", abort);
      this.#pending.delete(id);
      this.#holdOpen(this.#pending.size > 0);
    }
  }

  #receive(line: string): void {
    try {
      const response: Response = JSON.parse(line);
      this.#pending.get(response.id)?.resolve(response);
    } catch {
      this.#end(notFound(`${this.binary} is another program: it said ${line.slice(0, 200)}`));
      this.child.kill();
    }
  }

  /** An idle subprocess must not keep the caller's program running. */
  #holdOpen(busy: boolean): void {
    const { stdin, stdout, stderr } = this.child;
    for (const handle of [this.child, ...([stdin, stdout, stderr] as unknown as Socket[])]) {
      handle[busy ? "ref" : "unref"]?.();
    }
  }

  #end(reason: OfficeError): void {
    if (connections.get(this.binary) === this) connections.delete(this.binary);
    for (const pending of this.#pending.values()) pending.reject(reason);
  }
}
