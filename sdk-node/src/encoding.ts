import { OfficeError } from "./errors.js";

const TAKING_BYTES = new Set(["src", "image", "poster"]);

/** A request as a line of JSON. */
export function encode(request: object): string {
  return `${JSON.stringify(request, replace)}\n`;
}

/** JSON would turn NaN or a bad date into null, which clears a cell. */
function replace(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const given = this[key];
  if (typeof given === "number" && !Number.isFinite(given)) throw refusal(key, `is ${given}`);
  if (typeof given === "bigint") return String(given);
  if (given instanceof Date && value === null) throw refusal(key, "is an invalid date");
  if (given instanceof Uint8Array) {
    if (!TAKING_BYTES.has(key)) throw refusal(key, "is bytes, which only src or image takes");
    return `data:;base64,${Buffer.from(given).toString("base64")}`;
  }
  return value;
}

function refusal(key: string, fault: string): OfficeError {
  return new OfficeError("invalid_value", `The value at ${key} ${fault}.`);
}
