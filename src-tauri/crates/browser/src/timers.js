// Runs in the page's own world, which alone has its timers. It tells only their times, and leaves no name behind.
(() => {
  const tell = globalThis.burstscopeTimer;
  delete globalThis.burstscopeTimer;
  if (!tell || window !== top) return;
  // In milliseconds. Shorter timers pace work and animations; longer ones end sessions.
  const [SHORTEST, LONGEST] = [250, 30_000];
  const { stringify } = JSON;
  const now = performance.now.bind(performance);
  const [pending, haveRun] = [new Map(), new Set()];
  const report = (kind, start, duration) =>
    tell(stringify({ kind, start: performance.timeOrigin + start, duration }));

  window.setTimeout = new Proxy(setTimeout, {
    apply(set, self, given) {
      const [callback, delay, ...rest] = given;
      const isTimed = typeof delay === 'number' && delay >= SHORTEST && delay <= LONGEST;
      if (typeof callback !== 'function' || !isTimed) return Reflect.apply(set, self, given);
      const start = now();
      function run(...values) {
        pending.delete(id);
        haveRun.add(delay);
        report('timer-ran', start, now() - start);
        return callback.apply(this, values);
      }
      const id = Reflect.apply(set, self, [run, delay, ...rest]);
      // One that is set again and again is a clock, a carousel or a poll.
      if (!haveRun.has(delay)) {
        pending.set(id, [start, delay]);
        report('timer-set', start, delay);
      }
      return id;
    },
  });
  window.clearTimeout = new Proxy(clearTimeout, {
    apply(clear, self, given) {
      if (pending.has(given[0])) report('timer-cleared', ...pending.get(given[0]));
      pending.delete(given[0]);
      return Reflect.apply(clear, self, given);
    },
  });
})();
