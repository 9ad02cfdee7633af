/** A refusal. `code` is the envelope's, or `binary_not_found`, `server_died`, `timeout` or `closed`. */
export class OfficeError extends Error {
  override name = "OfficeError";

  constructor(
    readonly code: string,
    message: string,
    readonly suggestion?: string,
  ) {
    super(suggestion ? `${message} ${suggestion}` : message);
  }
}
