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
  const next =
    `In a checkout of officecli, run \`make binary\` and install ${PLATFORM_PACKAGE} from dist/, ` +
    "or run `pip install .`; or set OFFICECLI_BIN to the program.";
  return new OfficeError("binary_not_found", cause, next);
}

function fromPackage(): string | undefined {
  try {
    // pnpm and linked checkouts keep the project's packages out of this module's sight.
    const paths = [__dirname, process.cwd()];
    const manifest = require.resolve(`${PLATFORM_PACKAGE}/package.json`, { paths });
    return join(dirname(manifest), "bin", NAME);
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
