import { join } from "node:path";
import CRC32 from "crc-32";
import { folderWith } from "./folders.ts";

/** A zip of these ASCII files, stored. `edit` may spoil each one's entry in the directory. */
export function zipOf(files, edit = undefined) {
  const bodies = [];
  const directory = [];
  for (const [name, text] of Object.entries(files)) {
    const local = Buffer.alloc(30);
    local.writeUInt32LE(0x04034b50);
    local.writeUInt16LE(name.length, 26);
    const central = Buffer.alloc(46);
    central.writeUInt32LE(0x02014b50);
    central.writeInt32LE(CRC32.str(text), 16);
    central.writeUInt32LE(text.length, 20);
    central.writeUInt32LE(text.length, 24);
    central.writeUInt16LE(name.length, 28);
    central.writeUInt32LE(Buffer.concat(bodies).length, 42);
    edit?.(central, name);
    bodies.push(local, Buffer.from(name + text));
    directory.push(central, Buffer.from(name));
  }
  const end = Buffer.alloc(22);
  end.writeUInt32LE(0x06054b50);
  end.writeUInt16LE(directory.length / 2, 10);
  end.writeUInt32LE(Buffer.concat(bodies).length, 16);
  return join(folderWith({ "a.zip": Buffer.concat([...bodies, ...directory, end]) }), "a.zip");
}
