import { createContext } from 'svelte';
import type { Stretch } from '../bindings';

/** The shortest stretch worth showing: a few steps of the finest chart. */
const NARROWEST_MS = 4;

/** What a chart needs to name its side, and to be saved as a picture. The lists go by side. */
export interface Captions {
  save: (png: Blob) => void;
  names: () => string[];
  sources: () => string[];
  when: () => string;
}

/** The stretch of time that every chart shows, and the finding that is highlighted in it. */
export class Viewport {
  zoomed: [number, number] | null = $state.raw(null);
  highlight: { side: number; key: string; stretch: Stretch } | null = $state.raw(null);

  readonly captions: Captions | undefined;
  private readonly longest: () => number;

  constructor(longest: () => number, captions?: Captions) {
    this.longest = longest;
    this.captions = captions;
  }

  get whole(): [number, number] {
    return [0, Math.max(this.longest(), NARROWEST_MS)];
  }

  get range(): [number, number] {
    return this.zoomed ?? this.whole;
  }

  zoomTo(from: number, to: number): void {
    const whole = this.longest();
    const width = Math.max(Math.abs(to - from), NARROWEST_MS);
    const start = Math.max(0, Math.min(from, to, whole - width));
    this.zoomed = width >= whole ? null : [start, start + width];
  }

  scale(factor: number): void {
    const [from, to] = this.range;
    const half = ((to - from) * factor) / 2;
    this.zoomTo((from + to) / 2 - half, (from + to) / 2 + half);
  }

  pan(widths: number): void {
    const [from, to] = this.range;
    this.zoomTo(from + (to - from) * widths, to + (to - from) * widths);
  }
}

export const [getViewport, setViewport] = createContext<Viewport>();
