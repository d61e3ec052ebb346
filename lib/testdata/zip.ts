import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { type Entry as ZipEntry, open, type Options, type ZipFile } from "yauzl";
import { UsageError } from "../machine/errors.ts";
import { sum } from "../machine/lists.ts";
import { Interrupted } from "../system/interrupt.ts";
import { isSystemError, systemReason } from "../system/system_error.ts";
import { clipped, escaped } from "../text/visible.ts";
import { grouped } from "../text/words.ts";

const ZIP_LIMITS = { megabytes: 2000, files: 100_000 };

export interface Zip {
  paths: string[];
  /** Links have no bytes of their own. */
  links: string[];
  /** Writes these files into a folder under names of our own, so that no path can lead out of it. */
  unpack: (paths: string[], folder: string, interrupt: AbortSignal) => Promise<Map<string, string>>;
  close: () => void;
}

function entriesOf(zip: ZipFile): Promise<ZipEntry[]> {
  return new Promise((resolve, reject) => {
    const entries: ZipEntry[] = [];
    zip.on("entry", (entry: ZipEntry) => entries.push(entry));
    zip.on("end", () => resolve(entries)).on("error", reject);
  });
}

export async function openZip(path: string): Promise<Zip> {
  const refuse = (error: unknown): never => {
    if (error instanceof Error && error.name === "AbortError") throw new Interrupted();
    const why = isSystemError(error)
      ? systemReason(error)
      : error instanceof Error
        ? error.message
        : String(error);
    throw new UsageError(escaped(`cannot read ${path} as a zip: ${clipped(why, 200)}`));
  };
  const zip = await promisify<string, Options, ZipFile>(open)(path, { autoClose: false }).catch(
    refuse,
  );
  if (zip.entryCount > ZIP_LIMITS.files)
    refuse(`it holds over ${grouped(ZIP_LIMITS.files)} files, the limit`);
  const all = (await entriesOf(zip).catch(refuse)).filter(
    ({ fileName }) => !fileName.endsWith("/"),
  );
  const isLink = ({ externalFileAttributes }: ZipEntry): boolean =>
    externalFileAttributes >>> 28 === 0xa;
  const entries = new Map(all.map((entry) => [entry.fileName, entry]));
  if (entries.size < all.length) refuse("it holds two files of the same name");

  return {
    paths: [...entries.keys()],
    links: all.filter(isLink).map(({ fileName }) => fileName),
    async unpack(paths, folder, signal) {
      const wanted = paths.flatMap((name) => entries.get(name) ?? []);
      // yauzl holds each file to the size that it declares.
      if (sum(wanted, ({ uncompressedSize }) => uncompressedSize) > ZIP_LIMITS.megabytes * 1e6)
        refuse(
          `its tests unpack to over ${grouped(ZIP_LIMITS.megabytes)} MB, the limit; unpack it and give the folder`,
        );
      const unpacked = new Map<string, string>();
      for (const entry of wanted) {
        const target = join(folder, String(unpacked.size));
        const stream = await promisify<ZipEntry, NodeJS.ReadableStream>(
          zip.openReadStream.bind(zip),
        )(entry).catch(refuse);
        await pipeline(stream, createWriteStream(target), { signal }).catch(refuse);
        unpacked.set(entry.fileName, target);
      }
      return unpacked;
    },
    close: () => zip.close(),
  };
}
