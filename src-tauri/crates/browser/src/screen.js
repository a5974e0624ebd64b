// Follows when each part of the window got its content. It tells only times and amounts.
//
// A part keeps the time of the first content that it showed, so a clock, a carousel or a table that refreshes adds
// nothing, and a skeleton that has gone leaves nothing behind.
/* global burstscopeTell, onUserInput, rectangles, survey */

/** In pixels: about a line of text. */
const CELL = 16;
/** Text is what people mostly come for, and a picture of the same area says less. */
const PICTURE_WEIGHT = 0.25;
/** A heading and a caption have fewer letters; an icon or a logo covers less of the window. */
const [ENOUGH_LETTERS, ENOUGH_PICTURES] = [150, 0.05];
/** A plug-in, WebGL or another site's frame of this share of the window may be the content itself. */
const UNREAD_MATTERS = { blank: 0.2, sparse: 0.2, full: 0.5 };
/** The pause after a look, in milliseconds and in multiples of what that look cost. */
const [SOONEST, SPARING] = [30, 10];
/** Painting, a transition and a font's time-out change the screen without a word. */
const HEARTBEAT_MS = 100;
/** An element that has been rewritten this often is a clock or a counter. */
const TICKS = 3;
/** In milliseconds: from drawing a stand-in to asking for its data, and from that data to its drawing. */
const PROMPTLY = 500;

const calendar = (time) => performance.timeOrigin + time;
const [backgrounds, roots] = [new WeakSet(), new WeakSet()];
const [firstSeen, rewrites] = [new WeakMap(), new WeakMap()];
const mutations = new MutationObserver(() => plan(0));
let [cells, since, isAction, hiddenUntil, told] = [new Map(), 0, false, null, ''];
let [timer, dueAt, restsUntil, costs] = [0, Infinity, 0, [0]];

const [addressesAsked, firstAnswers] = [new Set(), []];
const responses = new PerformanceObserver((list) => list.getEntries().forEach(noteResponse));

function noteResponse({ name, initiatorType, startTime, responseEnd }) {
  const address = name.split('?')[0];
  if (!['fetch', 'xmlhttprequest'].includes(initiatorType) || addressesAsked.has(address)) return;
  addressesAsked.add(address);
  firstAnswers.push({ asked: startTime, came: responseEnd });
}

function watchRoot(root) {
  if (roots.has(root)) return;
  roots.add(root);
  mutations.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  for (const type of ['load', 'error']) root.addEventListener(type, () => plan(0), true);
}

/** Frames do not come while a style sheet or a script holds up the first paint. */
function plan(pause) {
  const at = Math.max(performance.now() + pause, restsUntil);
  if (at >= dueAt) return;
  clearTimeout(timer);
  dueAt = at;
  const inNextFrame = () => {
    dueAt = -Infinity;
    requestAnimationFrame(look);
  };
  if (at <= performance.now()) inNextFrame();
  else timer = setTimeout(inNextFrame, at - performance.now());
}

function look() {
  // The layout is the page's own work, which this frame would do anyway.
  document.documentElement?.getBoundingClientRect();
  const now = performance.now();
  try {
    tell(survey(now, backgrounds, watchRoot), now);
  } finally {
    // On a busy computer one look may be interrupted for long, which says nothing of its cost.
    costs = [performance.now() - now, ...costs.slice(0, 2)];
    const rest = Math.max(SOONEST, Math.min(...costs) * SPARING);
    [dueAt, restsUntil] = [Infinity, performance.now() + rest];
    plan(Math.max(HEARTBEAT_MS, 2 * rest));
  }
}

function* cellsOf({ boxes, at, isPicture }) {
  const span = (from, to, most) => [Math.max(from, 0), Math.min(to, most)].map((it) => Math.round(it / CELL));
  for (const box of boxes) {
    const [left, right] = span(box.left + at.x, box.right + at.x, innerWidth);
    const [top, bottom] = span(box.top + at.y, box.bottom + at.y, innerHeight);
    for (let row = top; row < Math.max(bottom, top + 1); row++)
      for (let column = left; column < Math.max(right, left + 1); column++)
        yield (row * 1024 + column) * 2 + Number(isPicture);
  }
}

function whenSeen({ node, version, isPicture }, now) {
  const holder = isPicture ? node : node.parentNode;
  if (firstSeen.get(node)?.version !== version) {
    firstSeen.set(node, { version, at: now });
    const earlier = rewrites.get(holder) ?? { count: 0 };
    if (earlier.at !== now) rewrites.set(holder, { count: earlier.count + 1, at: now });
  }
  const { at } = firstSeen.get(node);
  return isAction && (at < since || rewrites.get(holder)?.count > TICKS) ? null : at;
}

/** The weight that came at each time, of the cells that are covered now. */
function measure(pieces, now) {
  const [counted, weights, tops] = [new Set(), new Map(), new Map()];
  // New content that pushes the old aside does not replace it.
  const wasPushedDown = ({ node, top }) => {
    if (!tops.has(node)) tops.set(node, node.isConnected ? rectangles(node)[0]?.top : undefined);
    return tops.get(node) > top + CELL;
  };
  // Zeros, dashes and empty axes stand in for data that was asked for with them.
  responses.takeRecords().forEach(noteResponse);
  const answers = firstAnswers.filter(({ came }) => now - came < PROMPTLY);
  const wasStandIn = ({ at }) => answers.some(({ asked, came }) => asked < at + PROMPTLY && at < came);
  for (const piece of pieces) {
    const at = whenSeen(piece, now);
    if (at === null) continue;
    const own = { node: piece.node, version: piece.version, top: rectangles(piece.node)[0].top, at };
    for (const key of cellsOf(piece)) {
      if (counted.has(key)) continue;
      counted.add(key);
      const earlier = cells.get(key);
      const isOther = earlier && at === now && earlier.version !== piece.version;
      if (!earlier || (isOther && (wasPushedDown(earlier) || wasStandIn(earlier)))) cells.set(key, own);
      const drawn = cells.get(key).at;
      weights.set(drawn, (weights.get(drawn) ?? 0) + (piece.isPicture ? PICTURE_WEIGHT : 1));
    }
  }
  return [...weights].sort(([a], [b]) => a - b);
}

function fullnessOf({ pieces, letters, asksPassword }) {
  const area = ({ boxes: [{ width, height }] }) => width * height;
  const pictures = pieces.filter((piece) => piece.isPicture).reduce((sum, piece) => sum + area(piece), 0);
  if (pieces.length === 0) return 'blank';
  // Without scripts, a page is all that it will ever be.
  const isStatic = document.scripts.length === 0 && document.readyState !== 'loading';
  const isEnough = letters >= ENOUGH_LETTERS || pictures >= ENOUGH_PICTURES * innerWidth * innerHeight;
  return isEnough || isStatic || asksPassword ? 'full' : 'sparse';
}

function tell(found, now) {
  const [view, fullness] = [innerWidth * innerHeight, fullnessOf(found)];
  if (found.isHidden && fullness !== 'full') hiddenUntil = Infinity;
  else if (hiddenUntil === Infinity) hiddenUntil = now;
  const report = JSON.stringify({
    kind: 'screen',
    start: calendar(since),
    gains: measure(found.pieces, now).map(([at, weight]) => [calendar(at), (weight * CELL * CELL) / view]),
    fullness,
    isUnread: found.unreadArea >= UNREAD_MATTERS[fullness] * view,
    showsLoading: found.showsLoading,
    offersSignIn: found.offersSignIn,
    isHidden: hiddenUntil === Infinity,
    hiddenUntil: Number.isFinite(hiddenUntil) ? calendar(hiddenUntil) : null,
  });
  if (report !== told) burstscopeTell((told = report));
}

/** What a click draws is new, even in the place of older content. */
function onInput(event) {
  [cells, since, isAction, hiddenUntil] = [new Map(), event.timeStamp, true, null];
}

if (window === top) {
  onUserInput(onInput);
  new PerformanceObserver((list) => {
    for (const { url, element } of list.getEntries()) if (url && element) backgrounds.add(element);
    plan(0);
  }).observe({ type: 'largest-contentful-paint', buffered: true });
  responses.observe({ type: 'resource' });
  watchRoot(document);
  plan(0);
}
