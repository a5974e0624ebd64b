// What the window remembers and works out about testing pages in the browser.
import type { CaveatKind, PageMode, Report } from '../bindings';

const AGREED = 'agreed-to-browser';

export function hasAgreedToBrowser(): boolean {
  return localStorage.getItem(AGREED) !== null;
}

export function agreeToBrowser(): void {
  localStorage.setItem(AGREED, 'yes');
}

export function hasCaveat(report: Report, kind: CaveatKind): boolean {
  return report.sides.some((side) => side.caveats.some((caveat) => caveat.kind === kind));
}

/** How a report's pages were tested; null where they were only downloaded. */
export function modeOf(report: Report): PageMode | null {
  if (report.sides.some((side) => side.load?.is_action)) return 'action';
  const usedBrowser =
    report.sides.some((side) => side.evidence === 'browser') || hasCaveat(report, 'not_a_page');
  if (!usedBrowser) return null;
  return hasCaveat(report, 'signed_in') && report.sides.length === 1 ? 'sign_in' : 'load';
}

/** The way to open it again. Undefined where nothing came that would show how it was meant to be opened. */
export function repeatModeOf(report: Report): PageMode | null | undefined {
  // The action itself belongs to the subject.
  if (modeOf(report) === 'action') return 'load';
  return modeOf(report) ?? (report.sides.some((side) => side.error || side.instead) ? undefined : null);
}
