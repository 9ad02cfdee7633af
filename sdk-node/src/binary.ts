import { accessSync, constants, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { OfficeError } from "./errors.js";

const NAME = process.platform === "win32" ? "officecli.exe" : "officecli";
const PLATFORM_PACKAGE = `@officecli-py/${process.platform}-${process.arch}`;

/** By option, OFFICECLI_BIN, the platform package, then PATH. Nothing is ever downloaded. */
export function findBinary(option?: string): string {
  const found = option || process.env.OFFICECLI_BIN || fromPackage() || fromPath();
  if (!found) throw notFound("The officecli program was not found.");
  return found;
}

export function notFound(cause: string): OfficeError {
  const next = `Install ${PLATFORM_PACKAGE} or the Python package officecli-py, or set OFFICECLI_BIN.`;
  return new OfficeError("binary_not_found", cause, next);
}

function fromPackage(): string | undefined {
  try {
    return join(dirname(require.resolve(`${PLATFORM_PACKAGE}/package.json`)), "bin", NAME);
  } catch {
    return undefined;
  }
}

function fromPath(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, NAME)).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
