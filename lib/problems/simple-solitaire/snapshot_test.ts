import { testSnapshots } from "../../testing/snapshots.ts";
import { simpleSolitaire } from "./mod.ts";

testSnapshots(simpleSolitaire);
