import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { notFound } from "./binary.js";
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

  constructor(private readonly binary: string) {
    this.child = spawn(binary, ["serve", "--stdio"], { windowsHide: true });
    this.child.on("error", (error) =>
      this.#end(notFound(`Cannot run ${binary}: ${error.message}.`)),
    );
    this.child.on("close", (code, signal) => {
      const cause = `${binary} ended (${signal ?? `exit ${code}`}). ${this.#stderr}`.trim();
      this.#end(new OfficeError("server_died", cause));
    });
    this.child.stdin.on("error", () => {}); // `close` follows, and says why
    this.child.stderr.on("data", (data) => {
      this.#stderr = (this.#stderr + data).slice(-2000);
    });
    createInterface({ input: this.child.stdout }).on("line", (line) => this.#receive(line));
  }

  async request(request: object, { timeout, signal }: CallOptions): Promise<Response> {
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    const line = JSON.stringify({ id, cwd: process.cwd(), ...request });
    const cancel = (reason: unknown) => {
      this.child.stdin.write(`${JSON.stringify({ cancel: id })}\n`);
      this.#pending.get(id)?.reject(reason);
    };
    const abort = () => cancel(signal?.reason);
    const expire = () =>
      cancel(new OfficeError("timeout", `There was no answer in ${timeout} ms.`));
    const timer = timeout === undefined ? undefined : setTimeout(expire, timeout);
    signal?.addEventListener("abort", abort);
    try {
      return await new Promise<Response>((resolve, reject) => {
        this.#pending.set(id, { resolve, reject });
        this.#holdOpen(true);
        this.child.stdin.write(`${line}\n`);
      });
    } finally {
      clearTimeout(timer);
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
