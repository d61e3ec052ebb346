import { type Base, findMovedSnapshots, listChangedCode } from "./git.ts";
import { findStaleSnapshots } from "./stale_snapshots.ts";

/** The base, and the reasons why a review against it may be incomplete. */
export interface Caveats extends Base {
  /** The cases whose entries are out of date. */
  stale: string[];
  /** The snapshot files that the base had elsewhere, if they could not be matched with this corpus. */
  moved: string[];
  /** The changed files that the answers may depend on. */
  sources: string[];
}

export async function findCaveats(workspace: string, base: Base): Promise<Caveats> {
  return {
    ...base,
    stale: findStaleSnapshots(workspace),
    moved: base.movedFrom === undefined ? await findMovedSnapshots(workspace, base.commit) : [],
    sources: await listChangedCode(workspace, base.commit),
  };
}
