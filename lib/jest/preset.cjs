// `preset: "stackgrid"` in a user's own Jest. Their tests stay a project as they were, and the
// corpus becomes a second one.
module.exports = {
  // Jest would find no test file for PROBLEM.snap, and delete it as obsolete. Its own have two dots.
  modulePathIgnorePatterns: ["/__snapshots__/[^./]+\\.snap$"],
  projects: [
    "<rootDir>",
    {
      displayName: "stackgrid",
      rootDir: __dirname,
      testMatch: ["**/corpus.cjs"],
      // This folder is under node_modules, where Jest does not look unless it is told to.
      haste: { retainAllFiles: true },
      testPathIgnorePatterns: [],
      transform: {},
    },
  ],
};
