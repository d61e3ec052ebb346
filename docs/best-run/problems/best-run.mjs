import { defineProblem } from "stackgrid";

export default defineProblem({
  title: "Best Run",
  input(f) {
    const n = f.int("n", 1, 200_000);
    f.endLine();
    f.list(n, () => f.int("a", -1e9, 1e9));
  },
  solution: "../submissions/accepted/kadane.cpp",
});
