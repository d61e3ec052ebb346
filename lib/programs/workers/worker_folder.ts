import { closeSync, fstatSync, futimesSync, openSync } from "node:fs";
import { RunFolder, type RunNotes, type WrittenFile } from "../run_folder.ts";

const NO_NOTES: RunNotes = { sanitizerLog: "", threadDied: false, isHeapFull: false };

/**
 * The folder of one run after another. Most runs leave nothing in it, and listing it would be a
 * large part of their cost. So it is dated back to time 0, which any new file changes.
 */
export class WorkerFolder extends RunFolder {
  private readonly folders = [this.path, this.notesPath].map((path) => openSync(path, "r"));
  private isUsed = true;

  /** Call this when a run has ended, before asking for its files or its notes. */
  look(): void {
    this.isUsed = this.folders.some((folder) => fstatSync(folder).mtimeMs !== 0);
  }

  override writtenFiles(below?: string): WrittenFile[] {
    return this.isUsed ? super.writtenFiles(below) : [];
  }

  override notes(): RunNotes {
    return this.isUsed ? super.notes() : NO_NOTES;
  }

  override empty(): void {
    if (!this.isUsed) return;
    super.empty();
    for (const folder of this.folders) futimesSync(folder, 0, 0);
  }

  override remove(): void {
    for (const folder of this.folders) closeSync(folder);
    super.remove();
  }
}
