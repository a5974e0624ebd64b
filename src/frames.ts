// Work that waits for the screen.

/** Calls back once what has been changed so far is on screen. */
export function afterPaint(callback: () => void): void {
  requestAnimationFrame(() => setTimeout(callback));
}

/** A window that is out of sight gets no frames. */
const LONGEST_WAIT_MS = 500;

/** Resolves when new charts have been drawn and have fitted themselves, which takes two frames. */
export function settled(): Promise<void> {
  return new Promise((resolve) => {
    afterPaint(() => afterPaint(resolve));
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
}

/** As long as between two live pictures, so that one gets through after each slow job. */
const PAUSE_MS = 40;
const waiting = new Set<() => void>();
let isScheduled = false;

/** Runs slow jobs one at a time, so that no frame is long. Returns a way to withdraw this one. */
export function inTurn(job: () => void): () => void {
  waiting.add(job);
  if (!isScheduled) setTimeout(runNext);
  isScheduled = true;
  return () => waiting.delete(job);
}

function runNext(): void {
  const [job] = waiting;
  isScheduled = job !== undefined;
  if (!job) return;
  waiting.delete(job);
  afterPaint(() => setTimeout(runNext, PAUSE_MS));
  job();
}
