/**
 * A refusal. `code` is the envelope's, or `binary_not_found`, `closed` or `timeout`; or, where it
 * is not known whether an edit was saved, `server_died` or `no_answer`.
 */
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
