import { testSnapshots } from "../../testing/snapshots.ts";
import { flipper } from "./mod.ts";

testSnapshots(flipper);
