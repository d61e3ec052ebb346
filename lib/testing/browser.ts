import { chromium } from "playwright-core";
import { which } from "zx";

/** The Chromium that $CHROMIUM names, or the one on the PATH. */
export function launchChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const executablePath =
    process.env.CHROMIUM ?? names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath) throw new Error("install Chromium, or set CHROMIUM to its path");
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
  ];
  return chromium.launch({ executablePath, args });
}
