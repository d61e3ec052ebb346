// What `new-problem` writes. Both run as they are.

const INPUT = `  // One dataset, top to bottom like the statement's Input section. This one is n and then n numbers.
  // Also: f.bigint, decimal, oneOf, chars, text, lines, until, permutation, edges and require.
  input(f) {
    const n = f.int("n", 1, 100);
    f.endLine();
    return f.list(n, () => f.int("value", 1, 1000));
  },`;

const RULES = `  // The rules, as a state machine. These take the numbers one at a time and add them up.
  start: (values) => ({ queue: values, sum: 0 }),

  // The smallest move, made in place. It returns a caption, or null if no move was left.
  step(state) {
    const value = state.queue.shift();
    if (value === undefined) return null;
    state.sum += value;
    return \`adds \${value}, making \${state.sum}\`;
  },

  answer: (state) => state.sum,

  // What trace draws: { row }, { piles } or { grid }.
  scene: (state) => ({ row: state.queue }),`;

export function problemTemplate(solution?: string): string {
  const answering =
    solution === undefined
      ? RULES
      : `  // The right answers come from this source file or program, relative to this file.\n  solution: ${JSON.stringify(solution)},`;
  return `import { defineProblem } from "stackgrid";

export default defineProblem({
  // Or { counted: [1, 100] }, { until: "0" } or "until-end", if an input holds several.
  datasets: "one",

${INPUT}

${answering}
});
`;
}
