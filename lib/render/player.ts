/// <reference lib="dom" />

/** What a page holds. A step is indexes into `parts`: its instruction, its caption, then its markup. */
export interface Replay {
  parts: string[];
  datasets: { number: number; steps: number[][]; answer: string; layout: string }[];
}

/** Runs in the browser. Its source is copied into the page, so it may use nothing outside itself. */
export function player({ parts, datasets }: Replay): void {
  const STEP_MS = 900;
  const SIZES = [56, 44, 36, 30, 26, 22, 19, 17, 15, 14, 13, 12, 11];
  const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
  const [stage, play, answer, count] = ["stage", "play", "answer", "count"].map(byId);
  const slider = byId("slider") as HTMLInputElement;
  const [choice, speed] = ["dataset", "speed"].map(byId) as HTMLSelectElement[];
  let dataset = datasets[0];
  let step = 0;
  let size = 0;
  let timer: number | undefined;
  const last = (): number => dataset.steps.length - 1;

  function draw(index: number): void {
    stage.innerHTML = dataset.steps[index]
      .slice(2)
      .map((part) => parts[part])
      .join("");
    answer.hidden = index < last();
  }

  /** Cards are sized in em. Returns the index of the largest size, from this one on, that fits. */
  function fitted(from: number): number {
    for (let index = from; ; index++) {
      stage.style.fontSize = `${SIZES[index]}px`;
      const fits =
        stage.scrollHeight <= stage.clientHeight && stage.scrollWidth <= stage.clientWidth;
      if (fits || index === SIZES.length - 1) return index;
    }
  }

  /** One size for a whole dataset, so that the cards do not jump as it plays. */
  function measure(): void {
    size = 0;
    for (let index = 0; index < last(); index += Math.ceil(last() / 60)) {
      draw(index);
      size = fitted(size);
    }
  }

  function remember(): void {
    try {
      history.replaceState(null, "", `#dataset=${dataset.number}&step=${step}`);
    } catch {
      // Browsers ration these. The next one will do.
    }
  }

  function show(wanted: number): void {
    step = Math.max(0, Math.min(last(), wanted));
    const [instruction, caption] = dataset.steps[step];
    byId("instruction").textContent = parts[instruction];
    byId("caption").textContent = parts[caption];
    count.textContent = `${step} / ${last()}`;
    slider.value = String(step);
    draw(step);
    fitted(size);
    stage.querySelector("div.changed")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function pause(): void {
    clearInterval(timer);
    timer = undefined;
    play.textContent = "Play";
  }

  function goTo(wanted: number): void {
    pause();
    show(wanted);
    remember();
  }

  function start(): void {
    pause();
    play.textContent = "Pause";
    // Past about 18 pictures a second, it takes several steps at once.
    const stride = Math.ceil(Number(speed.value) / 16);
    timer = window.setInterval(
      () => {
        if (step + stride >= last()) goTo(last());
        else show(step + stride);
        if (step % Number(speed.value) < stride) remember();
      },
      (STEP_MS * stride) / Number(speed.value),
    );
  }

  function toggle(): void {
    const isPlaying = timer !== undefined;
    goTo(isPlaying ? step : step === last() ? 0 : step + 1);
    if (!isPlaying && step < last()) start();
  }

  function open(index: number, wanted: number): void {
    dataset = datasets[index];
    choice.selectedIndex = index;
    slider.max = String(last());
    count.style.width = `${2 * slider.max.length + 3}ch`;
    stage.className = dataset.layout;
    answer.textContent = dataset.answer;
    measure();
    goTo(wanted);
  }

  function openLink(): void {
    const link = new URLSearchParams(location.hash.slice(1));
    const index = datasets.findIndex(({ number }) => number === Number(link.get("dataset")));
    open(Math.max(0, index), Math.floor(Number(link.get("step"))) || 0);
  }

  play.onclick = toggle;
  byId("back").onclick = () => goTo(step - 1);
  byId("forward").onclick = () => goTo(step + 1);
  slider.onpointerdown = pause;
  slider.oninput = () => {
    pause();
    show(Number(slider.value));
  };
  slider.onchange = remember;
  choice.onchange = () => open(choice.selectedIndex, 0);
  speed.onchange = () => timer !== undefined && start();
  window.onresize = () => {
    measure();
    show(step);
  };
  window.onhashchange = window.onpageshow = openLink;
  // Space plays, even on a button that was just clicked. Firefox would click it again on key-up.
  const isToggle = ({ key }: KeyboardEvent): boolean => key === " ";
  document.onkeyup = (event) => !isToggle(event);
  document.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const targets: Partial<Record<string, number>> = {
      ArrowLeft: step - 1,
      ArrowRight: step + 1,
      Home: 0,
      End: Infinity,
    };
    const target = targets[event.key];
    if (target !== undefined) goTo(target);
    else if (isToggle(event)) toggle();
    else return;
    event.preventDefault();
  };
  openLink();
}
