/// <reference lib="dom" />

/** What a page holds. A step is indexes into `parts`: its instruction, caption, legend and markup. */
export interface Replay {
  /** Each is a text, or a group: the indexes of the texts that it is made of. */
  parts: (string | number[])[];
  datasets: { number: number; steps: number[][]; answer: string; layout: string }[];
}

/** Runs in the browser. Its source is copied into the page, so it may use nothing outside itself. */
export function player({ parts, datasets }: Replay): void {
  const STEP_MS = 900;
  const CAPTIONS = 8;
  /** The height in pixels that a row of a grid keeps, if it can, when the answer wants the room. */
  const LEGIBLE_ROW = 12;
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

  function text(index: number): string {
    const part = parts[index];
    return typeof part === "string" ? part : part.map(text).join("");
  }

  /** With no scene to draw, the picture is the latest captions. */
  function listCaptions(index: number): void {
    const list = document.createElement("ol");
    const end = Math.min(index + 1, last());
    list.start = Math.max(0, end - CAPTIONS);
    for (const [instruction, caption] of dataset.steps.slice(list.start, end))
      list.appendChild(document.createElement("li")).textContent =
        text(caption) || text(instruction);
    if (index < last()) list.lastElementChild?.classList.add("changed");
    stage.replaceChildren(list);
  }

  function draw(index: number): void {
    if (dataset.layout === "captions") listCaptions(index);
    else stage.innerHTML = dataset.steps[index].slice(3).map(text).join("");
    answer.hidden = index < last();
  }

  /** Cards are sized in em. Returns the index of the largest size, from this one on, that fits. */
  function fitted(from: number): number {
    // A grid scales itself, and is slow to lay out.
    if (stage.querySelector("svg")) return from;
    for (let index = from; ; index++) {
      stage.style.fontSize = `${SIZES[index]}px`;
      const fits =
        stage.scrollHeight <= stage.clientHeight && stage.scrollWidth <= stage.clientWidth;
      if (fits || index === SIZES.length - 1) return index;
    }
  }

  function say([instruction, caption, legend]: number[]): void {
    document.querySelector("#legend.own")?.replaceChildren(text(legend));
    byId("instruction").textContent = text(instruction);
    byId("caption").textContent = text(caption);
  }

  /** Makes an element as high as it is on the step where these parts of it are longest. */
  function holdHeight(element: HTMLElement, from: number, to: number): void {
    const lengthOf = (each: number[]): number => each.slice(from, to).map(text).join("").length;
    say(dataset.steps.reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a)));
    element.style.minHeight = "";
    element.style.minHeight = `${element.offsetHeight}px`;
  }

  /** Tells the style sheet how much height the grid needs to stay legible above a long answer. */
  function reserveForGrid(): void {
    const box = stage.querySelector("svg")?.viewBox.baseVal;
    const height = box
      ? box.height * Math.min(LEGIBLE_ROW / 100, stage.clientWidth / box.width)
      : 0;
    stage.style.setProperty("--legible", `${height}px`);
  }

  /** Fixes the height of the texts and the size of the cards, so that nothing jumps between steps. */
  function measure(): void {
    holdHeight(byId("step"), 0, 2);
    holdHeight(byId("header"), 2, 3);
    size = 0;
    if (dataset.layout === "grids") return;
    for (let index = 0; index < last(); index += Math.ceil(last() / 60)) {
      draw(index);
      size = fitted(size);
    }
  }

  function remember(): void {
    try {
      history.replaceState(null, "", `#dataset=${dataset.number}&step=${step}`);
    } catch {
      // Browsers limit how often the address may change. A later call will update it.
    }
  }

  function show(wanted: number): void {
    step = Math.max(0, Math.min(last(), wanted));
    say(dataset.steps[step]);
    // The result comes after the last step, and is not one.
    count.textContent = step < last() ? `${step} / ${last() - 1}` : "end";
    slider.value = String(step);
    draw(step);
    document.body.classList.toggle("ended", step === last());
    if (step === last()) reserveForGrid();
    answer.className = "";
    answer.className =
      answer.scrollHeight > answer.clientHeight || answer.scrollWidth > answer.clientWidth
        ? "scrolls"
        : "";
    fitted(step < last() ? size : 0);
    stage
      .querySelector(".changed:not(rect)")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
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
    goTo(isPlaying ? step : (step + 1) % dataset.steps.length);
    if (!isPlaying && step < last()) start();
  }

  function open(index: number, wanted: number): void {
    dataset = datasets[index];
    choice.selectedIndex = index;
    slider.max = String(last());
    count.style.width = `${2 * slider.max.length + 3}ch`;
    document.body.className = dataset.layout;
    answer.textContent = dataset.answer;
    // A hidden element keeps its scroll position and cannot be scrolled, so the answer is shown first.
    answer.hidden = false;
    for (const each of [answer, stage]) each.scrollTo(0, 0);
    // Lines may be the rows of a board, so only an answer of one line wraps.
    answer.style.whiteSpace = dataset.answer.includes("\n") ? "pre" : "pre-wrap";
    measure();
    goTo(wanted);
  }

  function openLink(): void {
    const link = new URLSearchParams(location.hash.slice(1));
    const index = datasets.findIndex(({ number }) => number === Number(link.get("dataset")));
    open(Math.max(0, index), Math.floor(Number(link.get("step"))) || 0);
  }

  /** An arrow key scrolls the answer for as long as there is more of it that way. */
  function scrollsAnswer(key: string): boolean {
    const { scrollLeft, scrollTop } = answer;
    const by = (back: string, on: string): number =>
      60 * (Number(key === on) - Number(key === back));
    answer.scrollBy(by("ArrowLeft", "ArrowRight"), by("ArrowUp", "ArrowDown"));
    return answer.scrollLeft !== scrollLeft || answer.scrollTop !== scrollTop;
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
  // Space presses a button that has the focus. A click gives it none, so Space still plays after one.
  for (const button of document.querySelectorAll("button"))
    button.onmousedown = (event) => event.preventDefault();
  document.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target === answer && answer.className === "scrolls") return;
    // In a list of datasets or speeds, Up and Down pick from the list.
    if (event.target instanceof HTMLSelectElement && /^Arrow(Up|Down)$/.test(event.key)) return;
    const targets: Partial<Record<string, number>> = {
      ArrowLeft: step - 1,
      ArrowRight: step + 1,
      Home: 0,
      End: Infinity,
    };
    const target = targets[event.key];
    if (scrollsAnswer(event.key)) pause();
    else if (target !== undefined) goTo(target);
    else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) toggle();
    else return;
    event.preventDefault();
  };
  openLink();
}
