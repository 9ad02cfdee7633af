import { resolve } from "node:path";
import { findBinary } from "./binary.js";
import { connectionTo, type Response } from "./connection.js";
import { OfficeError } from "./errors.js";
import type { ViewMode } from "./generated.js";
import type * as T from "./types.js";

type Props = Record<string, unknown>;

/** Run any verb, with its options in camel case. */
export function call(verb: string, fields: T.OpenOptions & Props): Promise<Response> {
  const { binary, timeout, signal, ...rest } = fields;
  const command = { ...rest, command: verb };
  return connectionTo(findBinary(binary)).request({ command }, { timeout, signal });
}

export function checked<Data>({ reply }: Response): T.Envelope<Data> {
  if (reply.error)
    throw new OfficeError(reply.error.code, reply.error.error, reply.error.suggestion);
  return reply as T.Envelope<Data>;
}

/**
 * A file. Each edit is on disk when its promise resolves. `send` and `batch` resolve to envelopes;
 * the other methods reject with an `OfficeError`, for a misspelt prop too.
 */
export class Document<F extends T.Format = T.Format> {
  readonly path: string;
  readonly #options: T.OpenOptions;
  #closed = false;

  constructor(path: string, { binary, password, timeout }: T.OpenOptions) {
    this.path = resolve(path);
    this.#options = { binary: findBinary(binary), password, timeout };
  }

  async send({ command, op, ...fields }: T.Item, options: T.CallOptions = {}): Promise<T.Envelope> {
    return (await this.#call(command ?? op ?? "", { ...fields, ...options })).reply;
  }

  async batch(
    items: readonly T.Item[],
    options: T.Options<"batch"> = {},
  ): Promise<T.Envelope<T.BatchData>> {
    return (await this.#call("batch", { commands: items, ...options }))
      .reply as T.Envelope<T.BatchData>;
  }

  async get(path = "/", options: Omit<T.Options<"get">, "format"> = {}): Promise<T.Node> {
    return (await this.#data<{ results: T.Node[] }>("get", { path, ...options })).results[0];
  }

  async query(
    selector: string,
    options: Omit<T.Options<"query">, "compact"> = {},
  ): Promise<T.Node[]> {
    return (await this.#data<{ results: T.Node[] }>("query", { selector, ...options })).results;
  }

  view<Data = unknown>(mode: ViewMode, options: T.Options<"view"> = {}): Promise<Data> {
    return this.#data("view", { mode, ...options });
  }

  /** The first page, slide or sheet as a PNG, or the one that the options choose. */
  async screenshot(options: T.Options<"view"> = {}): Promise<Buffer> {
    const response = await this.#call("view", { mode: "screenshot", ...options });
    checked(response);
    return Buffer.from(response.images?.[0] ?? "", "base64");
  }

  async validate(options: T.CallOptions = {}): Promise<T.Finding[]> {
    return (await this.#data<{ errors: T.Finding[] }>("validate", options)).errors;
  }

  raw(part?: string, options: T.Options<"raw"> = {}): Promise<string> {
    return this.#data("raw", { part, ...options });
  }

  dump(path = "/", options: T.CallOptions = {}): Promise<T.Item[]> {
    return this.#data("dump", { path, ...options });
  }

  set<Name extends string = string>(
    path: string,
    props: T.SetProps<F, Name>,
    options: T.Options<"set"> = {},
  ): Promise<T.Envelope> {
    return this.#edit("set", { path, props, ...options });
  }

  /** Resolves to the new element's path. */
  async add<Name extends T.ElementName<F>>(
    parent: string,
    type: Name,
    props?: T.AddProps<F, Name>,
    options: T.Options<"add"> = {},
  ): Promise<string> {
    return (await this.#edit("add", { parent, type, props, ...options })).path as string;
  }

  /** `from` is a path here, or `other.pptx:/slide[3]`. Resolves to the copy's path. */
  async copy(from: string, parent: string, options: T.Options<"add"> = {}): Promise<string> {
    return (await this.#edit("add", { parent, from, ...options })).path as string;
  }

  remove(path: string, options: T.Options<"remove"> & { props?: Props } = {}): Promise<T.Envelope> {
    return this.#edit("remove", { path, ...options });
  }

  move(path: string, options: T.Options<"move"> & { props?: Props }): Promise<T.Envelope> {
    return this.#edit("move", { path, ...options });
  }

  swap(path: string, path2: string, options: T.Options<"swap"> = {}): Promise<T.Envelope> {
    return this.#edit("swap", { path, path2, ...options });
  }

  rawSet(part: string, options: T.Options<"raw-set">): Promise<T.Envelope> {
    return this.#edit("raw-set", { part, ...options });
  }

  addPart(parent: string, options: T.Options<"add-part">): Promise<T.Envelope> {
    return this.#edit("add-part", { parent, ...options });
  }

  import(sheet: string, source: string, options: T.Options<"import"> = {}): Promise<T.Envelope> {
    return this.#edit("import", { sheet, source, ...options });
  }

  refresh(options: T.Options<"refresh"> = {}): Promise<T.Envelope> {
    return this.#edit("refresh", options);
  }

  async undo(options: T.Options<"undo"> = {}): Promise<void> {
    await this.#data("undo", { ...options, password: undefined });
  }

  async redo(options: T.Options<"redo"> = {}): Promise<void> {
    await this.#data("redo", { ...options, password: undefined });
  }

  /** Waits for the calls made so far. */
  async close(): Promise<void> {
    if (this.#closed) return;
    const closing = this.#data("close", { password: undefined });
    this.#closed = true;
    await closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #call(verb: string, fields: object): Promise<Response> {
    if (this.#closed) throw new OfficeError("closed", `${this.path} has been closed.`);
    return call(verb, { ...this.#options, ...fields, file: this.path });
  }

  async #data<Data>(verb: string, fields: object): Promise<Data> {
    return checked<Data>(await this.#call(verb, fields)).data as Data;
  }

  async #edit(verb: string, fields: object): Promise<T.Envelope> {
    return checked(await this.#call(verb, { strict: true, ...fields }));
  }
}
