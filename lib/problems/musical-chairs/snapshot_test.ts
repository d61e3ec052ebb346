import { testSnapshots } from "../../testing/snapshots.ts";
import { findProblem } from "../../testing/solving.ts";

testSnapshots(findProblem("musical-chairs"));
