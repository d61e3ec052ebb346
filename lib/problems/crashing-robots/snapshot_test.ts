import { testSnapshots } from "../../testing/snapshots.ts";
import { crashingRobots } from "./mod.ts";

testSnapshots(crashingRobots);
