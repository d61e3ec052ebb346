/// <reference lib="dom" />

/** What a page holds. Each frame's markup is a list of indexes into `parts`. */
export interface Replay {
  parts: string[];
  traces: { cut: boolean; frames: { instruction: string; caption: string; parts: number[] }[] }[];
}

/** Runs in the browser. Its source is copied into the page, so it may use nothing outside itself. */
export function player({ parts, traces }: Replay): void {
  const STEP_MS = 900;
  const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
  const [stage, play] = [byId("stage"), byId("play")];
  const slider = byId("slider") as HTMLInputElement;
  const choice = byId("dataset") as HTMLSelectElement;
  let trace = traces[0];
  let step = 0;
  let timer: number | undefined;

  /** Cards are sized in em, as large as fits. The sizes are far apart, so that they seldom change. */
  function fit(): void {
    for (const size of [64, 48, 36, 28, 22, 18, 15, 13, 12]) {
      stage.style.fontSize = `${size}px`;
      if (stage.scrollHeight <= stage.clientHeight && stage.scrollWidth <= stage.clientWidth)
        return;
    }
  }

  function show(wanted: number): void {
    const last = trace.frames.length - 1;
    step = Math.max(0, Math.min(last, wanted));
    stage.innerHTML = trace.frames[step].parts.map((part) => parts[part]).join("");
    slider.value = String(step);
    byId("instruction").textContent = trace.frames[step].instruction;
    byId("caption").textContent = trace.frames[step].caption;
    byId("count").textContent = `${step} / ${last}${trace.cut ? ", cut short" : ""}`;
    fit();
    if (step === last) pause();
  }

  function pause(): void {
    clearInterval(timer);
    timer = undefined;
    play.textContent = "Play";
  }

  function toggle(): void {
    if (timer !== undefined) pause();
    else {
      play.textContent = "Pause";
      timer = window.setInterval(() => show(step + 1), STEP_MS);
      show(step === trace.frames.length - 1 ? 0 : step + 1);
    }
  }

  function goTo(wanted: number): void {
    pause();
    show(wanted);
  }

  function choose(): void {
    trace = traces[choice.selectedIndex];
    slider.max = String(trace.frames.length - 1);
    goTo(0);
  }

  play.onclick = toggle;
  byId("back").onclick = () => goTo(step - 1);
  byId("forward").onclick = () => goTo(step + 1);
  slider.oninput = () => goTo(Number(slider.value));
  choice.onchange = choose;
  window.onresize = fit;
  document.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const targets: Partial<Record<string, number>> = {
      ArrowLeft: step - 1,
      ArrowRight: step + 1,
      Home: 0,
      End: Infinity,
    };
    const target = targets[event.key];
    // On a button or the list of datasets, the space bar already has a meaning.
    const isToggle =
      event.key === " " && (event.target === document.body || event.target === slider);
    if (target !== undefined) goTo(target);
    else if (isToggle) toggle();
    else return;
    event.preventDefault();
  };
  choose();
}
