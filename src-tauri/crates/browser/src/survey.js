// Finds the content that is in view now, and the signs that more is to come. Nothing of it leaves the page.
/* exported survey, rectangles */

const words = (list) => new RegExp(`(^|[^a-z])(${list})([^a-z]|$)`);
const WAITING = words('spinner|skeleton|shimmer|(pre)?loader|loading|recalculating');
/** These also name the state of a job in a list, but then come with words. */
const WORKING = words('running|busy');
const INTRUSION = words(
  'ads?|adsbygoogle|advert(isement)?s?|sponsored|cookies?|consent|onetrust|toasts?|snackbar',
);
const SAYS_WAIT =
  /^\W*(loading|please wait|one moment|just a moment)\b|正在加载|加载中|请稍[候后等]|(^[^.…]{1,16}|ing\b[^.…]*)(\.\.\.|…)$/i;
const SIGN_IN = /^(log ?in|log ?on|sign ?in|登录|登入)$/i;
/** Menus and messages frame the content, and are there without it. */
const FRAMING =
  'header, nav, aside, footer, dialog, [role=banner], [role=navigation], [role=dialog], [role=alert]';
/** The advertising industry's standard sizes. */
const ADVERT_SIZES = ['300x250', '336x280', '728x90', '970x90', '970x250', '160x600', '300x600', '320x50'];
/** In characters. What has more to say is no placeholder, whatever its name. */
const PLACEHOLDER_TEXT = 60;
/** In pixels: a counter's dot or text for screen readers, and the dot of a status light. */
const [UNSEEN, DOT] = [2, 12];
/** So many siblings in a row lie below the window only in a long list, whose rest does too. */
const LONG_LIST = 100;
/** Text waits this long for its font before it is drawn in another (CSS Fonts, the block period). */
const FONT_BLOCK_MS = 3000;

const range = document.createRange();
const [fontsAsked, paintedCanvases] = [new WeakMap(), new WeakSet()];

/** A text has one for each of its lines. */
function rectangles(node) {
  if (node.nodeType !== Node.TEXT_NODE) return [node.getBoundingClientRect()];
  range.selectNodeContents(node);
  return [...range.getClientRects()];
}

function namesOf(element) {
  const names = ['class', 'id', 'data-testid', 'aria-label'].map((name) => element.getAttribute(name) ?? '');
  return names
    .join(' ')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase();
}

function awaitedFonts(now) {
  const hidesText = (font) => {
    if (font.status !== 'loading' || !['auto', 'block'].includes(font.display)) return false;
    if (!fontsAsked.has(font)) fontsAsked.set(font, now);
    return now - fontsAsked.get(font) < FONT_BLOCK_MS;
  };
  if (document.fonts.status !== 'loading') return [];
  return [...document.fonts].filter(hidesText).map((font) => font.family.replaceAll('"', ''));
}

/** WebGL's pixels cannot be read back, so such a canvas always seems empty. */
function isPainted(canvas) {
  try {
    const small = paintedCanvases.has(canvas) ? null : new OffscreenCanvas(16, 16).getContext('2d');
    small?.drawImage(canvas, 0, 0, 16, 16);
    if (small && !small.getImageData(0, 0, 16, 16).data.some(Boolean)) return false;
  } catch (error) {
    if (error.name !== 'SecurityError') return false;
  }
  paintedCanvases.add(canvas);
  return true;
}

/** An opaque sheet over the whole window, as a splash screen is. */
function findCover() {
  let element = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  for (; element && element !== document.body; element = element.parentElement) {
    const { position, backgroundColor, opacity } = getComputedStyle(element);
    if (position !== 'fixed' || !backgroundColor.startsWith('rgb(') || opacity !== '1') continue;
    const { width, height } = element.getBoundingClientRect();
    if (width * height > 0.9 * innerWidth * innerHeight) return element;
  }
  return null;
}

/** `backgrounds` are the elements whose background picture has been painted; `onRoot` hears of each tree within. */
function survey(now, backgrounds, onRoot) {
  const found = { pieces: [], letters: 0, unreadArea: 0, showsLoading: false, offersSignIn: false };
  const [fonts, cover] = [awaitedFonts(now), findCover()];
  const isEndless = (animation) => animation.effect?.getTiming().iterations === Infinity;
  const spinning = new Set(
    document
      .getAnimations()
      .filter(isEndless)
      .map(({ effect }) => effect.target),
  );
  const isShown = (element) => element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });
  found.isHidden = Boolean(document.body) && !isShown(document.body);

  const isInView = (box, at) =>
    box.bottom + at.y > 0 &&
    box.top + at.y < innerHeight &&
    box.right + at.x > 0 &&
    box.left + at.x < innerWidth;
  const isCovered = (element, box, at) =>
    cover &&
    !at.isInner &&
    !cover.contains(element) &&
    cover.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));

  function add(node, element, version, isPicture, at) {
    const boxes = rectangles(node).filter((box) => box.width > UNSEEN && isInView(box, at));
    if (boxes.length === 0 || !isShown(element)) return false;
    if (isCovered(element, boxes[0], at)) return !(found.isHidden = true);
    found.pieces.push({ node, version, isPicture, boxes, at });
    return true;
  }

  function readText(node, element, at) {
    const text = node.data.trim();
    if (!text) return;
    if (fonts.length > 0) {
      const family = getComputedStyle(element).fontFamily;
      if (fonts.some((font) => family.includes(font))) return;
    }
    if (!add(node, element, text, false, at)) return;
    const isAlone = text.length < PLACEHOLDER_TEXT && !at.isFraming && !at.isControl;
    if (isAlone && SAYS_WAIT.test(text)) {
      found.pieces.pop();
      found.showsLoading = true;
      return;
    }
    found.offersSignIn ||= at.isControl && SIGN_IN.test(text);
    if (!at.isFraming) found.letters += text.length;
  }

  function isPlaceholder(element, box, names) {
    const isMarked =
      WAITING.test(names) ||
      element.matches('[aria-busy=true], progress:not([value]), [role=progressbar]:not([aria-valuenow])');
    if (!isMarked && !spinning.has(element) && !WORKING.test(names)) return false;
    const isEmpty = element.textContent.trim().length < (isMarked ? PLACEHOLDER_TEXT : 1);
    const isGallery = spinning.has(element) && element.querySelector('img');
    return isEmpty && !isGallery && Math.max(box.width, box.height) > DOT;
  }

  /** Whether the element is one piece, with nothing inside to read. */
  function readWhole(element, box, at) {
    const picture = (version) => add(element, element, version, true, at);
    const unread = () => (found.unreadArea += isShown(element) ? box.width * box.height : 0);
    switch (element.localName) {
      case 'img': {
        const isAdvert =
          ADVERT_SIZES.includes(`${box.width}x${box.height}`) && !element.src.startsWith(location.origin);
        if (isAdvert || box.width <= UNSEEN) break;
        if (!element.complete) found.showsLoading ||= isShown(element);
        else if (element.currentSrc) picture(element.currentSrc);
        break;
      }
      case 'canvas':
        if (isPainted(element)) picture('');
        else unread();
        break;
      case 'svg':
        if (element.firstElementChild) picture(element.getElementsByTagName('*').length);
        break;
      case 'iframe':
      case 'frame':
        if (!element.contentDocument) unread();
        else readRoot(element.contentDocument, null, { ...at, x: at.x + box.left, y: at.y + box.top });
        break;
      case 'video':
        picture('');
        break;
      case 'embed':
      case 'object':
        unread();
        break;
      case 'input':
      case 'select':
      case 'textarea':
        if (picture('') && element.type === 'password') found.offersSignIn = found.asksPassword = true;
        break;
      default:
        return false;
    }
    return true;
  }

  /** Whether it lies below the window. */
  function readElement(element, parent, at) {
    const box = element.getBoundingClientRect();
    const hasSize = box.width > UNSEEN && box.height > UNSEEN;
    if (hasSize && !isInView(box, at)) return box.top > 0;
    if (!element.checkVisibility({ checkOpacity: true })) {
      // Such an element has no box, but its children do.
      if (getComputedStyle(element).display === 'contents') readInside(element, parent, at);
      return false;
    }
    if (!hasSize) {
      const { overflow, position } = getComputedStyle(element);
      if (overflow !== 'visible' && position === 'absolute') return false;
    }
    const names = namesOf(element);
    const isPart = box.width * box.height < (innerWidth * innerHeight) / 2 && !element.matches('html, body');
    if (hasSize && isPart && INTRUSION.test(names)) return false;
    if (hasSize && isPlaceholder(element, box, names)) {
      found.showsLoading ||= isShown(element) && !isCovered(element, box, at);
      return false;
    }
    if (readWhole(element, box, at)) return false;
    if (backgrounds.has(element)) add(element, element, '', true, at);
    const isFraming = at.isFraming || element.matches(FRAMING);
    const within = {
      ...at,
      isFraming,
      isControl: at.isControl || element.matches('a, button, [role=button]'),
    };
    readInside(element, element, within);
    return false;
  }

  /** `parent` is the nearest element with a box. */
  function readInside(element, parent, at) {
    if (element.shadowRoot) readRoot(element.shadowRoot, parent, at);
    readChildren(element, parent, at);
  }

  function readChildren(container, parent, at) {
    let below = 0;
    for (let node = container.firstChild; node && below < LONG_LIST; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE && parent) readText(node, parent, at);
      else if (node.nodeType === Node.ELEMENT_NODE) below = readElement(node, parent, at) ? below + 1 : 0;
    }
  }

  function readRoot(root, host, at) {
    onRoot(root);
    readChildren(root, host, { ...at, isInner: root !== document });
  }

  readRoot(document, null, { x: 0, y: 0, isFraming: false, isControl: false });
  return found;
}
