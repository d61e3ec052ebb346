import { testSnapshots } from "../../testing/snapshots.ts";
import { chessboardDance } from "./mod.ts";

testSnapshots(chessboardDance);
