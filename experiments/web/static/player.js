// Watching a game: the arrow keys step through it, and Play steps by itself.

const STEP_MILLISECONDS = 1100;
const press = (id) => document.querySelector(`#${id}[href]`)?.click();
let timer = null;

function showState() {
  document.getElementById("play")?.setAttribute("aria-pressed", String(timer !== null));
}

function stop() {
  clearInterval(timer);
  timer = null;
  showState();
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("#play")) return;
  if (timer !== null) return stop();
  timer = setInterval(() => (document.querySelector("#next[href]") ? press("next") : stop()), STEP_MILLISECONDS);
  showState();
});

document.addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (id && !event.altKey && !event.target.matches("input, select, textarea")) press(id);
});

document.addEventListener("shown", () => {
  showState();
  // A button that was answered is gone: the keyboard goes on from the next question.
  if (document.activeElement === document.body) document.querySelector("#question button")?.focus({ preventScroll: true });
});
