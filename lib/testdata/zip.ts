import { createWriteStream, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import CRC32 from "crc-32";
import { type Entry, getFileNameLowLevel, openPromise, validateFileName } from "yauzl";
import { UsageError } from "../machine/errors.ts";
import { sum } from "../machine/collections.ts";
import { Interrupted } from "../system/interrupt.ts";
import { isSystemError, systemReason } from "../system/system_error.ts";
import { clipped, escaped } from "../text/visible.ts";
import { grouped } from "../text/words.ts";

const ZIP_LIMITS = { megabytes: 2000, files: 100_000 };

export interface Zip {
  /** The files' paths. None is absolute or holds "..", so each is safe to join to a folder. */
  paths: string[];
  /** The paths that are links, and so have no bytes of their own. */
  links: Set<string>;
  /** Writes the file at each path of the zip to its target, which must not exist yet. */
  unpack: (targets: Map<string, string>, interrupt: AbortSignal) => Promise<void>;
  close: () => void;
}

/** Some tools start each path with "/" or "./". Unzip drops both, and so does this. */
function pathOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const name = getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
  const path = name.replace(/(?<=^|\/)(\.?\/)+/g, "");
  const fault = validateFileName(path);
  if (fault) throw new Error(fault);
  return path;
}

/** The Unix file type and permissions, or 0 in a zip from Windows. */
function modeOf({ externalFileAttributes }: Entry): number {
  return externalFileAttributes >>> 16;
}

/** Passes a file's bytes on, and then throws if their checksum is not the stored one. */
async function* checkCrc(
  chunks: AsyncIterable<Buffer>,
  path: string,
  { crc32 }: Entry,
): AsyncGenerator<Buffer> {
  let crc = 0;
  for await (const chunk of chunks) {
    crc = CRC32.buf(chunk, crc);
    yield chunk;
  }
  if (crc >>> 0 !== crc32) throw new Error(`it is damaged: the checksum of ${path} is wrong`);
}

export async function openZip(file: string): Promise<Zip> {
  function refuse(error: unknown): never {
    const { name, message } = error as Error;
    if (name === "AbortError") throw new Interrupted();
    const why = isSystemError(error) ? systemReason(error) : message;
    throw new UsageError(escaped(`cannot read ${file} as a zip: ${clipped(why, 200)}`));
  }
  const zip = await openPromise(file, { autoClose: false, decodeStrings: false }).catch(refuse);
  const entries = new Map<string, Entry>();

  async function list(): Promise<void> {
    if (zip.entryCount > ZIP_LIMITS.files)
      throw new Error(`it holds over ${grouped(ZIP_LIMITS.files)} files, the limit`);
    for await (const entry of zip.eachEntry()) {
      const path = pathOf(entry);
      if (entries.has(path)) throw new Error(`it holds two files of the same name, ${path}`);
      if (path !== "" && !path.endsWith("/")) entries.set(path, entry);
    }
  }

  async function unpack(targets: Map<string, string>, signal: AbortSignal): Promise<void> {
    // The declared sizes can be trusted, since yauzl fails on a file that is larger.
    const bytes = sum([...targets.keys()], (path) => entries.get(path)?.uncompressedSize ?? 0);
    if (bytes > ZIP_LIMITS.megabytes * 1e6)
      throw new Error(
        `its tests unpack to over ${grouped(ZIP_LIMITS.megabytes)} MB, the limit; unpack it and give the folder`,
      );
    for (const [path, entry] of entries) {
      const target = targets.get(path);
      if (target === undefined) continue;
      mkdirSync(dirname(target), { recursive: true });
      const mode = modeOf(entry) & 0o100 ? 0o700 : 0o600;
      try {
        await pipeline(
          await zip.openReadStreamPromise(entry),
          (chunks: AsyncIterable<Buffer>) => checkCrc(chunks, path, entry),
          createWriteStream(target, { flags: "wx", mode }),
          { signal },
        );
      } catch (error) {
        const { code, message } = error as NodeJS.ErrnoException;
        // zlib's own words, such as "invalid distance", name neither the damage nor the file.
        throw code?.startsWith("Z_") ? new Error(`it is damaged in ${path}: ${message}`) : error;
      }
    }
  }

  await list().catch((error: unknown) => {
    zip.close();
    refuse(error);
  });
  const links = [...entries].filter(([, entry]) => modeOf(entry) >>> 12 === 0xa);
  return {
    paths: [...entries.keys()],
    links: new Set(links.map(([path]) => path)),
    unpack: (targets, interrupt) => unpack(targets, interrupt).catch(refuse),
    close: () => zip.close(),
  };
}
