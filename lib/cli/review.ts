// What scripts/review.mjs calls.
export { findCaveats } from "../review/caveats.ts";
export { findChanges } from "../review/changes.ts";
export { findBase } from "../review/git.ts";
export { inputLocator } from "../review/input_links.ts";
export { reviewReport } from "../review/report.ts";
