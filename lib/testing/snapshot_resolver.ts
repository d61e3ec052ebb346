// Keeps lib/problems/NAME/snapshot_test.ts and __snapshots__/NAME.snap together for Jest.
import { basename, dirname, join } from "node:path";

const TEST = "snapshot_test.ts";

export default {
  resolveSnapshotPath(test, extension) {
    if (basename(test) !== TEST) return test + extension;
    return join(test, "../../../../__snapshots__", basename(dirname(test)) + extension);
  },
  resolveTestPath(snapshot, extension) {
    const name = basename(snapshot, extension);
    if (basename(dirname(snapshot)) !== "__snapshots__") return join(dirname(snapshot), name);
    return join(snapshot, "../../lib/problems", name, TEST);
  },
  testPathForConsistencyCheck: join("lib/problems/example", TEST),
};
